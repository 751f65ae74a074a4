import { ClientState } from "@colyseus/core";
import { expect, it } from "@jest/globals";
import fc from "fast-check";
import { MAX_SAVED_MS } from "../../src/shared/movement/movement.ts";
import { check } from "../support/property.ts";
import { simulated } from "../support/simulated.ts";
import { joinWalker, rules, SPEED, STEP_MS, walkersRoom, WALL_X } from "../support/walkers.ts";

const ms = (max) => fc.integer({ min: 0, max });
const axis = fc.constantFrom(-1, -0.3, 0, 1);
const angle = fc.integer({ min: -3, max: 3 });
const move = (type, fields = {}, weight = 1) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), ...fields, waitMs: ms(400) }),
});

const moves = fc.array(
  fc.oneof(
    move("walk", { x: axis, y: axis }, 4),
    move(
      "attack",
      { attack: fc.constantFrom("roll", "blink", "lunge", "shield", "brace", "rifle"), angle },
      6,
    ),
    move("release", {}, 2),
    move("suffer", { attack: fc.constantFrom("root", "stun", "slow", "shove") }, 2),
    move("stall", { ms: ms(1500) }),
    move("hide", { ms: ms(1500) }),
    move("drop", { ms: ms(500) }),
    move("die"),
    move("teleport"),
    move("swap"),
  ),
  { minLength: 15, maxLength: 30 },
);

it("a driven unit is drawn where the server has it once it rests, and no order is lost or doubled", async () => {
  const link = fc.constantFrom("lan", "broadband", "mobile", "bad");
  await check(
    fc.asyncProperty(moves, link, fc.boolean(), fc.nat(), async (moves, link, hasFog, seed) => {
      const sim = await simulated(walkersRoom({ vision: hasFog ? { radius: 10 } : undefined }), { seed });
      const { combat } = sim.room.plugins;
      const me = await joinWalker(sim, link);
      const units = [me.unit, combat.spawn({ id: "spare", hp: 1e6, x: WALL_X - 2, y: 0, radius: 0.5 })];
      const results = [];
      const isOnline = () => me.room.connection.isOpen && !me.room.reconnection.isReconnecting;
      const plays = {
        walk: ({ x, y }) => Object.assign(me.keys, { x, y }),
        attack: ({ attack, angle }) =>
          void me.view.attack({ attack, angle }).then((result) => results.push(result)),
        release: () => void me.view.release(),
        suffer: ({ attack }) => combat.attack({ unit: "bot", attack, target: units[0].id }),
        stall: ({ ms }) => me.stall(ms),
        hide: ({ ms }) => me.hide(ms),
        // Colyseus gives up on a client that drops again before the room has its answer to the reconnection.
        drop: ({ ms }) => isOnline() && sim.room.clients[0]?.state === ClientState.JOINED && me.drop(ms),
        die: () =>
          combat.revive(units[0].id, { x: 0, y: 0 }) || combat.damage({ target: units[0].id, amount: 1e6 }),
        teleport: () => combat.teleport(units[0].id, { x: WALL_X - 1, y: 3 }),
        swap: () => ([units[1].owner, units.reverse()[1].owner] = [me.sessionId, ""]),
      };
      for (const move of moves) {
        plays[move.type](move);
        await sim.run(move.waitMs);
      }

      await sim.until(isOnline, 30_000);
      const [unit] = units;
      combat.revive(unit.id);
      // The view's stop follows any order that is still on its way.
      void me.view.stop();
      combat.stop(unit.id);
      Object.assign(me.keys, { x: 0, y: 0 });
      await sim.run(3500);
      // It still walks, whatever it has been through.
      const { y } = unit;
      me.keys.y = 1;
      await sim.run(500);
      me.keys.y = 0;
      await sim.run(2500);
      expect(unit.y - y).toBeGreaterThan(link === "bad" ? 0.5 : 2.5);
      const drawn = me.view.units.get(unit.id);
      expect([drawn.x, drawn.y]).toEqual([expect.closeTo(unit.x, 4), expect.closeTo(unit.y, 4)]);

      const keys = sim.events
        .filter(({ type, unit }) => type === "swing" && unit !== "bot")
        .map(({ key }) => key);
      const started = results.filter(({ id }) => id !== undefined).length;
      const unknown = results.filter(({ queued, reason }) => queued || reason === "disconnected").length;
      const keyed = keys.filter((key) => key !== undefined);
      expect(results).toHaveLength(moves.filter(({ type }) => type === "attack").length);
      expect(new Set(keyed).size).toBe(keyed.length);
      expect([keys.length >= started, keys.length <= started + unknown]).toEqual([true, true]);
    }),
    30,
  );
});

it("a client that floods or withholds frames, and lies in its orders, gains nothing beyond the allowance", async () => {
  const lie = fc.oneof(fc.constantFrom(0, -1e9, 1e9), ms(5000));
  const tricks = fc.array(
    fc.oneof(
      move("send", { count: ms(80) }, 5),
      move("wait"),
      move("roll", { at: lie, frame: lie }, 2),
      move("suffer", { attack: fc.constantFrom("root", "shove") }, 2),
    ),
    { minLength: 15, maxLength: 40 },
  );
  await check(
    fc.asyncProperty(tricks, async (tricks) => {
      // It walks along x. Whatever pushes it goes into y, so that the two can be told apart.
      const step = (unit, input, { dt, moveSpeed, push }) => {
        unit.x += input.x * SPEED * moveSpeed * dt;
        unit.y += Math.hypot(push.x, push.y);
      };
      const sim = await simulated(walkersRoom({ movement: { step } }));
      const { combat } = sim.room.plugins;
      const cheat = await sim.join({ link: "lan", view: false });
      const unit = combat.unit(cheat.sessionId);
      const input = cheat.room.input();
      input.data.x = 1000;

      const track = [];
      sim.room.tick = (dtMs) => {
        const isRooted = unit.statuses?.has("rooted");
        combat.step(dtMs);
        track.push({ now: combat.now, x: unit.x, y: unit.y, isRooted });
      };
      for (const { type, count = 0, at, frame, attack, waitMs } of tricks) {
        for (let i = 0; i < count; i++) input.send();
        if (type === "roll")
          cheat.room.send("combat:attack", { attack: "roll", angle: 0, at, frame, ahead: true });
        if (type === "suffer") combat.attack({ unit: "bot", attack, target: unit.id });
        await sim.run(waitMs);
      }
      await sim.run(2000);

      let least = Infinity;
      track.forEach(({ now, x, isRooted }, i) => {
        // Over any span, it walks no further than the span and the allowance let it.
        const surplusMs = (1000 * x) / SPEED - now;
        least = Math.min(least, surplusMs);
        expect(surplusMs - least).toBeLessThan(MAX_SAVED_MS + 2 * STEP_MS);
        if (isRooted && i > 0) expect(x).toBe(track[i - 1].x);
      });

      // A knockback is over on time. A roll, unless a root or the next roll has cut it short, is late by the allowance and its granted lag at most.
      const pushes = sim.events.filter(({ type }) => type === "push");
      const halts = sim.events.filter(
        ({ status, stacks }) => ["rooted", "rolling"].includes(status) && stacks > 0,
      );
      const isCut = ({ at }) =>
        halts.some((halt) => halt.at > at && halt.at < at + 300 + lateMs) ||
        halts.some((halt) => halt.at === at && halt.status === "rooted");
      const lateMs = MAX_SAVED_MS + rules.maxBackdateMs + 3 * STEP_MS;
      const sum = (some) => some.reduce((total, { distance }) => total + distance, 0);
      for (const { now, y } of track) {
        const isOver = (push) =>
          push.attack === "shove"
            ? push.at + push.durationMs <= now
            : !isCut(push) && push.at + push.durationMs + lateMs <= now;
        // Two knockbacks at once differ a little in direction.
        expect(y).toBeGreaterThan(0.999 * sum(pushes.filter(isOver)) - 1e-6);
      }
      expect(unit.y).toBeLessThan(sum(pushes) + 1e-6);
    }),
    25,
  );
});
