// This file is copied into the new project and compiled to CommonJS, so its imports are of the installed package.
import assert from "node:assert/strict";
import type { AddressInfo } from "node:net";
import { Room, definePlugins, defineRoom, defineServer, type Client } from "@colyseus/core";
import { Schema, StateView, type, view } from "@colyseus/schema";
import { Client as SdkClient } from "@colyseus/sdk";
import { CombatPlugin, CombatState, Unit } from "colyseus-combat";

// The decorators are applied as `experimentalDecorators` applies them, because this checkout compiles without that option.

class Player extends Unit {
  declare mana: number;
}
type("number")(Player.prototype, "mana");

/** It is not the `unit` option, and is first spawned after a client has joined. */
class Boss extends Player {
  declare rage: number;
}
type("number")(Boss.prototype, "rage");

class State extends Schema {
  declare combat: CombatState;
  declare secret: string;
}
type(CombatState)(State.prototype, "combat");
type("string")(State.prototype, "secret");
view()(State.prototype, "secret");

const UNITS = 500;

class Game extends Room {
  override state = new State().assign({ combat: new CombatState(), secret: "swordfish" });
  override plugins = definePlugins([new CombatPlugin({ unit: Player, attacks: {} })]);

  override onCreate(): void {
    const { combat } = this.plugins;
    for (let x = 0; x < UNITS; x++) combat.spawn({ id: `player ${x}`, hp: 100, x, y: 0 }).mana = 7;
    this.onMessage(
      "summon",
      () => void (combat.spawn({ id: "boss", hp: 100, x: 0, y: 0 }, new Boss()).rage = 3),
    );
  }

  override onJoin(client: Client): void {
    client.view = new StateView();
    client.view.add(this.state);
  }
}

async function main(): Promise<void> {
  const server = defineServer({ rooms: { game: defineRoom(Game) }, greet: false, gracefullyShutdown: false });
  await server.listen(0, "127.0.0.1");
  const { port } = server.transport.server!.address() as AddressInfo;
  const room = await new SdkClient(`http://127.0.0.1:${port}`).joinOrCreate("game");
  const nextState = () => new Promise<State>((resolve) => room.onStateChange.once(resolve));

  const { combat, secret } = await nextState();
  assert.deepEqual([combat.units.size, secret], [UNITS, "swordfish"]);
  assert.equal((combat.units.get(`player ${UNITS - 1}`) as Player).mana, 7);
  room.send("summon");
  while (!combat.units.has("boss")) await nextState();
  assert.equal((combat.units.get("boss") as Boss).rage, 3);
  await server.gracefullyShutdown();
}

void main();
