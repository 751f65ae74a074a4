// This file is copied into the new project, so its imports are of the installed package.
import assert from "node:assert/strict";
import type { AddressInfo } from "node:net";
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
  await new Promise((resolve) => view.on("reset", resolve));
  for (const attack of ["slash", "arrow"]) {
    const shown = new Promise<[ViewEvents["damage"], number | undefined]>((resolve) =>
      view.on("damage", (event) => resolve([event, view.units.get(target)?.hp])),
    );
    assert.equal((await view.attack({ attack, target })).ok, true);
    const [hit, hp] = await shown;
    assert(hit.attack === attack && hit.amount > 0);
    assert.equal(hp, hit.hp, "The HP must drop in the frame of the hit.");
  }
  clearInterval(frames);
  await server.gracefullyShutdown();
}
