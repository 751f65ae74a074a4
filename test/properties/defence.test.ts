import { ClientState } from "@colyseus/core";
import { expect, it } from "@jest/globals";
import fc from "fast-check";
import { ABILITY_STATUSES, anyAttack } from "../support/any-abilities.ts";
import { combatRoom } from "../support/combat-room.ts";
import { DEFENCES, statuses } from "../support/defences.ts";
import { check } from "../support/property.ts";
import { openReplay } from "../support/replays.ts";
import { simulated } from "../support/simulated.ts";
import { memorySink } from "../support/wild-fight.ts";

const PLAYERS = ["ann", "bob"];
const LIMIT_MS = 300;
const pick = fc.constantFrom;
const ms = (max) => fc.integer({ min: 0, max });

/** Any ability, under any policy and authority that it can have. */
const ability = fc
  .tuple(anyAttack, pick("flush", "cancel", "delayed", "immediate"), fc.boolean())
  .map(([attack, policy, isClaimed]) => {
    const { kind, channel, charge, projectile } = attack;
    if (kind === "melee" && !channel && !charge) return { ...attack, policy };
    const canBeClaimed = ["straight", "homing"].includes(projectile?.motion);
    return isClaimed && canBeClaimed ? { ...attack, authority: "client" } : attack;
  });

const move = (weight, fields) => ({
  weight,
  arbitrary: fc.record({ who: pick(...PLAYERS), waitMs: ms(200), ...fields }),
});
const moves = fc.array(
  fc.oneof(
    move(14, { type: pick("attack"), attack: pick("a", "b", "c", "d") }),
    move(5, { type: pick("defend"), attack: pick(...Object.keys(DEFENCES)), interrupt: fc.boolean() }),
    move(5, { type: pick("release", "turn", "both") }),
    move(2, { type: pick("stall", "hide", "drop", "remove", "leaveSight"), ms: ms(700) }),
  ),
  { minLength: 30, maxLength: 50 },
);

async function duel(abilities, link, hasFog, seed) {
  const [a, b, c, d] = abilities;
  const options = {
    attacks: { a, b, c, d, ...DEFENCES },
    statuses: {
      ...statuses,
      ...ABILITY_STATUSES,
      stun: { durationMs: 200, stun: true },
      poison: { durationMs: 400, everyMs: 200, damage: 2 },
    },
    vision: hasFog ? { radius: 12 } : undefined,
  };
  class Duel extends combatRoom(options) {
    onCreate() {
      this.setFixedTimestep(({ dtMs }) => this.plugins.combat.step(dtMs), 30);
    }
    onDrop(client) {
      this.allowReconnection(client, 60).catch(() => {});
    }
  }
  const sim = await simulated(Duel, { seed });
  const { combat } = sim.room.plugins;
  const home = (id) => ({ x: 2 * PLAYERS.indexOf(id), y: 0 });
  const spawn = (id) => combat.spawn({ id, owner: id, hp: 40, ...home(id) });
  const clients = {};
  for (const id of PLAYERS) clients[spawn(id).id] = await sim.join({ sessionId: id, link });
  const sink = memorySink();
  const recording = combat.record(sink);
  await sim.run(500);

  const foeOf = (who) => PLAYERS.find((id) => id !== who);
  const angleOf = (who) => (who === "ann" ? 0 : Math.PI);
  const attack = ({ who, attack }) =>
    void clients[who].view.attack(
      options.attacks[attack].targets === "self" ? { attack } : { attack, target: foeOf(who) },
    );
  // Colyseus gives up on a client that drops again before the room has its answer to the reconnection.
  const isOnline = ({ room, sessionId }) =>
    room.connection.isOpen &&
    sim.room.clients.get(sessionId)?.state === ClientState.JOINED &&
    !room.reconnection.isReconnecting;
  const plays = {
    attack,
    both: () => PLAYERS.forEach((who) => attack({ who, attack: "a" })),
    defend: ({ who, attack, interrupt }) =>
      void clients[who].view.attack({ attack, interrupt, angle: angleOf(who) }),
    release: ({ who }) => void clients[who].view.release(),
    turn: ({ who, waitMs }) => void clients[who].view.aim({ angle: waitMs }),
    stall: ({ who, ms }) => clients[who].stall(ms),
    hide: ({ who, ms }) => clients[who].hide(2 * ms),
    drop: ({ who, ms }) => isOnline(clients[who]) && clients[who].drop(ms),
    remove: ({ who }) => combat.remove(who) && spawn(who),
    leaveSight({ who, ms }) {
      combat.teleport(who, { x: 0, y: 50 });
      sim.room.clock.setTimeout(() => combat.teleport(who, home(who)), ms);
    },
  };
  combat.on("death", ({ unit }) => sim.room.clock.setTimeout(() => combat.revive(unit, home(unit)), 300));
  const settle = async () => {
    await sim.until(() => Object.values(clients).every(isOnline), 30_000);
    await sim.run(1500);
    for (const id of PLAYERS) combat.stop(id);
    await sim.run(5000);
    await recording.stop();
  };
  return { sim, combat, clients, plays, settle, sink };
}

it("every pending hit gets one outcome within its limit, and the views and the replay end as the server does", async () => {
  let pendingCount = 0;
  await check(
    fc.asyncProperty(
      fc.noShrink(
        fc.tuple(
          fc.array(ability, { minLength: 4, maxLength: 4 }),
          moves,
          pick("lan", "mobile", "bad"),
          fc.boolean(),
          fc.nat(),
        ),
      ),
      async ([abilities, moves, link, hasFog, seed]) => {
        const { sim, combat, clients, plays, settle, sink } = await duel(abilities, link, hasFog, seed);
        for (const move of moves) {
          plays[move.type](move);
          await sim.run(move.waitMs);
        }
        await settle();
        sim.check();

        for (const { seq, at, impactAt, target } of sim.events.filter(({ type }) => type === "pending")) {
          const outcomes = sim.events.filter(({ settles }) => settles === seq);
          expect(outcomes).toMatchObject([{ target }]);
          expect([at < impactAt + LIMIT_MS, outcomes[0].at <= impactAt + LIMIT_MS]).toEqual([true, true]);
          pendingCount++;
        }

        const replay = (await openReplay(sink.text())).play(100).view;
        for (const view of [replay, ...Object.values(clients).map(({ view }) => view)])
          for (const { id, hp, pendingDamage } of view.units.values())
            expect([id, hp, pendingDamage]).toEqual([id, combat.unit(id).hp, 0]);
      },
    ),
    30,
  );
  expect(pendingCount).toBeGreaterThan(100);
});
