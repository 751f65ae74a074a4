// The body of a test file in a user's project. `Project` puts the imports before it, in several orders and for two runners.
declare const test: (name: string, run: () => Promise<void>) => void;
declare const assert: typeof import("node:assert/strict");
declare const simulate: typeof import("colyseus-combat/testing").simulate;
declare const Duel: new () => import("@colyseus/core").Room;
declare const landAHit: typeof import("./land-a-hit.ts").landAHit;

class WithSeats extends Duel {
  override async onDrop(client: import("@colyseus/core").Client) {
    await this.allowReconnection(client, 10);
  }
}

test("a hit lands, and is shown after a reconnection", async () => {
  const sim = await simulate(WithSeats);
  const [ann, bob] = [await sim.join({ link: "mobile" }), await sim.join({ link: "bad" })];
  bob.drop(1000);
  await ann.view.attack({ attack: "slash", target: bob.sessionId });
  await sim.until(() => bob.view.units.get(bob.sessionId)?.hp === 70);
  sim.check();
  await sim.dispose();
});

test("an error has its own stack", async () => {
  const sim = await simulate(Duel);
  sim.room.clock.setTimeout(function spoilTheFight() {
    throw new Error("oops");
  }, 100);
  await assert.rejects(sim.run(1000), ({ stack }: Error) => /oops\n.*spoilTheFight/.test(stack!));
  await sim.dispose();
});

test("real sockets work afterwards", () => landAHit(Duel));
