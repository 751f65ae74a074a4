import { expect, it } from "@jest/globals";
import { line, slash } from "../support/fight.ts";
import { eventually, expectInSync, subscribe, useServer } from "../support/sockets.ts";

const { open } = useServer();

const killed = ["200 damage a 100", "200 death a"];

it.each([
  ["immediate", ["0 damage b 100", "0 death b", ...killed]],
  ["delayed", [...killed, "400 damage b 100", "400 death b"]],
  ["cancel", [...killed, "200 cancel a dead"]],
  ["flush", [...killed, "200 damage b 100 flushed", "200 death b"]],
])("under %s, an attacker dies 200 ms into a lethal 400 ms windup", async (meleePolicy, expected) => {
  const { room, join, combat, until, kill, log } = await open(
    { attacks: { slash: { ...slash, damage: 100 } }, meleePolicy },
    { a: 0, b: 2 },
  );
  const client = await join();
  const { events } = await subscribe(client);

  combat.attack({ unit: "a", attack: "slash", target: "b" });
  until(200);
  kill("a");
  until(1000);

  expect(log.map(line)).toEqual(["0 swing a", ...expected]);
  await eventually(() => expect(events()).toEqual(log));
  await expectInSync(client, room);
  expect(client.state.combat.units.get("b").alive).toBe(meleePolicy === "cancel");
});
