import type { Happening } from "../draw/picture.ts";
import { attacks, type AttackName } from "../../../rooms/demo/scene-rules.ts";

export interface Note {
  readonly text: string;
  /** Its colour on the timeline. */
  readonly tone: "input" | "action" | "blow" | "hp";
}

/** An event in a few words, the same for the server and for either client. Undefined if it is of no interest. */
export function describe(event: Happening): Note | undefined {
  switch (event.type) {
    case "swing": {
      const { kind, windupMs } = attacks[event.attack as AttackName];
      if (kind === "cast") return { tone: "action", text: `${event.unit} parries` };
      // With no windup there is only the launch to see.
      return windupMs === 0 ? undefined : { tone: "action", text: `${event.unit} winds up` };
    }
    case "pending":
      return { tone: "hp", text: `${event.amount} HP pending` };
    case "launch":
      return { tone: "action", text: "launch" };
    case "cancel":
      return { tone: "action", text: "swing cancelled" };
    case "miss":
      if (event.reason === "parried") return { tone: "input", text: "parried" };
      return { tone: "action", text: event.target ? `miss: ${event.reason}` : "hits nobody" };
    case "impact":
      if (event.attack && attacks[event.attack as AttackName].kind === "cast") return undefined;
      if (event.attack === "claimed") return { tone: "blow", text: "impact, claim sent" };
      return { tone: "blow", text: event.flushed ? "impact, flushed" : "impact" };
    case "damage": {
      const { target, amount, flushed, at = 0, impactAt = at } = event;
      const why = event.attack === "claimed" ? ", claimed" : ", backdated";
      const how = flushed ? ", flushed" : impactAt < at ? why : "";
      return { tone: "hp", text: `${target} −${amount} HP${how}` };
    }
    case "death":
      return { tone: "hp", text: `${event.unit} dies` };
    default:
      return undefined;
  }
}
