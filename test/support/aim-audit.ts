import assert from "node:assert/strict";
import { GRACE_MS } from "./fog-audit.ts";

const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Holds the server's log to what each client may aim at. A client is told the direction of every swing and shot of its
 * units, so none of them may point at a unit that the client cannot see.
 */
export class AimAudit {
  /** The first thing that was wrong. Throwing it from within a handler would be hidden there. */
  failure;
  /** By session id, what each client that has joined may see. */
  references = new Map();
  /** The points that the fight has given in orders. Any other point is one that the server chose. */
  chosenPoints = [];
  /** By id, the swings of clients' units, each with its owner and its latest aim. */
  #swings = new Map();

  constructor(combat, { attacks, maxBackdateMs }, seen) {
    Object.assign(this, { combat, attacks, maxBackdateMs, seen });
    combat.on("*", (event) => {
      try {
        this.#check(event);
      } catch (error) {
        this.failure ??= new Error(`${error.message}: ${JSON.stringify(event)}`, { cause: error });
      }
    });
  }

  #check(event) {
    const { type, id, unit, source, target, at } = event;
    // A swing does not follow the unit that takes over its target's id.
    if (type === "remove")
      for (const swing of this.#swings.values()) if (swing.target === unit) swing.target = undefined;
    const owner = this.combat.unit(unit ?? source ?? "")?.owner;
    const reference = this.references.get(owner);
    if (type === "swing" && reference) this.#swings.set(id, { owner, attack: this.attacks[event.attack] });
    const swing = this.#swings.get(type === "swing" ? id : event.swing);
    if (!reference || (swing && swing.owner !== owner)) return;
    const saw = (id, time) => time - (reference.seenAt.get(id) ?? -Infinity) <= GRACE_MS;

    if (type === "swing" || type === "aim") {
      const time = type === "swing" ? (event.startAt ?? at) : at - this.maxBackdateMs;
      if (target) assert.ok(saw(target, time), "leak: an aim at a hidden unit");
      if (target && !this.combat.sees(owner, target)) this.#count("aim dated back to a lost unit");
      if (swing?.target && event.point) this.#checkTurn(reference, swing.target, event.point);
      if (swing) Object.assign(swing, { target, point: event.point });
    }
    if (!swing) return;

    const time = event.startAt ?? Math.min(event.impactAt ?? at, at);
    if (event.jump) return assert.ok(saw(target, time), "leak: a chain jumps to a hidden unit");
    if (isAimedStrike(event, swing.attack) && swing.target)
      assert.ok(saw(swing.target, time), "leak: a swing follows a hidden unit");
    const isExact =
      type === "launch" &&
      !event.continues &&
      !swing.attack.projectile.inaccuracyDegrees &&
      !swing.attack.projectile.count;
    if (isExact && swing.point && distance(event, swing.point) > 1)
      assert.ok(
        Math.cos(event.angle - bearing(event, swing.point)) > 1 - 1e-6,
        "leak: a shot leaves its aim",
      );
  }

  #checkTurn(reference, target, point) {
    if (this.chosenPoints.some((chosen) => distance(chosen, point) < 1e-3)) return;
    this.#count("turn to where a unit was last seen");
    assert.ok(reference.hasSeenAt(target, point), "leak: a swing turns to where its target was never seen");
  }

  #count(name) {
    this.seen[name] = (this.seen[name] ?? 0) + 1;
  }
}

/** Whether an event shows that a hit frame went where its swing was aimed. An ordinary blow may land on a hidden unit. */
function isAimedStrike(
  { type, continues, projectile, zone, status, point, lifesteal, settles },
  { kind, channel, targets },
) {
  if (targets === "self" || (kind === "melee" && !channel)) return false;
  // A shot that bounces or returns is no longer aimed by its swing.
  if (type === "launch") return !continues;
  if ((projectile ?? zone ?? status ?? lifesteal) !== undefined) return false;
  // A pending hit is checked when it is made. By the time that it is settled, the swing may have another aim.
  if (settles !== undefined) return false;
  return ["damage", "hit", "pending"].includes(type) || (type === "miss" && point !== undefined);
}
