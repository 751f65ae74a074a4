import assert from "node:assert/strict";
import { MapSchema, StateView } from "@colyseus/schema";
import { CombatView } from "colyseus-combat/client";
import { AimAudit } from "./aim-audit.ts";
import { combatRoom } from "./combat-room.ts";
import { told, wallAt } from "./fight.ts";
import { Audit, Reference, checkFrames } from "./fog-audit.ts";
import { seededRandom } from "./random.ts";
import { film } from "./watched-fight.ts";
import { BACKDATING, EVERY_ABILITY } from "./wild-fight.ts";
import { simulated } from "./simulated.ts";

const IDS = Array.from({ length: 10 }, (_, i) => `unit-${i}`);
const OWNERS = ["ann", "bob", "cat", "late", "plain"];
const ATTACKS = { ...BACKDATING.attacks, ...EVERY_ABILITY.attacks };
/** Those that go on after the order, and so could follow a unit into the fog. */
const HELD_ATTACKS = ["beam", "beam", "bow", "bow", "beam", "whirl", "bomb", "lightning"];

/**
 * Runs a random fight under fog, with every ability, a wall, stealth, changes of team and owner, reused ids and
 * instances, reconnections, a late join, and clients that send any `at` and any target. Throws if any client gets what it should not, or lacks what it should get.
 */
export async function auditFoggedFight({ seed, sharedBy, link, hasOwnViews }, seen = {}) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const place = () => ({ x: random() * 24, y: random() * 8 });
  const options = {
    ...EVERY_ABILITY,
    seed,
    attacks: ATTACKS,
    statuses: { ...EVERY_ABILITY.statuses, stealth: { durationMs: 700 } },
    raycast: wallAt(16),
    onOwnerLeave: "keep",
    vision: {
      radius: 5,
      sharedBy,
      canSee: (_viewer, target) => !target.statuses?.has("stealth"),
      seesAll: ({ sessionId }) => sessionId === "spectator",
    },
  };
  /** By session id. Each sees all that its client is sent, as it is sent. */
  const clientAudits = new Map();
  const tap = (client) => {
    const raw = client.raw.bind(client);
    client.raw = (bytes, ...rest) => (clientAudits.get(client.sessionId).tap(bytes), raw(bytes, ...rest));
  };
  class Fogged extends combatRoom(options) {
    onJoin(client) {
      tap(client);
      if (hasOwnViews) client.view = new StateView(true);
    }
    onDrop(client) {
      return this.allowReconnection(client, 60);
    }
    onReconnect(client) {
      tap(client);
      clientAudits.get(client.sessionId).reconnect();
    }
  }
  const sim = await simulated(Fogged, { seed, fps: 30 });
  const { room } = sim;
  const { combat, log } = told(room.plugins.combat);
  const teams = {};
  for (const team of sharedBy === "team" ? ["red", "blue"] : [])
    teams[team] = new Reference(team, combat, options, teams);
  const references = new Map(
    [...OWNERS, "spectator"].map((id) => [id, new Reference(id, combat, options, teams)]),
  );
  const look = () =>
    [...Object.values(teams), ...references.values()].forEach((reference) => reference.look());
  const attacks = Object.keys(ATTACKS);
  const spawn = (id, instance?) => {
    const i = IDS.indexOf(id);
    combat.spawn(
      { id, hp: 60, ...place(), team: i % 2 ? "blue" : "red", owner: OWNERS[i] ?? "", attacks },
      instance,
    );
    if (random() < 0.3) combat.applyStatus({ target: id, status: "stealth" });
  };
  for (const id of IDS) spawn(id);

  const aimAudit = new AimAudit(combat, options, seen);
  const choosePoint = () => {
    aimAudit.chosenPoints.push(place());
    return aimAudit.chosenPoints.at(-1);
  };
  const aim = () => (random() < 2 / 3 ? { target: pick(IDS) } : { point: choosePoint() });
  // A unit that is aimed at often hides, so that swings and orders under way lose their targets.
  combat.on("swing", ({ target }) => {
    if (target && random() < 0.3) combat.applyStatus({ target, status: "stealth" });
  });
  room.onMessage("passOn", (_client, { command, unit, ...order }) => {
    if (command === "attack") combat.attack({ unit, ...order });
    else combat[command](unit, { target: order.target });
  });
  /** What a modified client sends: a message with any `at`, or an input that the room passes on without one. */
  const cheat = (connection, unit) => {
    const command = pick(["attack", "attack", "aim", "aim", "aim", "aim", "release"]);
    const attack = command === "attack" && { attack: pick(HELD_ATTACKS), repeat: random() < 0.3 };
    const { statuses } = options;
    const isJustHidden = (id) => {
      const hiddenMs =
        combat.now + statuses.stealth.durationMs - combat.unit(id)?.statuses?.get("stealth")?.until;
      return hiddenMs < 450;
    };
    const known = [...(connection.state.combat.units?.keys() ?? [])].filter((id) => id !== unit);
    const order = {
      unit,
      target: pick(pick([IDS, known, IDS.filter(isJustHidden)])) ?? pick(IDS),
      ...attack,
    };
    const at = pick([0, 1e15, -5, combat.now - random() * 400]);
    if (random() < 0.3) connection.send("passOn", { command, ...order });
    else connection.send(`combat:${command}`, { ...order, at });
  };
  const swapInstances = (a, b) => {
    if (!b || a === b) return;
    const ids = [a.id, b.id];
    for (const id of ids) combat.remove(id);
    spawn(ids[0], b);
    spawn(ids[1], a);
  };
  const meddleWithView = (client, unit) =>
    client?.view &&
    pick([
      () => client.view.clear(),
      () => client.view.has(unit) && client.view.remove(unit),
      () => (client.view = new StateView(true)),
    ])();
  const meddle = (unit, { id } = unit) =>
    pick([
      () => combat.remove(id),
      () => (combat.remove(id), spawn(id, pick([unit, undefined]))),
      () => combat.teleport(id, place()),
      () => combat.teleport(id, place()),
      () => combat.applyStatus({ target: id, status: "stealth" }),
      () => combat.applyStatus({ target: id, status: pick(["stealth", "ward"]) }),
      () => (unit.team = pick(["red", "blue", ""])),
      () => (unit.owner = pick(["", ...OWNERS])),
      () => (unit.resist = new MapSchema({ fire: pick([0.25, 0.5]) })),
      () =>
        combat.fire({
          attack: pick(["pistol", "flames", "bomb"]),
          source: pick([id, undefined]),
          from: place(),
          point: place(),
        }),
      () => combat.announce({ name: "mana", data: [id, --unit.mana], unit: id }),
      () => combat.release(id),
      () => Object.assign(unit, place()),
      () => combat.push({ unit: id, angle: random() * 7, distance: 12, durationMs: 200 }),
      () => swapInstances(unit, combat.unit(pick(IDS))),
      () => hasOwnViews && meddleWithView(pick([...room.clients]), unit),
      () => combat.aim(id, aim()),
    ])();
  const audits = [aimAudit];
  let isWild = true;
  const step = (dtMs) => {
    for (const [i, id] of isWild ? IDS.entries() : []) {
      const unit = combat.unit(id);
      const roll = random();
      if (!unit) {
        if (roll < 0.2) spawn(id);
      } else if (!unit.alive) {
        if (roll < 0.1) combat.revive(id, place());
      } else if (roll < 0.05) {
        look();
        meddle(unit);
        look();
      } else if (roll < 0.25) {
        // The server may look before it checks an order.
        look();
        const order = { unit: id, attack: pick(unit.owner ? HELD_ATTACKS : attacks), ...aim() };
        // Until its owner has joined, a unit is no client's, and fog does not limit its aim.
        if (!unit.owner || combat.metrics(unit.owner)) combat.attack(order);
      } else {
        unit.x += (Math.cos(combat.now / 500 + i) * dtMs) / 150;
        unit.y += (Math.sin(combat.now / 410 + 2 * i) * dtMs) / 300;
      }
    }
    combat.step(dtMs);
    look();
    for (const { failure } of audits) if (failure) throw failure;
  };
  room.setFixedTimestep(({ dtMs }) => step(dtMs), 30);

  const cameras = [];
  const players = new Map();
  const play = (connection) => {
    const { sessionId } = connection;
    const camera = film(new CombatView(connection, { predict: true }));
    cameras.push(camera);
    requestAnimationFrame(function frame(now) {
      requestAnimationFrame(frame);
      const { units } = camera.shoot(now);
      const unit = pick(Object.values(units).filter(({ owner }) => owner === sessionId));
      if (unit && isWild && random() < 0.15)
        void camera.view.attack({ unit: unit.id, attack: pick(attacks), ...aim() });
      if (unit && isWild && sessionId !== "cat" && connection.connection.isOpen && random() < 0.7)
        cheat(connection, unit.id);
    });
    return camera.view;
  };
  const join = async (sessionId) => {
    const audit = new Audit(references.get(sessionId), log, seen);
    audits.push(audit);
    clientAudits.set(sessionId, audit);
    aimAudit.references.set(sessionId, references.get(sessionId));
    const client = await sim.join({ sessionId, link, view: sessionId !== "plain" && play });
    if (client.view) return players.set(sessionId, client);
    client.room.onMessage("combat:events", () => {});
    client.room.send("combat:subscribe", {});
  };
  const dropFor = async (sessionId, ms) => {
    const player = players.get(sessionId);
    player.drop(ms);
    await sim.until(() => !player.room.reconnection.isReconnecting);
  };

  await Promise.all(["ann", "bob", "cat", "plain", "spectator"].map(join));
  await sim.run(1000);
  await join("late");
  await sim.run(500);
  await dropFor("ann", 700);
  await sim.run(500);
  await dropFor("bob", pick([0, 20, 300]));
  await sim.run(1000);
  isWild = false;
  await sim.run(1000);

  for (const { failure } of audits) if (failure) throw failure;
  for (const { frames } of cameras) checkFrames(frames);
  for (const [sessionId, { view }] of players)
    assert.ok(view.time > combat.now - 500, `${sessionId} keeps up`);
}
