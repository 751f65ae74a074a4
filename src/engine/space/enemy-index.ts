import { teamsHostile } from "../../shared/sides.ts";
import type { Body } from "../units/body.ts";
import { TeamTree } from "./team-tree.ts";

/** Up to this many enemies, a loop over them is quicker than a search. */
const FEW = 32;

/** The living bodies, by team and by where the game last put them. */
export class EnemyIndex {
  readonly #tree = new TeamTree();
  /** By team, for those that have asked since a body last came, went or changed sides. */
  readonly #fewEnemies = new Map<string, readonly Body[] | "many">();
  /** Until then the tree is one stale leaf, which need not hear of moves. */
  #hasBeenSearched = false;

  /** Call it when a body comes, goes, dies, revives or changes its team. */
  update(body: Body): void {
    body.leaf?.remove(body);
    if (body.alive) this.#tree.add(body);
    if (this.#fewEnemies.size > 0) this.#fewEnemies.clear();
  }

  /** Call it when a body moves or changes its radius. */
  moved(body: Body): void {
    if (!this.#hasBeenSearched || !body.leaf) return;
    const { leaf } = body;
    if (leaf.owns(body)) return leaf.moved(body);
    leaf.remove(body);
    this.#tree.add(body);
  }

  freshTree(): TeamTree {
    this.#hasBeenSearched = true;
    this.#tree.refresh();
    return this.#tree;
  }

  /** The bodies whose teams are hostile to `team`, if they are few. */
  fewEnemiesOf(team: string): readonly Body[] | "many" {
    let enemies = this.#fewEnemies.get(team);
    if (enemies === undefined) {
      const found: Body[] = [];
      collectEnemies(this.freshTree(), team, found);
      this.#fewEnemies.set(team, (enemies = found.length > FEW ? "many" : found));
    }
    return enemies;
  }
}

/** Stops once it has more than a few. */
function collectEnemies(node: TeamTree | undefined, team: string, found: Body[]): void {
  if (!node || found.length > FEW || !teamsHostile(team, node.team)) return;
  for (const body of node.bodies) if (teamsHostile(team, body.team)) found.push(body);
  collectEnemies(node.low, team, found);
  collectEnemies(node.high, team, found);
}
