import { afterEach, expect, it, jest } from "@jest/globals";
import { PositionHistory } from "../../src/shared/position-history.ts";
import { combatRoom } from "../support/combat-room.ts";
import { shot, told } from "../support/fight.ts";
import { simulated } from "../support/simulated.ts";

afterEach(() => void jest.restoreAllMocks());

it.each([
  { room: "no client's unit and no dated order", keeps: false },
  { room: "a client's unit", owner: "me", keeps: true },
  { room: "an order with `at`", dated: { at: 300, ahead: true }, keeps: true },
  {
    room: "a maxBackdateMs of 0",
    options: { maxBackdateMs: 0 },
    owner: "me",
    dated: { at: 300 },
    keeps: false,
  },
  { room: "maxBackdateMs", options: { maxBackdateMs: 300 }, attack: {}, keeps: true },
  { room: "one attack's maxBackdateMs", options: {}, attack: { maxBackdateMs: 300 }, keeps: true },
  { room: "claims", options: {}, attack: { authority: "client" }, keeps: true },
])("a room with $room keeps past positions: $keeps", async ({ options, attack, owner, dated, keeps }) => {
  const record = jest.spyOn(PositionHistory.prototype, "add");
  const { room } = await simulated(combatRoom({ ...options, attacks: { x: shot("straight", {}, attack) } }));
  const f = told(room.plugins.combat, { a: { owner }, b: 3 });
  const walk = () => (f.combat.unit("b").x += 0.1);
  f.until(500, 50, walk);
  f.combat.attack({ unit: "a", attack: "x", target: "b", ...dated });
  f.until(1500, 50, walk);

  expect(f.hp("b")).toBe(80);
  expect(record.mock.calls.length > 0).toBe(keeps);
});
