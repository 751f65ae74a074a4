import type { UnitView } from "colyseus-combat/client";
import type { CombatState, Unit } from "colyseus-combat/schema";
import type { Attacks, Happening, Picture } from "../draw/picture.ts";
import { PlainShot } from "./plain-shot.ts";

/** A drawn position closes on the state's by a fifth in each frame at 60 Hz, as in the Colyseus tutorials. */
const SMOOTHING_MS = 75;

/** With no frame for this long the tab is hidden, and effects and flights would only pile up. */
const HIDDEN_MS = 1000;

type Drawn = { -readonly [Key in keyof UnitView]: UnitView[Key] };

interface Tracked {
  readonly drawn: Drawn;
  /** The latest swing seen in state, and the local time at which its animation started. */
  swingId: number | undefined;
  swingSince: number;
  /** The animation reached its end in the last frame. */
  isSwingOver: boolean;
}

export interface PlainClientOptions {
  readonly attacks: Attacks;
  readonly emit: (event: Happening) => void;
  /** A projectile starts to move once its art has loaded. Default: always. */
  readonly isLoaded?: () => boolean;
}

/**
 * A fight as a Colyseus client usually draws it, from state alone: an animation or a flight starts when its
 * patch arrives, and HP is whatever the state says. It knows the true windups and speeds.
 */
export class PlainClient implements Picture {
  time = 0;
  readonly units = new Map<string, UnitView>();
  readonly projectiles = new Map<number, PlainShot>();
  readonly #options: PlainClientOptions;
  readonly #tracked = new Map<string, Tracked>();
  #state: CombatState | undefined;
  #latestShot = 0;

  constructor(options: PlainClientOptions) {
    this.#options = options;
  }

  /** Call it for every patch, so that nothing is lost when several arrive within one frame. */
  hear(state: CombatState, now: number): void {
    const isUnseen = !this.#state || now - this.time > HIDDEN_MS;
    this.#state = state;
    for (const id of this.units.keys()) {
      if (state.units.has(id)) continue;
      this.units.delete(id);
      this.#tracked.delete(id);
    }
    for (const unit of state.units.values())
      this.#hearUnit(unit, now, isUnseen ? () => {} : this.#options.emit);

    const launched = [...state.projectiles.values()].filter(({ id }) => id > this.#latestShot);
    for (const projectile of launched) {
      this.#latestShot = Math.max(this.#latestShot, projectile.id);
      if (isUnseen) continue;
      this.projectiles.set(projectile.id, new PlainShot(projectile, now));
      this.#options.emit({ type: "launch", source: projectile.source, attack: projectile.attack });
    }
  }

  update(now: number): void {
    const share = 1 - Math.exp(-Math.max(0, now - this.time) / SMOOTHING_MS);
    this.time = now;
    for (const [id, tracked] of this.#tracked) {
      const { drawn } = tracked;
      const { x, y } = this.#state!.units.get(id)!;
      drawn.x += (x - drawn.x) * share;
      drawn.y += (y - drawn.y) * share;
      this.#animate(tracked);
    }
    for (const [id, shot] of this.projectiles) {
      if (shot.isOver) this.projectiles.delete(id);
      else if (this.#options.isLoaded?.() === false) shot.since = now;
      else if (shot.fly(now, this.units))
        this.#options.emit({ type: "impact", ...pointOf(shot), attack: shot.attack });
    }
  }

  #hearUnit(unit: Unit, now: number, emit: PlainClientOptions["emit"]): void {
    const tracked = this.#tracked.get(unit.id) ?? this.#enter(unit);
    const { drawn } = tracked;
    if (unit.hp < drawn.hp) emit({ type: "damage", target: unit.id, amount: drawn.hp - unit.hp });
    if (unit.alive !== drawn.alive) emit({ type: unit.alive ? "revive" : "death", unit: unit.id });
    if (unit.alive && !drawn.alive) Object.assign(drawn, pointOf(unit));
    Object.assign(drawn, { hp: unit.hp, maxHp: unit.maxHp, alive: unit.alive });

    if (unit.swing && unit.swing.id !== tracked.swingId) {
      const { id, attack, hitMs, durationMs, angle, target } = unit.swing;
      drawn.swing = { id, attack, elapsedMs: 0, hitMs: [...hitMs], durationMs, angle, target };
      Object.assign(tracked, { swingId: id, swingSince: now, isSwingOver: false });
      emit({ type: "swing", unit: unit.id, attack });
    }
    if (!unit.alive) drawn.swing = undefined;
  }

  #enter(unit: Unit): Tracked {
    const { id, kind, team, owner, x, y, radius, hp, maxHp, alive } = unit;
    const drawn = {
      id,
      kind,
      team,
      owner,
      x,
      y,
      radius,
      hp,
      maxHp,
      alive,
      pendingDamage: 0,
      swing: undefined,
      statuses: new Map(),
      cooldowns: new Map(),
      fields: {},
    };
    const tracked = { drawn, swingId: unit.swing?.id, swingSince: 0, isSwingOver: false };
    this.units.set(id, drawn);
    this.#tracked.set(id, tracked);
    return tracked;
  }

  #animate(tracked: Tracked): void {
    const { drawn } = tracked;
    if (tracked.isSwingOver) drawn.swing = undefined;
    const { swing } = drawn;
    if (!swing) return;
    const elapsedMs = Math.min(Math.max(0, this.time - tracked.swingSince), swing.durationMs);
    drawn.swing = { ...swing, elapsedMs };
    tracked.isSwingOver = elapsedMs === swing.durationMs;

    const target = this.units.get(swing.target ?? "");
    const isHitFrame = swing.hitMs.some((ms) => swing.elapsedMs < ms && ms <= elapsedMs);
    if (!target || !isHitFrame || this.#options.attacks[swing.attack]?.kind !== "melee") return;
    const x = target.x - Math.cos(swing.angle) * target.radius;
    const y = target.y - Math.sin(swing.angle) * target.radius;
    this.#options.emit({ type: "impact", x, y, attack: swing.attack });
  }
}

function pointOf({ x, y }: { x: number; y: number }) {
  return { x, y };
}
