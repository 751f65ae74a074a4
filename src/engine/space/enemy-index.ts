import { teamsHostile } from "../../shared/sides.ts";
import type { Body } from "../model/body.ts";
import { TeamTree } from "../structures/team-tree.ts";

/** Up to this many enemies, a loop over them is quicker than a search. */
const FEW = 32;
/** Keeping the tree up to date costs, for each body, about as much as looking at this many in the grid. */
const UPKEEP = 6;
/** A search of the grid that finds nothing costs as much as this many. */
const EMPTY_SEARCH = 12;

/** The living bodies, by team and by where the game last put them. */
export class EnemyIndex {
  readonly #tree = new TeamTree<Body>();
  /** By team, for those that have asked since a body last came, went or changed sides. */
  readonly #fewEnemies = new Map<string, readonly Body[] | "many">();
  /** Until then the tree is one stale leaf, which need not hear of moves. */
  #hasBeenSearched = false;
  /** What searches of the grid have cost in its place, at the latest combat time that had any. */
  #costElsewhere = 0;
  #costAt = 0;

  /** Nothing has needed it yet. While searches are few and short, the grid that shots use is the cheaper. */
  get isIdle(): boolean {
    return !this.#hasBeenSearched && this.#costElsewhere <= UPKEEP * this.#tree.count;
  }

  countSearchElsewhere(found: number, now: number): void {
    if (now !== this.#costAt) this.#costElsewhere = 0;
    this.#costAt = now;
    this.#costElsewhere += EMPTY_SEARCH + found;
  }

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

  freshTree(): TeamTree<Body> {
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
function collectEnemies(node: TeamTree<Body> | undefined, team: string, found: Body[]): void {
  if (!node || found.length > FEW || !teamsHostile(team, node.team)) return;
  for (const body of node.bodies) if (teamsHostile(team, body.team)) found.push(body);
  collectEnemies(node.low, team, found);
  collectEnemies(node.high, team, found);
}
