// This file is copied into the new project, so its imports are of the installed package.
import assert from "node:assert/strict";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { defineRoom, defineServer, type Room } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { Unit as ServerUnit } from "colyseus-combat";
import { CombatView, type ViewEvents } from "colyseus-combat/client";
import { Unit } from "colyseus-combat/schema";

/** Mounts the room, joins it twice, and sees each of its attacks land through a view. */
export async function landAHit(room: new () => Room): Promise<void> {
  assert.equal(Unit, ServerUnit, "The entry points must share one Unit class.");
  const server = defineServer({ rooms: { duel: defineRoom(room) }, greet: false, gracefullyShutdown: false });
  await server.listen(0, "127.0.0.1");
  const client = new Client(`http://127.0.0.1:${(server.transport.server!.address() as AddressInfo).port}`);
  const view = new CombatView(await client.joinOrCreate("duel"));
  const { sessionId: target } = await client.joinOrCreate("duel");

  const frames = setInterval(() => view.update(), 16);
  // An order is backdated to the time being drawn, so it is refused until the view has reached the target's spawn.
  while (!view.units.has(target)) await sleep(16);
  for (const attack of ["slash", "arrow"]) {
    const shown = new Promise<[ViewEvents["damage"], number | undefined]>((resolve) =>
      view.on("damage", (event) => resolve([event, view.units.get(target)?.hp])),
    );
    const answer = await view.attack({ attack, target });
    assert(answer.ok, `The ${attack} was refused: ${JSON.stringify(answer)}`);
    const [hit, hp] = await shown;
    assert(hit.attack === attack && hit.amount > 0);
    assert.equal(hp, hit.hp, "The HP must drop in the frame of the hit.");
  }
  clearInterval(frames);
  await server.gracefullyShutdown(false);
}
