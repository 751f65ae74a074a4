import type { CombatEvents, DamageEvent, HealEvent } from "../../protocol/events.ts";
import { clamp } from "../../shared/geometry.ts";
import { drainShields } from "../../shared/shields.ts";
import type { Traits, UnitSnapshot } from "../../protocol/snapshot.ts";
import { SceneUnit } from "./unit.ts";
import { ALONG, NOTHING, type Entry, type Waits } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";

type UnitEvent = CombatEvents["remove" | "revive" | "teleport" | "maxHp" | "death" | "status"];

/** How long a drawn position is kept, for sweeping a projectile across the last frame. */
const KEEP_MS = 100;

/** The units of a scene, and the order in which the changes to each are shown. */
export class Units {
  /** By id, the latest that has been heard of, until its removal is shown. */
  readonly heard = new Map<string, SceneUnit>();
  readonly shown = new Set<SceneUnit>();
  /** The `seq` of the latest state whose positions were taken. */
  sampledSeq = 0;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Undefined for an id that is unknown or removed. */
  get(id: string | undefined): SceneUnit | undefined {
    const figure = this.heard.get(id!);
    return figure?.gone ? undefined : figure;
  }

  /** Adds a unit, to be shown at `dueAt`. `event` is its `spawn`, unless it came unannounced. */
  enter(unit: UnitSnapshot, at: number, dueAt: number, event?: CombatEvents["spawn"]): SceneUnit {
    const scene = this.#scene;
    const earlier = this.heard.get(unit.id);
    if (earlier && !earlier.gone) this.leave(earlier, at);
    const figure = new SceneUnit(unit, at);
    figure.placedSeq = event?.seq ?? 0;
    this.heard.set(unit.id, figure);
    figure.gate = scene.queue.add(dueAt, [earlier?.gate], () => {
      this.shown.add(figure);
      scene.units.set(unit.id, figure.drawn);
      figure.showTrack(figure.track, scene.time);
      if (event) scene.emit(event);
    });
    return figure;
  }

  /** `event` is its `remove`, unless it left unannounced. */
  leave(figure: SceneUnit, at: number, event?: CombatEvents["remove"]): void {
    const { id } = figure.drawn;
    figure.gone = true;
    figure.gate = figure.fall = this.add(figure, at, [...figure.waiting.keys()], () => {
      this.shown.delete(figure);
      this.#scene.units.delete(id);
      if (this.heard.get(id) === figure) this.heard.delete(id);
      if (event) this.#scene.emit(event);
    });
  }

  /** A lethal blow waits for every earlier change to the unit's HP, and all that follows waits for it. */
  receiveHpChange(
    figure: SceneUnit,
    event: DamageEvent | HealEvent,
    dueAt: number,
    cue: Entry | undefined,
  ): Entry {
    const by = event.hp - figure.receivedHp;
    const lethal = event.hp <= 0;
    figure.receivedHp = event.hp;
    const drained = event.type === "damage" ? drainShields(figure.receivedStatuses, event.absorbed) : [];
    const after = [cue, figure.receivedStatuses.get(event.status!)?.entry];
    if (lethal) for (const [entry, changesHp] of figure.waiting) if (changesHp) after.push(entry);
    const entry = this.add(figure, dueAt, after, () => {
      if (lethal) figure.showLife(0);
      else figure.showHpChange(by);
      for (const [status, share] of drained) status.drawn.shield -= share;
      this.#scene.emit(event);
    });
    figure.waiting.set(entry, true);
    if (lethal) figure.gate = entry;
    return entry;
  }

  /** `hit` is the damage or healing that brought the event about. */
  receive(figure: SceneUnit, event: UnitEvent, hit: Entry | undefined): void {
    const scene = this.#scene;
    const { drawn } = figure;
    const add = (after: Waits, show: () => void, dueAt = event.at) =>
      this.add(figure, dueAt, after, () => {
        show();
        scene.emit(event);
      });
    // State may run ahead of the stream, and so have put a position from after this event on the old track.
    const isCut = event.type === "remove" || event.type === "revive" || event.type === "teleport";
    if (isCut && this.sampledSeq >= event.seq) figure.receivedTrack.forgetFrom(event.at);

    switch (event.type) {
      case "remove":
        return this.leave(figure, event.at, event);
      case "death": {
        const hadLethalBlow = figure.receivedHp <= 0;
        figure.receivedHp = 0;
        figure.fall = add(
          hadLethalBlow ? NOTHING : [...figure.waiting.keys()],
          () => figure.showLife(0),
          hadLethalBlow ? ALONG : event.at,
        );
        figure.gate = figure.fall;
        return;
      }
      case "revive": {
        const track = figure.receivePlacement(event, event.at, event.seq);
        figure.receivedHp = event.hp;
        figure.gate = add([...figure.waiting.keys()], () => {
          figure.showLife(event.hp);
          figure.showTrack(track, scene.time);
        });
        return;
      }
      case "teleport": {
        const track = figure.receivePlacement(event, event.at, event.seq);
        add(NOTHING, () => figure.showTrack(track, scene.time));
        return;
      }
      case "maxHp":
        figure.receivedMaxHp = event.maxHp;
        add(NOTHING, () => {
          drawn.maxHp = event.maxHp;
          figure.showHpChange(0);
        });
        return;
      case "status": {
        const { status, stacks, until, shield = 0 } = event;
        const earlier = figure.receivedStatuses.get(status)?.entry;
        const heard = figure.receiveStatus(status, { stacks, until, shield });
        const show = () => {
          if (stacks > 0 && drawn.alive) drawn.statuses.set(status, heard.drawn);
          else drawn.statuses.delete(status);
        };
        heard.entry = add([hit, earlier], show, hit ? ALONG : event.at);
      }
    }
  }

  receiveTraits(figure: SceneUnit, traits: Traits, at: number): void {
    figure.receivedTraits = traits;
    this.#scene.queue.add(at, NOTHING, () => Object.assign(figure.drawn, traits));
  }

  /** Adds an entry about a unit. It also waits for the unit's gate. */
  add(figure: SceneUnit, dueAt: number, after: Waits, show: () => void): Entry {
    const entry = this.#scene.queue.add(dueAt, [figure.gate, ...after], () => {
      figure.waiting.delete(entry);
      show();
    });
    figure.waiting.set(entry, false);
    return entry;
  }

  move(): void {
    const { time } = this.#scene;
    for (const figure of this.shown) {
      figure.track.forgetBefore(time - KEEP_MS);
      figure.track.positionAt(time, figure.drawn);
      if (figure.drawn.swing) this.drawSwing(figure);
    }
  }

  drawSwing(figure: SceneUnit): void {
    const scene = this.#scene;
    const swing = figure.drawn.swing!;
    swing.elapsedMs = clamp(scene.time - figure.swingAt, 0, swing.durationMs);
    const endAt = figure.swingAt + swing.durationMs;
    if (scene.time < endAt) return;
    if (!scene.isFresh(endAt, (figure.swingEndFrame ??= scene.frame))) figure.drawn.swing = undefined;
  }
}
