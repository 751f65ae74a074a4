import { EPSILON, length } from "../../shared/geometry.ts";
import { MAX_SIZE } from "../../shared/limits.ts";
import { reachOf } from "../../shared/reach.ts";
import { teamsHostile } from "../../shared/sides.ts";
import type { Body } from "../model/body.ts";
import type { TeamTree } from "../structures/team-tree.ts";
import type { Space } from "./space.ts";

/** The game's own rule for who is a body's enemy. Without one, teams decide. */
type EnemyTest = (other: Body) => boolean;

/** The living enemy whose edge is nearest to the body's edge, within `range`. The older one wins a tie. */
export function nearestEnemy(
  space: Space,
  body: Body,
  range: number,
  now: number,
  isEnemy: EnemyTest | undefined,
): Body | undefined {
  const reach = reachOf(body.radius, range) + EPSILON;
  if (space.enemies.isIdle && reach <= MAX_SIZE && !isEnemy) {
    const { x, y, team } = body;
    const around = space.indexFrom(now).search(x - reach, y - reach, x + reach, y + reach);
    space.enemies.countSearchElsewhere(around.length, now);
    return nearestOf(
      around.filter((other) => teamsHostile(team, other.team)),
      body,
      reach,
    );
  }
  const enemies = isEnemy ? "many" : space.enemies.fewEnemiesOf(body.team);
  if (enemies !== "many") return nearestOf(enemies, body, reach);
  return new TreeSearch(body, reach, isEnemy).run(space.enemies.freshTree());
}

function nearestOf(enemies: readonly Body[], body: Body, reach: number): Body | undefined {
  const { x, y } = body;
  let nearest: Body | undefined;
  let least = reach;
  for (let i = 0; i < enemies.length; i++) {
    const other = enemies[i]!;
    // This is `gapTo`, inlined. That function is passed points of many classes, so V8 reads their fields slowly.
    const gap = length(other.x - x, other.y - y) - other.radius;
    if (other === body || !beats(gap, other.serial, least, nearest)) continue;
    nearest = other;
    least = gap;
  }
  return nearest;
}

/** Whether a body at `gap` comes before `nearest`, which is at `least`. */
function beats(gap: number, serial: number, least: number, nearest: Body | undefined): boolean {
  return gap < least || (gap === least && (nearest === undefined || serial < nearest.serial));
}

/** One search of the tree. It tries near nodes first, so that most of the others can be skipped. */
class TreeSearch {
  readonly #body: Body;
  /** The game's `hostile` hook may set teammates against each other, so with a hook no team is skipped. */
  readonly #test: EnemyTest | undefined;
  #nearest: Body | undefined;
  #least = 0;

  constructor(body: Body, reach: number, isEnemy: EnemyTest | undefined) {
    this.#body = body;
    this.#test = isEnemy;
    this.#least = reach;
  }

  /** Works outwards from the seeker's own leaf, so an enemy close by is found in the same time in any crowd. */
  run(root: TeamTree<Body>): Body | undefined {
    const body = this.#body;
    let node = body.leaf ?? root;
    this.#visit(node, -Infinity);
    for (let { parent } = node; parent; node = parent, parent = node.parent) {
      if (!this.#mayHaveEnemies(parent)) continue;
      if (node.encloses(body, this.#least + root.radius + EPSILON)) break;
      const other = node === parent.low ? parent.high! : parent.low!;
      this.#visit(other, other.leastGapTo(body));
    }
    return this.#nearest;
  }

  #mayHaveEnemies({ team }: TeamTree<Body>): boolean {
    return this.#test !== undefined || teamsHostile(this.#body.team, team);
  }

  /** No body of the node is nearer than `gap`. */
  #visit(node: TeamTree<Body>, gap: number): void {
    if (!beats(gap, node.leastSerial, this.#least, this.#nearest) || !this.#mayHaveEnemies(node)) return;
    const { low, high } = node;
    if (!low || !high) return this.#visitLeaf(node);
    const toLow = low.leastGapTo(this.#body);
    const toHigh = high.leastGapTo(this.#body);
    if (toLow <= toHigh) this.#visit(low, toLow);
    this.#visit(high, toHigh);
    if (toLow > toHigh) this.#visit(low, toLow);
  }

  #visitLeaf({ bodies, discs }: TeamTree<Body>): void {
    const { x, y } = this.#body;
    for (let i = 0; i < bodies.length; i++) {
      const gap = length(discs[3 * i]! - x, discs[3 * i + 1]! - y) - discs[3 * i + 2]!;
      if (gap > this.#least) continue;
      const other = bodies[i]!;
      if (!beats(gap, other.serial, this.#least, this.#nearest) || !this.#isEnemy(other)) continue;
      this.#nearest = other;
      this.#least = gap;
    }
  }

  #isEnemy(other: Body): boolean {
    if (this.#test) return this.#test(other);
    return other !== this.#body && teamsHostile(this.#body.team, other.team);
  }
}
