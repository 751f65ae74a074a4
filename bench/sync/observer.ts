import type { CombatEvents } from "colyseus-combat";

interface DrawnUnit {
  readonly id: string;
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly hp: number;
  readonly alive: boolean;
  readonly swing?: { readonly id: number; readonly elapsedMs: number; readonly hitMs: readonly number[] };
}

/** What is on a client's screen in one frame. */
export interface Picture {
  readonly units: ReadonlyMap<string, DrawnUnit>;
  readonly projectiles: ReadonlyMap<
    number,
    { readonly id: number; readonly source: string; readonly x: number; readonly y: number }
  >;
}

/** Watches a screen, frame by frame. It hears no events: it sees only what a player would. */
export class Observer {
  /** By swing or projectile id, the clock in the first frame in which it was drawn to land. */
  readonly blows = new Map<number, number>();
  /** By the `seq` of a hit, the clock in the first frame in which the target's HP had dropped by it. */
  readonly drops = new Map<number, number>();
  /** Frames with a unit that is alive at 0 HP, or dead when no hit so far has killed it. */
  faults = 0;
  readonly #hits: readonly CombatEvents["damage"][];
  #read = 0;
  readonly #targets = new Map<string, { awaited: CombatEvents["damage"][]; wasKilled: boolean }>();

  /** `hits` is the server's growing list. */
  constructor(hits: readonly CombatEvents["damage"][]) {
    this.#hits = hits;
  }

  look({ units, projectiles }: Picture, clock: number): void {
    for (; this.#read < this.#hits.length; this.#read++) {
      const hit = this.#hits[this.#read]!;
      this.#target(hit.target).awaited.push(hit);
    }
    for (const unit of units.values()) {
      const { swing } = unit;
      if (swing && swing.elapsedMs >= swing.hitMs[0]!) this.#noteBlow(swing.id, clock);
      const target = this.#target(unit.id);
      if (unit.alive) target.wasKilled = false;
      while (!target.wasKilled && target.awaited[0] && unit.hp <= target.awaited[0].hp) {
        const hit = target.awaited.shift()!;
        this.drops.set(hit.seq, clock);
        target.wasKilled = hit.hp === 0;
      }
      if (unit.alive ? unit.hp <= 0 : !target.wasKilled) this.faults++;
    }
    for (const shot of projectiles.values()) {
      const target = units.get(shot.source.replace("a", "t"));
      if (target && Math.hypot(shot.x - target.x, shot.y - target.y) <= target.radius + 1e-9)
        this.#noteBlow(shot.id, clock);
    }
  }

  #noteBlow(id: number, clock: number): void {
    if (!this.blows.has(id)) this.blows.set(id, clock);
  }

  #target(id: string) {
    if (!this.#targets.has(id)) this.#targets.set(id, { awaited: [], wasKilled: false });
    return this.#targets.get(id)!;
  }
}
