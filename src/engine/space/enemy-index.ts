import { teamsHostile } from "../../shared/sides.ts";
import type { Body } from "../model/body.ts";
import { TeamTree } from "../structures/team-tree.ts";

/** Up to this many enemies, a loop over them is quicker than a search. */
const FEW = 32;
/** Keeping one body up to date in the tree costs about as much as testing this many bodies in the grid. */
const UPKEEP = 6;
/** A search of the grid that finds nothing costs about as much as testing this many bodies. */
const EMPTY_SEARCH = 12;

/** The living bodies, by team and by where the game last put them. */
export class EnemyIndex {
  readonly #tree = new TeamTree<Body>();
  /** Caches each team's enemies. It is cleared whenever a body comes, goes or changes sides. */
  readonly #fewEnemies = new Map<string, readonly Body[] | "many">();
  /** Until the first search, the tree is a single stale leaf, so moves need not update it. */
  #hasBeenSearched = false;
  /** The cost of the grid searches that were made instead of using the tree, at the combat time `#costAt`. */
  #costElsewhere = 0;
  #costAt = 0;

  /** Whether the tree is still unused. While searches are few and short, the grid that projectiles use is cheaper. */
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
