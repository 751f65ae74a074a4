import { Room } from "@colyseus/core";
import { schema, t, type SchemaType } from "@colyseus/schema";
import { DAMAGE, HP, RADIUS, REACH, RANGE, TICK_MS, WINDUP_MS, type Workload } from "./workload.ts";

// What a Colyseus user writes without the plugin: a timer for each windup, and bullets that are moved, synced
// and tested against every unit on each tick. It syncs only what a client needs to draw that, and sends no messages.

const Fighter = schema(
  {
    team: t.string(),
    x: t.number(),
    y: t.number(),
    hp: t.number(),
    /** A client starts the animation when this changes. */
    swings: t.number().default(0),
    angle: t.number().default(0),
  },
  "Fighter",
);
type Fighter = SchemaType<typeof Fighter>;
const Bullet = schema({ x: t.number(), y: t.number(), angle: t.number() }, "Bullet");
const State = schema({ units: t.map(Fighter), bullets: t.map(Bullet) }, "BaselineState");

interface Flying {
  readonly key: string;
  readonly bullet: SchemaType<typeof Bullet>;
  readonly team: string;
  readonly target: Fighter | undefined;
  angle: number;
  left: number;
}

class Baseline extends Room {
  override state = new State();
  hits = 0;
  readonly #workload: Workload;
  // An array and a set are faster to go through than the state's maps.
  readonly #units: Fighter[] = [];
  readonly #flying = new Set<Flying>();
  #launched = 0;
  #now = 0;

  constructor(workload: Workload) {
    super();
    this.#workload = workload;
  }

  override onCreate() {
    this.clock.now = () => this.#now;
    this.clock.start();
  }

  spawn(id: string, team: string, x: number, y: number) {
    const unit = new Fighter({ team, x, y, hp: HP });
    this.state.units.set(id, unit);
    this.#units.push(unit);
    return unit;
  }

  order(unit: Fighter, angle: number) {
    const { attack } = this.#workload;
    const target =
      attack === "straight" ? undefined : this.#nearestEnemy(unit, attack === "melee" ? REACH : RANGE);
    if (attack !== "straight" && !target) return;
    unit.swings++;
    unit.angle = target ? Math.atan2(target.y - unit.y, target.x - unit.x) : angle;
    this.clock.setTimeout(() => {
      if (attack !== "melee") this.#launch(unit, target);
      else if (Math.hypot(target!.x - unit.x, target!.y - unit.y) <= 1.5 * REACH + 2 * RADIUS)
        this.#hit(target!);
    }, WINDUP_MS);
  }

  step() {
    for (const flying of this.#flying) {
      if (this.#fly(flying)) continue;
      this.#flying.delete(flying);
      this.state.bullets.delete(flying.key);
    }
    this.#now += TICK_MS;
    this.clock.tick();
  }

  #nearestEnemy({ x, y, team }: Fighter, range: number) {
    let nearest;
    let least = (range + 2 * RADIUS) ** 2;
    for (const other of this.#units) {
      const square = (other.x - x) ** 2 + (other.y - y) ** 2;
      if (square <= least && other.team !== team) [nearest, least] = [other, square];
    }
    return nearest;
  }

  #launch({ x, y, angle, team }: Fighter, target: Fighter | undefined) {
    const key = (this.#launched++).toString(36);
    const bullet = new Bullet({ x, y, angle });
    this.state.bullets.set(key, bullet);
    this.#flying.add({ key, bullet, team, target, angle, left: target ? 3 * RANGE : RANGE + RADIUS });
  }

  /** False once it is over. It is swept along its move, because it flies further in a tick than a unit is wide. */
  #fly(flying: Flying): boolean {
    const { bullet, team, target } = flying;
    const { x, y } = bullet;
    if (target) flying.angle = Math.atan2(target.y - y, target.x - x);
    const move = Math.min(flying.left, (this.#workload.speed * TICK_MS) / 1000);
    const [cos, sin] = [Math.cos(flying.angle), Math.sin(flying.angle)];
    for (const unit of target ? [target] : this.#units) {
      const dx = unit.x - x;
      if (Math.abs(dx) > move + RADIUS) continue;
      const dy = unit.y - y;
      const along = Math.min(Math.max(dx * cos + dy * sin, 0), move);
      if ((dx - along * cos) ** 2 + (dy - along * sin) ** 2 > RADIUS ** 2 || unit.team === team) continue;
      this.#hit(unit);
      return false;
    }
    bullet.x = x + cos * move;
    bullet.y = y + sin * move;
    return (flying.left -= move) > 0;
  }

  #hit(unit: Fighter) {
    unit.hp -= DAMAGE;
    this.hits++;
  }
}

export const baseline = (workload: Workload) => new Baseline(workload);
