import type { CombatEvent } from "../../protocol/events.ts";
import type { Notice } from "../../protocol/notices.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import type { Scene } from "../scene/scene.ts";
import { Commands } from "./commands.ts";
import { Orders, type OrderLink } from "./orders.ts";
import type { OwnUnits } from "./own-units.ts";
import { Predictions } from "./predictions.ts";
import { Rules } from "./rules.ts";

const TIDY_EVERY_MS = 1000;

/** The player's side of a live view: its orders, their predictions, and its units' cooldowns. It outlasts a reset. */
export class Player {
  readonly orders: Orders;
  readonly commands: Commands;
  readonly predictions: Predictions;
  readonly #own: OwnUnits;
  /** The latest event is a reload that is already being drawn. Its cooldown notice comes next. */
  #isAfterPredictedReload = false;
  #tidiedAt = -Infinity;

  constructor(own: OwnUnits, link: OrderLink, predicts: boolean) {
    this.#own = own;
    this.predictions = new Predictions(own);
    this.commands = new Commands(own, this.predictions, link, predicts);
    this.orders = new Orders(own, this.predictions, this.commands, link, predicts);
  }

  /** Undefined until the server has sent them. */
  get rules(): Rules | undefined {
    return this.#own.rules;
  }

  /** Returns the event with the view's ids. */
  receiveEvent(event: CombatEvent): CombatEvent {
    // A swing that a removal cuts short can move a cooldown after it, which the next unit of that id must not get.
    if (event.type === "remove" || event.type === "spawn") this.#own.cooldowns.forget(event.unit);
    this.#isAfterPredictedReload =
      event.type === "reload" && this.#own.reloads.remove(event.key)?.isDrawn === true;
    return this.predictions.receiveEvent(event);
  }

  receiveNotice(notice: Notice): void {
    switch (notice.type) {
      case "rules":
        this.#own.rules = new Rules(notice);
        return;
      case "attacks":
        for (const { name } of notice.attacks) this.#own.cooldowns.forgetStats(name);
        return this.#own.rules?.addAttacks(notice.attacks);
      case "cooldown": {
        const swing = notice.swing === undefined ? undefined : this.predictions.ids.toView(notice.swing);
        this.#own.cooldowns.receive({ ...notice, swing }, this.#isAfterPredictedReload);
        this.#isAfterPredictedReload = false;
        return;
      }
      case "refusal":
        this.commands.refuse(notice.unit, notice.key);
        return this.predictions.receiveRefusal(notice);
      default:
        notice satisfies never;
    }
  }

  /** The stream begins afresh after a gap, and the server tells of every cooldown again. */
  receiveFreshStart(): void {
    this.#own.cooldowns.clear();
  }

  /** Returns the snapshot with the view's ids. */
  receiveSnapshot(snapshot: Snapshot): Snapshot {
    // A server that has started again uses its ids again.
    if (snapshot.now < this.#tidiedAt - TIDY_EVERY_MS) this.#tidy(Infinity, snapshot.now);
    this.orders.dropHeld();
    this.#own.cooldowns.catchUp();
    return this.predictions.receiveSnapshot(snapshot);
  }

  /** Call it once a frame, after the server's changes have been shown. */
  draw(scene: Scene): void {
    const { time, units } = scene;
    this.orders.sendHeld(scene);
    this.commands.aims.draw(scene);
    this.predictions.draw(scene);
    this.#own.reloads.forgetOverdue(scene.clock);
    for (const unit of units.owned)
      this.#own.drawCooldowns(unit, time, this.predictions.unanswered(unit.drawn.id));
    if (time >= this.#tidiedAt + TIDY_EVERY_MS) this.#tidy(time, time);
  }

  #tidy(before: number, time: number): void {
    this.#tidiedAt = time;
    this.predictions.ids.forgetBefore(before);
  }
}
