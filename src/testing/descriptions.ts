// The short lines of a timeline.
import type { ViewEvent } from "../client/scene/picture.ts";
import type { OrderRefusal } from "../plugin/client-metrics.ts";

type Word = string | number | false | undefined;

const words = (...all: Word[]) => all.filter((word) => word || word === 0).join(" ");
const arrow = (from: Word, to: Word) => words(from, to && `> ${to}`);

/** `shownHp` is what a client's picture had, which may differ from the event's `hp` while changes are out of order. */
export function describeEvent(event: ViewEvent, shownHp?: number): string {
  const { type } = event;
  switch (event.type) {
    case "swing": {
      const { unit, attack, target, seq, at, startAt = at, lateMs } = event;
      const timing = [
        seq === 0 && "predicted",
        startAt < at && `backdated ${at - startAt} ms`,
        lateMs && `${lateMs} ms late`,
      ];
      return [words(type, attack, arrow(unit, target)), ...timing].filter(Boolean).join(", ");
    }
    case "damage":
    case "heal":
      return `${words(type, event.amount, arrow(event.source, event.target), event.flushed && "flushed")}, HP ${shownHp ?? event.hp}`;
    case "pending":
      return words(type, event.amount, arrow(event.source, event.target));
    case "launch":
    case "impact":
    case "hit":
      return words(type, event.attack, arrow(event.source, event.target));
    case "miss":
      return `${words(type, event.attack, arrow(event.source, event.target))}: ${event.reason}`;
    case "cancel":
      return `${words(type, event.unit, event.seq === 0 && "taken back")}: ${event.reason}`;
    case "land":
      return `${words(type, event.attack)}: ${event.reason}`;
    case "status":
      return words(type, event.status, event.unit, event.stacks === 0 && "ends");
    case "custom":
      return words(type, event.name, event.unit);
    default:
      return words(type, "attack" in event && event.attack, "unit" in event && event.unit);
  }
}

export function describeRefusal({ client, order, reason }: OrderRefusal): string {
  return `${words("refuses", order.type, order.attack, "of", client.sessionId)}: ${reason}`;
}
