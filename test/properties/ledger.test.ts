import assert from "node:assert/strict";
import { expect, it } from "@jest/globals";
import fc from "fast-check";
import { LINKS } from "../../src/testing/links.ts";
import { checkAccounts, checkPredictions } from "../support/prediction-checks.ts";
import { check } from "../support/property.ts";
import { BACKDATING, EVERY_ABILITY, wildFight } from "../support/wild-fight.ts";

const ID_FIELDS = ["id", "swing", "projectile", "continues"];
const changeOf = ({ type, amount }) => (type === "damage" ? -amount : type === "heal" ? amount : 0);

/** Checks the frames against the server's log, from the picture of the frame before them. */
function checkLedger(start, frames, serverLog, seen) {
  const shownIn = new Map();
  const hp = new Map(Object.values(start.units).map((unit) => [unit.id, unit.hp]));
  let { time } = start;

  for (const frame of frames) {
    assert.ok(frame.time >= time, "time never goes back");
    time = frame.time;
    for (const event of frame.events.filter(({ seq }) => seq)) {
      assert.ok(!shownIn.has(event.seq), "1: each event is shown once");
      shownIn.set(event.seq, frame);
      if (event.type === "spawn" || event.type === "revive") hp.set(event.unit, event.hp);
      if (event.type !== "damage" && event.type !== "heal") continue;
      assert.ok(time >= event.impactAt, "1: never before its impactAt");
      hp.set(event.target, hp.get(event.target) + changeOf(event));
      if (event.hp > 0) continue;
      seen.deaths++;
      const earlier = serverLog.filter(
        ({ type, target, seq }) => type === "damage" && target === event.target && seq < event.seq,
      );
      assert.ok(
        earlier.every(({ seq }) => shownIn.has(seq)),
        "2: a lethal blow waits for all earlier damage",
      );
      assert.ok(
        frame.events.some(({ type, unit }) => type === "death" && unit === event.target),
        "2: its death is in its frame",
      );
    }
    for (const unit of Object.values(frame.units)) {
      const expected = unit.alive ? Math.min(Math.max(hp.get(unit.id), 1), unit.maxHp) : 0;
      assert.equal(unit.hp, expected, "1, 2: shown HP is the changes shown so far, and 0 only when dead");
      if (!unit.alive) assert.equal(hp.get(unit.id), 0, "2: only a lethal blow kills");
    }
    for (const impact of frame.events.filter(({ type, flushed }) => type === "impact" && flushed)) {
      seen.flushes++;
      const falls = ({ type, unit }) => (type === "death" || type === "remove") && unit === impact.source;
      assert.ok(frame.events.some(falls), "4: a flushed impact is in the frame of its attacker's fall");
    }
  }

  const shown = frames.flatMap(({ events }) => events);
  const bySeq = new Map(shown.map((event) => [event.seq, event]));
  // A prediction stands for the server's `swing` or `launch`, and its id for the server's in what follows.
  const stoodFor = ({ type, seq }) =>
    bySeq.has(0) && !bySeq.has(seq) && (type === "swing" || type === "launch");
  const withDrawnIds = (event) => ({
    ...event,
    ...Object.fromEntries(
      Object.entries(bySeq.get(event.seq) ?? {}).filter(([key, id]) => ID_FIELDS.includes(key) && id < 0),
    ),
  });
  // A player is not shown a hit that their own defence stops.
  const isOwn = (id) => Boolean(start.units[id]?.owner);
  const isSpared = ({ type, seq, target }) => type === "pending" && isOwn(target) && !bySeq.has(seq);
  const log = serverLog.filter((event) => !stoodFor(event) && !isSpared(event)).map(withDrawnIds);
  expect(shown.filter(({ seq }) => seq).sort((a, b) => a.seq - b.seq)).toEqual(log);
  checkAccounts(shown, serverLog);
  for (const [i, event] of log.entries()) {
    if (event.type !== "damage") continue;
    if (log[i + 1]?.lifesteal) {
      seen.lifesteals++;
      const frame = shownIn.get(log[i + 1].seq);
      const startsThatLife = ({ type, unit }) =>
        (type === "spawn" || type === "revive") && unit === event.source;
      assert.ok(
        frame === shownIn.get(event.seq) || frame.events.some(startsThatLife),
        "1: lifesteal shows with its blow",
      );
    }
    if (event.impactAt < event.at) seen.claims++;
    if ((event.swing ?? event.zone) === undefined) continue;
    if (isOwn(event.target) && event.guarded && event.amount + event.absorbed === 0) continue;
    const isItsImpact = ({ type, swing, hit, projectile, zone }) =>
      type === "impact" &&
      zone === event.zone &&
      (event.projectile ? projectile === event.projectile : swing === event.swing && hit === event.hit);
    assert.ok(
      shown
        .slice(
          0,
          shown.findIndex(({ seq }) => seq === event.seq),
        )
        .some(isItsImpact),
      "no HP drop before its blow",
    );
  }
}

/** A game's cues come early, late, twice, for the wrong unit, or never. */
function cueAtRandom(f, { units, projectiles }, fps) {
  const ids = [
    ...Object.values(units).flatMap(({ swing }) => swing?.id ?? []),
    ...Object.keys(projectiles).map(Number),
  ];
  for (const id of ids)
    if (f.random() < 4 / fps) f.view.land(id, [undefined, "u2", "u3"][Math.floor(f.random() * 3)]);
}

/** A player turns, releases and reloads. One release in a few is lost with the game's input. */
function commandAtRandom(f, unit, happens) {
  if (happens(10)) void f.view.aim({ angle: f.random() * 6 }, unit);
  if (happens(4)) void f.view.release(f.pick([undefined, { angle: 1 }]), unit);
  else if (happens(0.5)) f.view.predict({ command: "release", unit });
  if (happens(1)) void f.view.reload("pistol", unit);
}

/** Left to chance, few units die with a blow still to land. */
function dieInMidSwing({ combat }) {
  for (const id of ["doomed", "spared"]) combat.spawn({ id, hp: 100, x: -50, y: -50 });
  combat.attack({ unit: "doomed", attack: "combo", target: "spared" });
  combat.damage({ target: "doomed", amount: 1e6 });
}

function checkAtRest(f) {
  const summary = (units) =>
    [...units.values()]
      .map(({ id, hp, maxHp, alive, statuses }) => [id, hp, maxHp, alive, statuses?.size ?? 0])
      .sort();
  expect(summary(f.view.units)).toEqual(summary(f.combat.state.units));
  expect([f.view.projectiles.size, f.view.zones.size]).toEqual([0, 0]);
  expect([...f.view.units.values()].filter(({ swing }) => swing)).toEqual([]);
}

it("holds the ledger's invariants across fights, links, frame rates, cue modes and melee policies", async () => {
  const seen = { deaths: 0, flushes: 0, claims: 0, lifesteals: 0 };
  const setup = fc.record({
    seed: fc.nat(),
    link: fc.constantFrom(...Object.values(LINKS)),
    fps: fc.constantFrom(30, 60, 144),
    cues: fc.constantFrom("timeline", "manual"),
    meleePolicy: fc.constantFrom("flush", "cancel", "delayed", "immediate"),
    hasAbilities: fc.constantFrom(false, false, true),
  });

  await check(
    fc.asyncProperty(fc.noShrink(setup), async ({ seed, link, fps, cues, meleePolicy, hasAbilities }) => {
      const rules = { ...(hasAbilities && EVERY_ABILITY), meleePolicy };
      const f = await wildFight(seed, rules, { link, fps, view: { cues }, warmUpMs: 2000 });
      const start = f.shoot(f.sim.now);
      f.hooks.afterFrame = (frame) => cueAtRandom(f, frame, fps);
      await f.run(4000);
      dieInMidSwing(f);
      await f.run(4000);
      await f.rest();

      // Stalls in a row can put a view a second behind. Then it resets, and only the picture at rest is owed.
      if (f.shown("reset").length === 0) checkLedger(start, f.frames, f.log, seen);
      checkAtRest(f);
    }),
    40,
  );
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(5);
});

it("holds them for a player who predicts, through refusals, stuns, deaths, stalls and resets", async () => {
  const seen = {
    deaths: 0,
    flushes: 0,
    claims: 0,
    lifesteals: 0,
    "predicted swing": 0,
    "predicted launch": 0,
    "predicted cancel": 0,
    "predicted land": 0,
    "reset in mid-swing": 0,
  };
  const setup = fc.record({
    seed: fc.nat(),
    link: fc.constantFrom(...Object.values(LINKS)),
    fps: fc.constantFrom(30, 60),
    cues: fc.constantFrom("timeline", "timeline", "manual"),
    meleePolicy: fc.constantFrom("flush", "cancel", "delayed", "immediate"),
    maxBackdateMs: fc.constantFrom(300, 300, 100, 0),
    trouble: fc.constantFrom("none", "stalls", "resets"),
    hasAbilities: fc.boolean(),
  });

  await check(
    fc.asyncProperty(
      fc.noShrink(setup),
      async ({ seed, link, fps, cues, trouble, hasAbilities, ...rules }) => {
        const base = hasAbilities ? EVERY_ABILITY : BACKDATING;
        let orders = 0;
        const canAttack = () => ++orders % 7 > 0 || "no-mana";
        const view = { cues, predict: true };
        const f = await wildFight(
          seed,
          { ...base, ...rules, canAttack },
          { link, fps, view, warmUpMs: 2000 },
        );
        const start = f.shoot(f.sim.now);
        const happens = (perSecond) => f.random() < perSecond / fps;
        f.hooks.afterFrame = (frame) => {
          cueAtRandom(f, frame, fps);
          const order = {
            ...f.orderOf(f.pick(["u0", "u1"])),
            interrupt: f.random() < 0.1,
            repeat: f.random() < 0.02,
          };
          if (happens(10)) void f.view.attack(order);
          else if (happens(8))
            f.sendInput({ ...order, ...f.view.predict(order), bufferMs: f.pick([0, 100]) });
          else if (happens(0.5)) void f.view.stop(order.unit);
          // The game's input can be lost.
          else if (happens(0.3)) f.view.predict(order);
          if (hasAbilities) commandAtRandom(f, order.unit, happens);

          if (trouble === "stalls" && happens(0.5)) f.connection.stall(400);
          if (trouble === "resets" && frame.units.u0?.swing && happens(1.5)) f.connection.hide(1200);
        };
        await f.run(8000);
        f.hooks.afterFrame = () => {};
        await f.run(1500);
        for (const id of ["u0", "u1"]) void f.view.stop(id);
        await f.rest();

        checkPredictions(f.frames, seen);
        if (f.shown("reset").length === 0) checkLedger(start, f.frames, f.log, seen);
        checkAtRest(f);
        for (const { id, owner, cooldowns } of f.view.units.values()) {
          const names = owner === "me" ? Object.keys(base.attacks) : [];
          const readyAt = (name) => f.combat.cooldown(id, name).readyAt;
          expect([...cooldowns].map(([name, cooldown]) => [name, cooldown.readyAt, cooldown.ammo])).toEqual(
            names.map((name) => [name, readyAt(name), f.combat.cooldown(id, name).ammo]),
          );
        }
      },
    ),
    30,
  );
  // Only one policy of the four flushes, and only a run with no reset counts it.
  for (const [name, count] of Object.entries(seen))
    assert.ok(count > 5 || name === "flushes", `too few of: ${name}`);
});
