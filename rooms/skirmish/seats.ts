import { CloseCode, type Client, type Room } from "colyseus";
import type { Unit } from "colyseus-combat";
import { z } from "zod";
import type { Team } from "./state.ts";

/** How long a player whose connection drops has to come back. */
export const SEAT_SECONDS = 20;

export const PlayerName = z.string().trim().min(1).max(16).catch("Player");

/** The team with fewer players. Bots do not count, so a second tab always meets the first as an opponent. */
export function teamToJoin(units: Iterable<Unit>): Team {
  const players = [...units].filter(({ owner }) => owner);
  return players.filter(({ team }) => team === "blue").length * 2 > players.length ? "red" : "blue";
}

/** The plugin removes the player's unit once the seat has lapsed. A tab that was closed will not be back. */
export function keepSeat(
  room: Pick<Room, "allowReconnection">,
  client: Client,
  code: number | undefined,
): void {
  if (code !== CloseCode.GOING_AWAY) room.allowReconnection(client, SEAT_SECONDS).catch(() => {});
}
