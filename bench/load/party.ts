import type { Room } from "@colyseus/sdk";
import { Player } from "./player.ts";
import { Puppet } from "./puppet.ts";
import { RawClient } from "./raw-client.ts";
import { Client } from "./sdk.ts";

export type BotKind = "real" | "cheap";

/** The bots in one arena. The host is always a real one, and its view checks the whole fight. */
export class Party {
  readonly #host: Player;
  readonly #guests: (Player | Puppet)[] = [];
  #hits = 0;
  #claims = 0;

  static async join(url: string, size: number, guests: BotKind): Promise<Party> {
    const client = new Client(url);
    const room = await client.create("arena");
    const party = new Party(room);
    const join = async () =>
      guests === "real"
        ? new Player(await client.joinById(room.roomId))
        : new Puppet(await RawClient.join(url, "joinById", room.roomId));
    party.#guests.push(...(await Promise.all(Array.from({ length: size - 1 }, join))));
    return party;
  }

  private constructor(room: Room) {
    this.#host = new Player(room, () => {
      for (const guest of this.#guests) if (guest instanceof Puppet) guest.frame(view);
    });
    const { view } = this.#host;
    view.on("damage", ({ source, attack }) => {
      this.#hits++;
      if (attack === "arrow" && source && view.units.get(source)?.owner) this.#claims++;
    });
  }

  /** So far. `hits` are every loss of HP that the host has drawn, and `claims` those from players' arrows. */
  get tally() {
    const frames = [this.#host, ...this.#guests].reduce((sum, { tally }) => sum + tally.frames, 0);
    return { frames, hits: this.#hits, claims: this.#claims, resets: this.#host.tally.resets };
  }

  leave(): void {
    for (const bot of [this.#host, ...this.#guests]) bot.leave();
  }
}
