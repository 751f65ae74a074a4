import type { AimOrder, AttackResult } from "../../protocol/messages.ts";
import { aimOf, isValidAim } from "../../shared/fighter/aim.ts";
import { attackToStart } from "../../shared/fighter/follow-ups.ts";
import { readyTime, whyNotReady } from "../../shared/fighter/readiness.ts";
import { waitsForRelease, withFollowUps, type AttackRules } from "../../shared/fighter/rules.ts";
import { clamp } from "../../shared/geometry.ts";
import type { Commands, ViewOrder } from "./commands.ts";
import { arrivalTime, replayCommands, type LeadName } from "./forecast.ts";
import type { OwnFighter } from "./own-fighter.ts";
import { SceneSurroundings, type Subject } from "./surroundings.ts";

/** An order can only be sent in a frame, so one that must be sent early is sent this much earlier still. */
const FRAME_MS = 20;

interface HeldOrder {
  readonly order: ViewOrder;
  /** The combat time that was being drawn when the order was given. */
  readonly at: number;
  /** Present if the player has released since. It is the aim of that release. */
  release?: AimOrder;
}

/** When the server will find a unit ready for an order that leaves now. */
interface Plan {
  readonly readyAt: number;
  /** How long the server would have to hold the order, and the reason that it would give for refusing it. */
  readonly earlyMs: number;
  readonly reason: string;
  /** Whether the order should be sent in this frame. */
  readonly isDue: boolean;
}

/**
 * Holds back a predicting view's orders that come early. The server could hold them, but would then use an aim that is
 * a whole lead old, and a key that is held down would send a message in every frame.
 */
export class Orders {
  readonly #commands: Commands;
  /** The latest held order of each unit. */
  readonly #held = new Map<OwnFighter, HeldOrder>();

  constructor(commands: Commands) {
    this.#commands = commands;
  }

  attack(subject: Subject, order: ViewOrder): Promise<AttackResult> {
    const { own, scene, rules } = subject;
    const plan = order.repeat ? undefined : this.#plan(subject, order);
    if (plan && plan.earlyMs > rules.told.orderBufferMs)
      return Promise.resolve({ ok: false, reason: plan.reason });
    if (plan && !plan.isDue) {
      this.#held.set(own, { order, at: Math.floor(scene.time) });
      return Promise.resolve({ ok: true, queued: true });
    }
    if (plan) this.#held.delete(own);
    return this.#commands.send(subject, { ...order, command: "attack" }, scene.time);
  }

  /** A quick tap can be over while its order still waits here. Returns true if the release is to follow that order. */
  keepsRelease(subject: Subject, aim: AimOrder): boolean {
    const { own, rules } = subject;
    const held = this.#held.get(own);
    if (!held || !withFollowUps([held.order.attack], rules.attacks).some(waitsForRelease)) return false;
    const hasNoSwing = this.#commands.answerAtOnce(subject, { command: "release" }) !== undefined;
    // If the unit has a swing to release, the key was held down through that swing, and the player wants no new one.
    if (hasNoSwing) held.release = aim;
    else this.#held.delete(own);
    return hasNoSwing;
  }

  /** Call it once a frame, before predictions are drawn. Returns whether an order has left. */
  sendHeld(subject: Subject): boolean {
    const { own, scene, rules } = subject;
    const held = this.#held.get(own);
    if (!held) return false;
    const plan = this.#plan(subject, held.order);
    const isKept = !plan || plan.earlyMs <= rules.told.orderBufferMs + FRAME_MS * scene.rate;
    if (isKept && plan?.isDue === false) return false;
    this.#held.delete(own);
    if (!plan || !isKept) return false;
    // The order is stamped with the exact ms at which the unit is ready, so that the frame rate does not lower the rate
    // of fire.
    void this.#commands.send(
      subject,
      { ...held.order, command: "attack" },
      clamp(plan.readyAt, held.at, scene.time),
    );
    if (held.release) void this.#commands.send(subject, { ...held.release, command: "release" }, scene.time);
    return true;
  }

  holdsOne(own: OwnFighter): boolean {
    return this.#held.has(own);
  }

  /** Drops a unit's held order or, with no argument, every unit's. */
  dropHeld(own?: OwnFighter): void {
    if (own) this.#held.delete(own);
    else this.#held.clear();
  }

  /** Undefined for an order that the server will refuse whenever it comes. */
  #plan(subject: Subject, order: ViewOrder): Plan | undefined {
    const { own, scene, rules } = subject;
    const ordered = rules.attackOf(own.id, order.attack);
    if (!ordered || !own.sent!.isAlive) return undefined;
    const { interrupt = false } = order;
    const press = { interrupt, at: Math.floor(scene.time) };
    const range = this.#commands.leadRange(scene);
    const onArrival = (lead: LeadName) =>
      replayCommands(subject, lead, arrivalTime(scene, scene.time, range[lead]));
    const usual = onArrival("usual");
    const around = new SceneSurroundings(subject);
    const attack = attackToStart(usual.fighter, ordered, press.at, around);
    let readyAt = readyTime(usual, attack, press);
    const earlyMs = readyAt - usual.now;
    const reason = whyNotReady(usual, attack, press);
    if (earlyMs <= rules.told.orderBufferMs && attack.maxBackdateMs >= range.long) {
      // An interrupt is sent as soon as it may be in time. Any other order waits until its start no longer depends on
      // when it arrives.
      const others = [onArrival("short"), onArrival("long")].map((moment) =>
        readyTime(moment, attack, press),
      );
      readyAt = (interrupt ? Math.min : Math.max)(readyAt, ...others);
    }

    // The order is sent when its unit is drawn ready, or sooner by the part of the lead that the server will not
    // compensate for.
    const marginMs = Math.min(range.jitter + FRAME_MS * scene.rate, rules.told.orderBufferMs / 2);
    // An order that moves a driven unit is never sent sooner, because the input frame on which it starts must be
    // certain.
    const soonest = movesDrivenUnit(subject, attack)
      ? scene.time
      : usual.now + marginMs - attack.maxBackdateMs;
    const isReady = readyAt <= Math.max(scene.time, soonest);
    // A repeat gives way only to an order that the server holds, so the view does not hold one then. An order with a
    // bad aim is sent now too, so that it is refused at once.
    const mayWait = !usual.fighter.repeat && isValidAim(attack, aimOf(order), around);
    return { readyAt, earlyMs, reason, isDue: isReady || !mayWait };
  }
}

function movesDrivenUnit({ own, rules }: Subject, { dash, targets, applies }: AttackRules): boolean {
  const changesSpeed =
    targets !== "enemies" &&
    applies.some((names) => names.some((name) => rules.statuses.get(name)!.moveSpeed !== 1));
  return own.sent!.driving !== null && (dash !== undefined || changesSpeed);
}
