import type { CombatEvents } from "../../protocol/events.ts";
import type { Traits, UnitSnapshot } from "../../protocol/snapshot.ts";
import { drainShields } from "../../shared/shields.ts";
import type { ViewEvents } from "./picture.ts";
import { AT_ONCE, type Change, type Entry, type HpEvent } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";
import type { SceneSwing } from "./swing.ts";
import { SceneUnit } from "./unit.ts";

/** How much of a path is kept from before the last frame, for sweeping a projectile whose launch came late. */
const KEEP_PATH_MS = 300;

/** The units of a scene, and the order in which the changes to each are shown. */
export class Units {
  /** By id, the latest unit that has been received, until it is shown to leave. */
  readonly received = new Map<string, SceneUnit>();
  readonly shown = new Set<SceneUnit>();
  /** The shown units that are drawn as this client's own. */
  readonly owned = new Set<SceneUnit>();
  /** The `seq` of the latest patch whose positions were taken. */
  patchSeq = 0;
  /** The units with statuses from the state. The `since` of those cannot be worked out until the rules have arrived. */
  readonly #undated = new Set<SceneUnit>();
  /** The ids in the order in which the last patch had them, and their units. */
  readonly #idsByPlace: string[] = [];
  readonly #byPlace: (SceneUnit | undefined)[] = [];
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Undefined for an id that is unknown, or whose unit is known to have left. */
  get(id: string | undefined): SceneUnit | undefined {
    const unit = id === undefined ? undefined : this.received.get(id);
    return unit?.received.hasLeft ? undefined : unit;
  }

  /**
   * The same as `get`, for the unit at an index in the state. Most units keep their index from patch to patch, which
   * saves a lookup.
   */
  getAt(place: number, id: string): SceneUnit | undefined {
    const unit = this.#byPlace[place];
    if (unit && this.#idsByPlace[place] === id && !unit.received.hasLeft) return unit;
    this.#idsByPlace[place] = id;
    return (this.#byPlace[place] = this.get(id));
  }

  forgetPlacesFrom(place: number): void {
    this.#byPlace.length = this.#idsByPlace.length = place;
  }

  /**
   * Adds a unit as it was at the time `at`. Without an `event` the unit comes from the state, and handlers are not
   * told.
   */
  enter(snapshot: UnitSnapshot, at: number, dueAt: number, event?: CombatEvents["spawn"]): SceneUnit {
    const earlier = this.received.get(snapshot.id);
    if (earlier && !earlier.received.hasLeft) this.leave(earlier, at);
    const unit = new SceneUnit(snapshot, at, event?.seq ?? 0);
    this.received.set(snapshot.id, unit);
    if (snapshot.statuses?.length) this.#undated.add(unit);
    unit.gate = this.#scene.enqueue({ event, show: () => this.#showEnter(unit) }, dueAt, [earlier?.gate]);
    return unit;
  }

  /** Removes a unit once all that happened to it has been shown. Without an `event`, handlers are not told. */
  leave(unit: SceneUnit, at: number, event?: ViewEvents["remove" | "leave"]): void {
    if (event?.type === "remove") this.#endPath(unit, event);
    unit.received.hasLeft = true;
    unit.gate = this.#enqueueLast(unit, { event, show: () => this.#showLeave(unit) }, at);
  }

  /** `cause` is the hit's impact, or the damage that lifesteal came from. `before` runs just before the change is shown. */
  receiveHpChange(
    unit: SceneUnit,
    event: HpEvent,
    dueAt: number,
    cause: Entry | undefined,
    before: () => void,
  ): void {
    const { received } = unit;
    const by = event.hp - received.hp;
    const isLethal = event.hp <= 0;
    received.hp = event.hp;

    const isAbsorbed = event.type === "damage" && event.absorbed > 0;
    const shares = isAbsorbed ? drainShields(received.statuses, event.absorbed, ({ until }) => until) : [];
    const after = [cause];
    // A status is seen before its ticks are.
    if (event.status !== undefined) after.push(received.statuses.get(event.status)?.entry);
    if (isLethal) {
      // A backdated blow may be older than a swing of its victim's, which the death then flushes.
      after.push(unit.swingStart);
      for (const entry of unit.pending)
        if (["damage", "heal"].includes(entry.change?.event?.type ?? "")) after.push(entry);
    }

    const show = () => {
      before();
      for (const [status, share] of shares) status.drawn.shield -= share;
      if (isLethal) unit.showLife(0);
      else unit.showHpChange(by);
    };
    const entry = this.#enqueue(unit, { event, show }, dueAt, after);
    if (isLethal) unit.gate = entry;
  }

  receiveDeath(unit: SceneUnit, event: CombatEvents["death"], lethalHit: Entry | undefined): void {
    const change = { event, show: () => unit.showLife(0) };
    unit.received.hp = 0;
    unit.received.swing?.cut(event.at);
    unit.gate = lethalHit
      ? this.#enqueue(unit, change, AT_ONCE, [lethalHit])
      : this.#enqueueLast(unit, change, event.at);
  }

  receiveRevive(unit: SceneUnit, event: CombatEvents["revive"]): void {
    const { at, hp } = event;
    this.#endPath(unit, event);
    const path = unit.receivePlacement(event, at, event.seq);
    unit.received.hp = hp;
    const show = () => {
      unit.showLife(hp);
      unit.showPath(path, this.#scene);
    };
    unit.gate = this.#enqueueLast(unit, { event, show }, at);
  }

  receiveTeleport(unit: SceneUnit, event: CombatEvents["teleport"]): void {
    this.#endPath(unit, event);
    const path = unit.receivePlacement(event, event.at, event.seq);
    this.#enqueue(unit, { event, show: () => unit.showPath(path, this.#scene) }, event.at);
  }

  receiveMaxHp(unit: SceneUnit, event: CombatEvents["maxHp"]): void {
    unit.received.maxHp = event.maxHp;
    this.#enqueue(unit, { event, show: () => unit.showMaxHp(event.maxHp) }, event.at);
  }

  /** `cause` is the hit that applied or ended the status. */
  receiveStatus(unit: SceneUnit, event: CombatEvents["status"], cause: Entry | undefined): void {
    const { status: name, stacks, until, shield = 0, angle, at, startAt: since = at } = event;
    const earlier = unit.received.statuses.get(name)?.entry;
    const status = unit.receiveStatus(
      name,
      { stacks, since, until, shield, ...(angle !== undefined && { angle }) },
      at,
    );
    const change: Change = { event, show: () => unit.showStatus(name, status.drawn, event.seq) };
    // A backdated status may have been over before the server heard of it.
    status.entry = this.#enqueue(unit, change, cause ? AT_ONCE : Math.min(at, until), [cause, earlier]);
  }

  receiveTraits(unit: SceneUnit, traits: Traits, at: number): void {
    unit.received.traits = traits;
    this.#scene.enqueue({ show: () => this.#showTraits(unit, traits) }, at);
  }

  /** Corrects HP and statuses to those of state, where no event has told of the difference. */
  receiveVitals(unit: SceneUnit, snapshot: UnitSnapshot, at: number): void {
    const show = unit.receiveVitals(snapshot, at);
    this.#undated.add(unit);
    unit.gate = this.#enqueueLast(unit, { show }, at);
  }

  #showEnter(unit: SceneUnit): void {
    this.shown.add(unit);
    this.#scene.stage.units.set(unit.drawn.id, unit.drawn);
    this.#noteOwner(unit);
    unit.showPath(unit.path, this.#scene);
  }

  #showTraits(unit: SceneUnit, traits: Traits): void {
    unit.showTraits(traits);
    this.#noteOwner(unit);
  }

  #showLeave(unit: SceneUnit): void {
    const { id } = unit.drawn;
    this.shown.delete(unit);
    this.owned.delete(unit);
    this.#undated.delete(unit);
    this.#scene.stage.units.delete(id);
    if (this.received.get(id) === unit) this.received.delete(id);
  }

  /** Moves every unit and its swing to the scene's time, and returns the swings. */
  draw(): SceneSwing[] {
    const scene = this.#scene;
    const statuses = scene.live?.predictor.statuses;
    if (statuses && this.#undated.size > 0) {
      for (const unit of this.#undated) unit.dateStatuses((name) => statuses.get(name)?.durationMs);
      this.#undated.clear();
    }
    const swings = [];
    for (const unit of this.shown) {
      unit.showPath(unit.path, scene);
      if (unit.swing) swings.push(unit.swing);
    }
    // A beam points at where its target is in this frame.
    for (const swing of swings) swing.draw(scene);
    return swings;
  }

  /** Drops the parts of the units' paths that will not be drawn or swept again. */
  forgetOldPaths(): void {
    for (const { path } of this.shown) path.forgetBefore(this.#scene.previousTime - KEEP_PATH_MS);
  }

  #noteOwner(unit: SceneUnit): void {
    if (this.shown.has(unit) && unit.drawn.owner === this.#scene.live?.sessionId) this.owned.add(unit);
    else this.owned.delete(unit);
  }

  /** Queues a change that waits for the unit's `gate`, as well as for `after`. */
  #enqueue({ gate, pending }: SceneUnit, change: Change, dueAt: number, after: Entry["after"] = []): Entry {
    return this.#scene.enqueue(change, dueAt, [gate, ...after], pending);
  }

  /** Queues a change that waits for all of the unit's pending changes. */
  #enqueueLast(unit: SceneUnit, change: Change, dueAt: number): Entry {
    return this.#enqueue(unit, change, dueAt, Array.from(unit.pending));
  }

  /** State may run ahead of the stream, and so have put a position from after this event on the old path. */
  #endPath(unit: SceneUnit, { seq, at }: { seq: number; at: number }): void {
    if (this.patchSeq >= seq) unit.received.path.forgetFrom(at);
  }
}
