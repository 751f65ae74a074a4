import { combatRoom } from "./combat-room.ts";
import { slash } from "./fight.ts";

/** A room class in which each client has a unit at the origin, and five seconds to reconnect. */
export const duelRoom = (options = {}) =>
  class extends combatRoom({
    attacks: { slash: { ...slash, arcDegrees: 360 } },
    maxBackdateMs: 300,
    ...options,
  }) {
    onCreate() {
      this.setFixedTimestep(({ dtMs }) => this.plugins.combat.step(dtMs), 30);
    }

    onJoin({ sessionId }) {
      this.plugins.combat.spawn({ id: sessionId, owner: sessionId, hp: 100, x: 0, y: 0 });
    }

    async onDrop(client) {
      await this.allowReconnection(client, 5);
    }
  };

export const Duel = duelRoom();

export const slashAt = ({ view }, { sessionId }) => view.attack({ attack: "slash", target: sessionId });
