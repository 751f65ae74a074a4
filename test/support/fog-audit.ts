import assert from "node:assert/strict";
import { Room as SdkRoom } from "@colyseus/sdk";
import { Protocol } from "@colyseus/core";
import { Unpacker } from "../../src/protocol/packing/unpack.ts";
import { projectilePosition } from "colyseus-combat";

export const GRACE_MS = 250;
/** A client keeps a team's sight until the server next looks. */
const LOOK_MS = 100;
/** No position or path that is sent lies further beyond sight than this share of it. */
const MOST_BEYOND = 0.1;
const UNIT_IDS = /unit-\d/g;
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const endOf = ({ x, y, angle, distance }) => ({
  x: x + Math.cos(angle) * distance,
  y: y + Math.sin(angle) * distance,
});
const summary = ({ id, hp, maxHp, alive, team, owner, mana, statuses, resist }) =>
  `${[id, hp, maxHp, alive, team, owner, mana, resist?.get("fire"), ...[...(statuses?.keys() ?? [])].sort()]}`;

/** What one client may see, worked out from the rules alone, by trying every pair of units. */
export class Reference {
  /** By id, when each unit was last seen. */
  seenAt = new Map();
  /** The units that have been seen since they were last placed. */
  seenInPlace = new Set();
  now = new Set();
  eyes = [];
  teams = [];
  /** By team, when it last had a unit in it. */
  inTeamAt = new Map();
  /** Where its eyes have lately been. */
  trail = [];
  /** Each unit that it has seen, with where. */
  sightings = [];
  /** By id, when each unit was last out of sight, or not well within it. */
  unseenAt = new Map();
  /** By id, when it last saw through each unit. */
  ownedAt = new Map();
  /** The team that each swing began on, and those that its own units have been on. */
  teamOfSwing = new Map();
  ownTeams = new Set();

  /** `teamReferences` has, by team, what that has seen. They are made with the team as their `sessionId`. */
  constructor(sessionId, combat, { vision, raycast }, teamReferences = {}) {
    Object.assign(this, { sessionId, combat, vision, raycast, teamReferences });
    this.seesAll = vision.seesAll({ sessionId });
    combat.on("swing", ({ id, unit }) => this.teamOfSwing.set(id, combat.unit(unit)?.team));
    combat.on("*", ({ type, unit }) => {
      if (type !== "spawn" && type !== "revive" && type !== "teleport") return;
      this.seenInPlace.delete(unit);
      this.unseenAt.set(unit, combat.now);
    });
  }

  lookIfChanged() {
    if (this.combat.state.seq !== this.lookedAtSeq || this.combat.now !== this.lookedAt) this.look();
  }

  look() {
    const { combat, vision, sessionId } = this;
    const { now } = combat;
    this.lookedAt = now;
    this.lookedAtSeq = combat.state.seq;
    const units = [...combat.state.units.values()];
    const owned = units.filter(({ owner }) => owner === sessionId);
    for (const { team } of owned) if (team) this.ownTeams.add(team);
    const teams = vision.sharedBy === "team" ? owned.map(({ team }) => team).filter(Boolean) : [];
    if (this.teamReferences[sessionId] === this) teams.push(sessionId);
    for (const team of teams) {
      if (!this.teams.includes(team)) this.#join(this.teamReferences[team]);
      this.inTeamAt.set(team, now);
    }
    this.teams = teams;
    // One that loses a team, or its last unit without one, also moves to a sight that others have had for longer.
    const side = `${[...new Set(vision.sharedBy === "team" ? owned.map(({ team }) => `${team}.`) : [])].sort()}`;
    if (side !== this.side) this.joinedTeamAt = now;
    this.side = side;

    const sees = (eye, unit) =>
      distance(eye, unit) - unit.radius <= vision.radius &&
      !this.raycast(eye, unit) &&
      vision.canSee(eye, unit);
    const seenBy = (eyes) =>
      units.filter((unit) => this.seesAll || eyes.includes(unit) || eyes.some((eye) => sees(eye, unit)));
    this.eyes = units.filter((unit) => owned.includes(unit) || teams.includes(unit.team));
    const lateEyes = units.filter(
      (unit) => owned.includes(unit) || now - this.inTeamAt.get(unit.team) <= LOOK_MS,
    );
    for (const { id } of lateEyes) this.ownedAt.set(id, now);
    const seen = seenBy(this.eyes);
    this.now = new Set(seen.map(({ id }) => id));
    for (const unit of units)
      if (!this.now.has(unit.id) || !this.mustSee(unit)) this.unseenAt.set(unit.id, now);
    for (const { id, x, y } of lateEyes.length > this.eyes.length ? seenBy(lateEyes) : seen) {
      this.sightings.push({ id, x, y });
      this.seenAt.set(id, now);
      this.seenInPlace.add(id);
    }
    this.trail = this.trail.filter(({ at }) => at >= now - GRACE_MS);
    this.trail.push(...lateEyes.map(({ x, y }) => ({ x, y, at: now })));
  }

  #join(team) {
    for (const [id, at] of team.seenAt) this.seenAt.set(id, Math.max(at, this.seenAt.get(id) ?? at));
    for (const id of team.seenInPlace) this.seenInPlace.add(id);
  }

  /** One that joins a team is told of the projectiles and zones that the team has seen, wherever they are by now. */
  get isNewToTeam() {
    return this.combat.now - this.joinedTeamAt <= LOOK_MS;
  }

  /** A client takes over what its team has seen. */
  hasSeenAt(id, point) {
    return [this, ...[...this.inTeamAt.keys()].map((team) => this.teamReferences[team])].some(
      ({ sightings }) => sightings.some((sighting) => sighting.id === id && distance(sighting, point) < 1e-3),
    );
  }

  mayName(id) {
    return this.seesAll || this.combat.now - (this.seenAt.get(id) ?? -Infinity) <= GRACE_MS;
  }

  mayPlace(point, slack) {
    return this.seesAll || this.trail.some((eye) => distance(eye, point) <= this.vision.radius + slack);
  }

  /** Whether a position may be sent. Its eyes are the units that it sees through, so they pass. */
  mayTell(point, radius = 0.5) {
    return this.mayPlace(point, radius + this.vision.radius * MOST_BEYOND);
  }

  /** As `mayTell`, by where its eyes are at this very moment. */
  mayTellNow(unit) {
    const reach = this.vision.radius * (1 + MOST_BEYOND) + unit.radius;
    return this.seesAll || this.eyes.some((eye) => distance(eye, unit) <= reach);
  }

  /** Whether it has lately seen through the unit. */
  isOwn(id) {
    return this.seesAll || this.combat.now - (this.ownedAt.get(id) ?? -Infinity) <= GRACE_MS;
  }

  /** Whether it has been on the side of a swing's unit. */
  hasSided(unit, swing) {
    return this.seesAll || this.ownedAt.has(unit) || this.ownTeams.has(this.teamOfSwing.get(swing));
  }

  /** Whether the unit has been in sight at every look of late. */
  mustHaveSeen(id) {
    return this.combat.now - (this.unseenAt.get(id) ?? -Infinity) > GRACE_MS;
  }

  mustSee(point) {
    return this.eyes.some(
      (eye) => distance(eye, point) < this.vision.radius - 0.01 && !this.raycast(eye, point),
    );
  }
}

/** Decodes every byte of one connection as it is sent, and holds it to the reference and to the server's log. */
export class Audit {
  /** The first thing that was wrong. Throwing it from within the server would be hidden there. */
  failure;
  /** What the stream has told: units' HP, flights and zones, by id. */
  #hp;
  #flights = new Map();
  #zones = new Set();
  /** The server's projectiles and zones, as of that many events of its log. */
  #underWay = new Map();
  #read = 0;
  #unpacker = new Unpacker();
  #mirror = Object.assign(new SdkRoom("mirror"), { connection: { send() {} } });

  constructor(reference, log, seen) {
    Object.assign(this, { reference, log, seen, combat: reference.combat });
    this.#mirror.onMessage("combat:events", (batch) => (this.batch = batch));
  }

  /** The client keeps its state through a reconnection, and its stream starts afresh. */
  reconnect() {
    this.#hp = undefined;
    this.#unpacker = new Unpacker();
  }

  tap = (bytes) => {
    if (this.failure) return;
    try {
      this.reference.lookIfChanged();
      this.batch = undefined;
      this.#mirror.onMessageCallback({ data: Uint8Array.from(bytes) });
      if (this.batch) this.#checkBatch(this.batch);
      this.#checkNames(Buffer.from(bytes).toString("latin1"), `a message of type ${bytes[0]}`);
      if (bytes[0] === Protocol.ROOM_STATE || bytes[0] === Protocol.ROOM_STATE_PATCH)
        this.#checkState(bytes[0] === Protocol.ROOM_STATE_PATCH);
    } catch (error) {
      const where = `${this.reference.sessionId} at ${this.combat.now}`;
      this.failure = new Error(`${where}: ${error.message}`, { cause: error });
    }
  };

  #checkNames(text, where) {
    for (const [id] of text.matchAll(UNIT_IDS))
      assert.ok(this.reference.mayName(id), `leak: ${id} is named in ${where}`);
  }

  #checkState(isPatch) {
    const { reference, combat } = this;
    const units = this.#mirror.state.combat.units ?? new Map();
    for (const [id, unit] of units) {
      assert.ok(reference.mayName(id) && reference.seenInPlace.has(id), `leak: ${id} is in the state`);
      const truth = combat.unit(id);
      assert.equal(summary(unit), truth && summary(truth), `wrong: ${summary(unit)} in the state`);
      assert.ok(distance(unit, truth) < 1e-3, `wrong: the position of ${id}`);
      assert.ok(reference.mayTellNow(unit), `leak: ${id} is far beyond sight in the state`);
    }
    if (!isPatch) return;
    for (const id of reference.now) assert.ok(units.has(id), `missing: ${id} in the state`);
    if (!this.#hp) return;
    const told = (entries) => JSON.stringify([...entries].sort());
    assert.equal(
      told(this.#hp),
      told([...units].map(([id, { hp }]) => [id, hp])),
      "wrong: the stream's units",
    );
    for (const event of this.log.slice(this.#read)) {
      if (event.type === "launch" || event.type === "zone") this.#underWay.set(event.id, event);
      if (event.type === "land" || event.type === "zoneEnd")
        this.#underWay.delete(event.projectile ?? event.zone);
    }
    this.#read = this.log.length;
    for (const event of this.#underWay.values()) {
      const isSecret = event.hidden && !this.#hasActed(event.id);
      if (
        event.type === "zone" &&
        !isSecret &&
        (event.follows ? units.has(event.follows) : reference.mustSee(event))
      )
        assert.ok(this.#zones.has(event.id), "missing: a zone");
      if (event.type !== "launch" || event.target) continue;
      const isFlying = combat.now < (event.startAt ?? event.at) + (1000 * event.distance) / event.speed - 1;
      // A lob that has no more than 0.01 left to fly in sight is not told of.
      const aheadMs = event.motion === "lob" ? (1000 * 0.01) / event.speed : 0;
      const isSeenAt = (time) => reference.mustSee(projectilePosition(event, time));
      if (isFlying && isSeenAt(combat.now) && isSeenAt(combat.now + aheadMs))
        assert.ok(this.#flights.has(event.id), "missing: a projectile");
    }
  }

  #hasActed(id) {
    return this.log.some(({ type, zone }) => zone === id && type !== "zoneEnd");
  }

  #checkBatch(batch) {
    const { from, to, sightings = [], snapshot } = batch;
    const events = Array.isArray(batch.events) ? batch.events : this.#unpacker.read(batch);
    this.#checkNames(JSON.stringify({ ...batch, events }), "a batch");
    // The sort is stable, so a sighting follows the event with its `seq`.
    const items = [...events, ...sightings].sort((a, b) => a.seq - b.seq);
    if (this.#hp) {
      const gone = items.filter(({ type }) => type === "leave" || type === "remove").map(({ unit }) => unit);
      // Each of these is left out if it starts out of sight.
      const mayBeLeftOut = (type, id) =>
        type === "launch" || (type === "push" && !this.reference.mustHaveSeen(id));
      for (const { type, seq, unit, target } of this.log.slice(from - 1, to)) {
        const subject = unit ?? target;
        if (this.#hp.has(subject) && !gone.includes(subject) && !mayBeLeftOut(type, subject))
          assert.ok(
            events.some((event) => event.seq === seq),
            `missing: a ${type} of ${subject}`,
          );
      }
      for (const item of items) this.#follow(item, sightings.includes(item));
    }
    if (!snapshot) return;
    for (const unit of snapshot.units)
      assert.ok(this.reference.mayTell(unit), `leak: ${unit.id} is far beyond sight in a snapshot`);
    this.#hp = new Map(snapshot.units.map(({ id, hp }) => [id, hp]));
    this.#flights = new Map(snapshot.projectiles.map((flight) => [flight.id, flight]));
    this.#zones = new Set(snapshot.zones?.map(({ id }) => id));
  }

  #follow(item, isSighting) {
    const { reference, seen } = this;
    const { type, unit, id } = item;
    const count = (name) => (seen[name] = (seen[name] ?? 0) + 1);
    count(isSighting ? `sighting: ${type}` : type);
    if (!isSighting) {
      const truth = this.log[item.seq - 1];
      for (const [field, value] of Object.entries(item)) {
        const isBlank = value === "" || (field === "swing" && value === 0) || field === "assists";
        const isCutShort =
          type === "push" && ["distance", "durationMs"].includes(field) && value < truth[field];
        if (isCutShort) count("push cut short");
        else if (!isBlank)
          assert.equal(JSON.stringify(value), JSON.stringify(truth[field]), `wrong: ${type}.${field}`);
      }
      for (const field of ["source", "target", "killer"])
        if (this.#hp.has(truth[field])) assert.equal(item[field], truth[field], `missing: ${type}.${field}`);
      if (truth.source && !item.source) {
        count("from the fog");
        assert.ok(!item.swing && !item.claimant && !item.team, `leak: a ${type} describes its source`);
      }
      if (!item.killer)
        assert.ok(!item.killerOwner && !item.killerTeam, "leak: a death describes its killer");
    }

    this.#checkPlaces(item, count);

    if (type === "enter" || type === "spawn") assert.ok(!this.#hp.has(unit.id ?? unit), `twice: ${type}`);
    if (type === "enter") this.#hp.set(unit.id, unit.hp);
    else if (type === "leave" || type === "remove") assert.ok(this.#hp.delete(unit), `twice: ${type}`);
    else if (item.hp !== undefined) this.#hp.set(unit ?? item.target, item.hp);

    if (type === "spawn" || type === "teleport" || type === "revive")
      assert.ok(reference.mayPlace(item, 1) || this.#wasOwn(unit), `leak: a ${type} in the fog`);
    if (type === "launch") {
      assert.ok(!this.#flights.has(id), "twice: launch");
      if (!item.source && !item.jump && !reference.isNewToTeam)
        assert.ok(reference.mayPlace(item, 0.01), `leak: a launch in the fog: ${JSON.stringify(item)}`);
      this.#flights.set(id, item);
    } else if (type === "land") {
      const flight = this.#flights.get(item.projectile);
      assert.ok(this.#flights.delete(item.projectile), "twice: land");
      if (!isSighting && !flight.target && item.reason !== "hit")
        assert.ok(reference.mayPlace(item, 0.1), "leak: a land in the fog");
    } else if (type === "zone") {
      assert.ok(
        item.follows || reference.isNewToTeam || reference.mayPlace(item, item.radius + 0.01),
        "leak: a zone in the fog",
      );
      const cast = item.hidden && this.log.find((event) => event.id === id);
      if (cast && !reference.hasSided(cast.source, cast.swing))
        assert.ok(this.#hasActed(id) || reference.isNewToTeam, "leak: a hidden zone that has not acted");
      this.#zones.add(id);
    } else if (type === "zoneEnd") {
      assert.ok(this.#zones.delete(item.zone), "twice: zoneEnd");
    }
  }

  /** The positions and paths of other sides' units, and of what they aim at, stay within a tenth of sight. */
  #checkPlaces(item, count) {
    const { reference } = this;
    const { type, unit, source, target, motion, point } = item;
    const check = (what, ...points) =>
      assert.ok(
        points.every((point) => reference.mayTell(point)),
        `leak: ${what} beyond sight: ${JSON.stringify(item)}`,
      );
    if (type === "enter") check("an entry", unit);
    if (reference.isNewToTeam || reference.isOwn(type === "push" ? unit : (unit ?? source))) return;
    if (point) check("a point", point);
    if (point && item.attack === "trap")
      assert.ok(
        reference.hasSided(unit ?? source, item.swing ?? item.id),
        "leak: the point of a hidden zone",
      );
    if (type === "push") check("a push", item, endOf(item));
    if (type === "zone" && item.follows && !reference.isOwn(item.follows)) check("an aura", item);
    if (type !== "launch") return;
    check("a launch", item);
    if (motion === "lob" || (motion === "instant" && !target)) check("the end of a shot", endOf(item));
    if (motion === "instant" && !source) count("ray from the fog");
  }

  /** A unit that was put somewhere and removed in one step was never there to be looked at. */
  #wasOwn(id) {
    return this.reference.mayName(id) && !this.combat.unit(id);
  }
}

/** The view's guarantees, for what is in sight. */
export function checkFrames(frames) {
  const shown = new Set();
  const impacts = [];
  const pendings = new Map();
  for (const [i, { time, events, units }] of frames.entries()) {
    const before = frames[i - 1];
    if (!before || events.some(({ type }) => type === "reset")) {
      impacts.push(...events.filter(({ type }) => type === "impact"));
      continue;
    }
    assert.ok(time >= before.time, "time never goes back");
    const present = new Set(Object.keys(before.units));
    const changed = new Set();
    for (const event of events) {
      const { type, seq, unit, target } = event;
      assert.ok(!seq || !shown.has(seq), "each event is shown once");
      shown.add(seq);
      if (type === "enter" || type === "spawn") {
        assert.ok(!present.has(unit), "a unit comes once");
        present.add(unit);
      }
      if (type === "leave" || type === "remove") assert.ok(present.delete(unit), "a unit goes once");
      if (["enter", "spawn", "revive", "death", "maxHp"].includes(type)) changed.add(unit);
      if (type === "impact") impacts.push(event);
      if (type === "pending") pendings.set(seq, event);
      if (type === "death")
        assert.ok(
          events.some((hit) => hit.target === unit && hit.hp === 0),
          "a death is in its blow's frame",
        );
      if (type !== "damage" && type !== "heal") continue;
      changed.add(target);
      assert.ok(present.has(target), "what happened to a unit is shown before it leaves");
      assert.ok(time >= event.impactAt || event.lifesteal, "never before its impactAt");
      if (type === "heal" || (event.swing ?? event.projectile) === undefined) continue;
      // The attacker may have come into sight, or left it, while the hit was pending.
      const blow = pendings.get(event.settles) ?? event;
      const isItsImpact = ({ swing, projectile }) =>
        blow.projectile ? projectile === blow.projectile : (swing ?? 0) === blow.swing;
      assert.ok(impacts.some(isItsImpact), `no HP drop before its blow: ${JSON.stringify(event)}`);
    }
    assert.equal(`${Object.keys(units).sort()}`, `${[...present].sort()}`, "no unit comes or goes silently");
    for (const { id, hp, alive } of Object.values(units)) {
      assert.equal(hp > 0, alive, "HP is 0 only when dead");
      if (!changed.has(id)) assert.equal(hp, before.units[id].hp, "HP changes only with an event");
    }
  }
}
