import assert from "node:assert/strict";

/** What the events alone say of a fight. It throws on one that breaks a promise of the stream. */
export class EventModel {
  #definitions = [];
  #counts;
  #maxBackdateMs;
  #last = { seq: 0, at: 0 };
  #lastId = 0;
  #units = new Map();
  #swings = new Map();
  #shots = new Map();
  #zones = new Map();
  #bearerLostAt = new Map();
  /** The projectiles that have landed, and whose continuation has yet to be launched. */
  #redirected = new Map();
  #placedAt = new Map();
  #stunEndedAt = new Map();

  /** It adds the number of events of each kind to `counts`. */
  constructor(attacks, counts, maxBackdateMs = 0) {
    this.#maxBackdateMs = maxBackdateMs;
    this.#counts = counts;
    for (const [name, attack] of Object.entries(attacks)) this.define(name, attack, 0);
  }

  /** The definition holds for the swings whose `seq` is above `after`. */
  define(name, attack, after) {
    this.#definitions.push({ name, attack, after });
  }

  hear(event, now) {
    assert.equal(event.seq, this.#last.seq + 1, "seq counts up");
    assert.ok(
      Number.isInteger(event.at) && event.at >= this.#last.at && event.at === now,
      "at never goes back",
    );
    this.#last = event;
    this.#count(event.flushed ? "flushed" : event.type);
    this.#followUnit(event);
    this.#followAttack(event);
    this.#followPast(event);
  }

  #count(kind) {
    this.#counts[kind] = (this.#counts[kind] ?? 0) + 1;
  }

  /** How far back a swing may start, and what a hit in the past may reach. */
  #followPast(event) {
    const { type, at, startAt, impactAt, unit, target, status, stacks, until, swing, projectile, lifesteal } =
      event;
    if (["spawn", "revive", "teleport"].includes(type)) this.#placedAt.set(unit, at);
    if (type === "status" && status === "stun" && stacks === 0) this.#stunEndedAt.set(unit, until);
    if (type === "damage" || (type === "heal" && !lifesteal)) {
      if ((swing ?? projectile) !== undefined)
        assert.ok(impactAt >= this.#placedAt.get(target), "no hit reaches across a placement");
    }
    if (startAt === undefined) return;
    this.#count(`backdated ${type}`);
    assert.ok(startAt < at && startAt >= at - this.#maxBackdateMs, "a start is at most maxBackdateMs ago");
    if (type !== "swing") return;
    assert.ok(startAt >= this.#placedAt.get(unit), "a swing starts after its unit was placed");
    if (!this.#definitionOf(event).whileStunned)
      assert.ok(startAt >= (this.#stunEndedAt.get(unit) ?? 0), "a swing starts after a stun");
  }

  #followUnit(event) {
    const unit = this.#units.get(event.unit ?? event.target);
    switch (event.type) {
      case "spawn":
        assert.equal(unit, undefined);
        return this.#units.set(event.unit, {
          hp: event.hp,
          maxHp: event.maxHp,
          alive: true,
          statuses: new Map(),
        });
      case "remove":
        return assert.ok(this.#units.delete(event.unit));
      case "revive":
        assert.ok(!unit.alive);
        return Object.assign(unit, { hp: event.hp, alive: true });
      case "maxHp":
        return (unit.maxHp = event.maxHp);
      case "damage":
      case "heal":
        assert.ok(unit.hp > 0, "only the living are hit");
        if (event.type === "heal" && (event.status ?? event.zone) !== undefined)
          assert.ok(event.amount > 0, "a tick that heals nothing raises no event");
        unit.hp += event.type === "heal" ? event.amount : -event.amount;
        assert.equal(unit.hp, event.hp, "HP is its start plus the events");
        return assert.ok(Number.isInteger(unit.hp) && unit.hp >= 0 && unit.hp <= unit.maxHp);
      case "status":
        return event.stacks > 0
          ? unit.statuses.set(event.status, event.stacks)
          : assert.ok(unit.statuses.delete(event.status));
      case "swing":
        return this.#checkMaySwing(unit, this.#definitionOf(event));
      case "death":
        assert.ok(
          unit.alive && unit.hp === 0 && unit.statuses.size === 0,
          "a unit dies once, at 0 HP, with no statuses",
        );
        return (unit.alive = false);
    }
  }

  #definitionOf({ attack, seq }) {
    return this.#definitions.findLast(({ name, after }) => name === attack && after < seq).attack;
  }

  #checkMaySwing({ alive, statuses }, { whileStunned, tags }) {
    assert.ok(alive && (whileStunned || !statuses.has("stun")), "the dead and the stunned do not swing");
    assert.ok(!(statuses.has("hushed") && tags?.includes("spell")), "a blocked attack does not start");
  }

  #followAttack(event) {
    const swing = this.#swings.get(event.swing);
    if (["swing", "launch", "zone"].includes(event.type)) {
      assert.ok(event.id > this.#lastId, "ids are never reused");
      this.#lastId = event.id;
    }
    switch (event.type) {
      case "swing": {
        const attack = this.#definitionOf(event);
        return this.#swings.set(event.id, { ...event, attack, outcomes: event.hitAt.map(() => []) });
      }
      case "release":
        assert.ok(swing.charge && !swing.isReleased && swing.cancelledAt === undefined, "one release");
        return Object.assign(swing, { hitAt: event.hitAt, isReleased: true });
      case "aim":
        return swing && (swing.isTurned = true);
      case "cancel":
        assert.equal(swing.cancelledAt, undefined, "a swing is cancelled once");
        return (swing.cancelledAt = event.startAt ?? event.at);
      case "launch":
        return this.#followLaunch(event, swing);
      case "land": {
        const { outcomes, instantAt = event.at } = this.#shots.get(event.projectile);
        if (event.reason === "redirected") this.#redirected.set(event.projectile, outcomes);
        else assert.ok(outcomes > 0, "a land follows a hit or a miss");
        assert.equal(instantAt, event.at, "an instant shot lands in its ms");
        return this.#shots.delete(event.projectile);
      }
      case "zone":
        return this.#zones.set(event.id, event);
      case "zoneEnd":
        if (event.reason === "expired")
          assert.equal(event.at, Math.max(this.#zones.get(event.zone).until, this.#zones.get(event.zone).at));
        if (event.reason === "spent") this.#count("spent zone");
        if (event.reason === "target-lost") this.#bearerLostAt.set(event.zone, event.at);
        return assert.ok(this.#zones.delete(event.zone), "a zone ends once");
      case "damage":
      case "heal":
      case "hit":
      case "miss":
        if (event.reason === "parried") this.#count("parried");
        if (event.zone !== undefined && event.reason === "limit") return this.#count("refused zone");
        // A tick strikes everyone at once, even if it kills the unit that its aura is on.
        if (event.zone !== undefined)
          assert.ok(
            this.#zones.has(event.zone) || this.#bearerLostAt.get(event.zone) === event.at,
            "a zone acts until it ends",
          );
        else if (event.projectile !== undefined) this.#shots.get(event.projectile).outcomes++;
        else if (swing && !event.lifesteal)
          swing.outcomes[event.hit].push({ ...event, victim: this.#units.get(event.target) ?? event.target });
    }
  }

  #followLaunch(event, swing) {
    this.#shots.set(event.id, { outcomes: 0, instantAt: event.motion === "instant" ? event.at : undefined });
    if (event.motion === "instant") this.#count("instant launch");
    if (event.jump) return this.#count("jump");
    if (event.continues) {
      this.#shots.get(event.id).outcomes = this.#redirected.get(event.continues);
      assert.ok(this.#redirected.delete(event.continues), "a continuation follows a redirected land");
      return this.#count("continuation");
    }
    if (event.swing === 0) return this.#count("fired");
    assert.equal(swing.beam, undefined, "a beam launches nothing but its jumps");
    // A very fast burst has several hit frames in one ms.
    const { count = 1 } = swing.attack.projectile;
    // A burst that its player turns is launched as of the time that the player was drawing.
    const { startAt = event.at } = event;
    const isOpen = (at, hit) =>
      (swing.isTurned ? at >= startAt : at === startAt) && swing.outcomes[hit].length < count;
    swing.outcomes[swing.hitAt.findIndex(isOpen)].push(event);
  }

  checkState({ seq, units, projectiles, zones }) {
    assert.equal(seq, this.#last.seq);
    const actual = [...units].map(([id, { hp, maxHp, alive, statuses }]) => [
      id,
      {
        hp,
        maxHp,
        alive,
        statuses: new Map([...(statuses ?? [])].map(([name, { stacks }]) => [name, stacks])),
      },
    ]);
    assert.deepEqual(new Map(actual), this.#units);
    assert.deepEqual(new Set([...projectiles.values()].map(({ id }) => id)), new Set(this.#shots.keys()));
    assert.deepEqual(new Set([...(zones?.values() ?? [])].map(({ id }) => id)), new Set(this.#zones.keys()));
  }

  /** Nothing ends silently, and nothing twice. */
  checkAllEnded() {
    assert.equal(this.#shots.size, 0, "every projectile lands");
    assert.equal(this.#redirected.size, 0, "every redirected projectile goes on");
    assert.equal(this.#zones.size, 0, "every zone ends");
    for (const { attack, beam, hitAt, outcomes, cancelledAt = Infinity } of this.#swings.values()) {
      const { kind, arcDegrees, projectile } = attack;
      const struck = outcomes
        .flat()
        .filter(({ type, target }) => target && ["damage", "heal", "hit"].includes(type));
      if (attack.oncePerUnit)
        // A unit that has taken over an id is another unit.
        assert.equal(new Set(struck.map(({ victim }) => victim)).size, struck.length, "once for each unit");
      outcomes.forEach((events, hit) => {
        if (hitAt[hit] > cancelledAt)
          return assert.equal(events.length, 0, "a cancelled hit frame has no outcome");
        assert.ok(events.length > 0, "a hit frame has an outcome");
        if (beam !== undefined) return;
        if (kind === "ranged")
          return assert.equal(events.length, events[0].type === "miss" ? 1 : (projectile.count ?? 1));
        assert.equal(
          events.length,
          arcDegrees ? new Set(events.map(({ target }) => target)).size : 1,
          "one for each unit struck",
        );
      });
    }
  }
}
