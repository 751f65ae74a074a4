import { combatRoom } from "./combat-room.ts";
import { attacks, statuses, THREATS } from "./defences.ts";

/** The attacker stands this far along x from the defender, and a lob comes down this far in front of the defender. */
const GAP = 8;
const SHORT = 1;
const [TOWARDS, AWAY] = [0, Math.PI];
/** A roll or a parry must last through the beam's second tick. */
const LONGEST_EARLY_MS = 210;

export interface Trial {
  /** The key went down before the blow was drawn, and not so early that the defence was over by then. */
  readonly coversBlow: boolean;
  readonly isStopped: boolean;
  /** The defender's view drew an impact on them, or damage that was pending or dealt. */
  readonly wasShownHit: boolean;
  readonly seen: Record<"attacker" | "defender" | "spectator", { changedWithBlow: boolean; dropMs: number }>;
}

/** How long until the blow of `threat` is drawn, by the picture alone. 0 once it has been, and Infinity before that can be told. */
function msToBlow(view, threat): number {
  const { kind, channel, projectile } = THREATS[threat];
  if (kind === "melee" || channel) {
    const { swing } = view.units.get("attacker");
    return swing ? Math.max(swing.hitMs[0] - swing.elapsedMs, 0) : Infinity;
  }
  const [shot] = view.projectiles.values();
  const left = shot && shot.x - (projectile.splash ? SHORT : view.units.get("defender").radius);
  return shot ? (left < 1e-4 ? 0 : (1000 * left) / projectile.speed) : Infinity;
}

/** Watches one screen through one trial. */
function observe(client, threat) {
  const sight = { blowAt: NaN, dropAt: NaN, changedWithBlow: false, wasHurt: false };
  const unit = client.view.units.get("defender");
  const { hp } = unit;
  let wasComing = false;
  const stop = client.onFrame((now) => {
    const ms = msToBlow(client.view, threat);
    const hasChanged = unit.hp < hp || unit.pendingDamage > 0;
    // An arrow that passes through a roll, or is spent, may be gone before it is seen to touch.
    if (Number.isNaN(sight.blowAt) && (ms === 0 || (wasComing && ms === Infinity)))
      Object.assign(sight, { blowAt: now, changedWithBlow: hasChanged && !sight.wasHurt });
    if (Number.isNaN(sight.dropAt) && unit.hp < hp) sight.dropAt = now;
    wasComing = ms < Infinity;
    sight.wasHurt ||= hasChanged;
  });
  return { sight, stop };
}

/** A defender, an attacker and a spectator on one kind of link, with no option set. A bot's "attacker" only watches. */
export async function openDuel(start, link, defence, isBot) {
  class Duel extends combatRoom({ attacks, statuses }) {
    onCreate() {
      this.setFixedTimestep(({ dtMs }) => this.plugins.combat.step(dtMs), 30);
    }
  }
  const sim = await start(Duel);
  const { combat } = sim.room.plugins;
  const clients = {};
  for (const sessionId of ["defender", "attacker", "spectator"])
    clients[sessionId] = await sim.join({ link, sessionId });
  const { defender, attacker } = clients;
  const unit = combat.spawn({ id: "defender", owner: "defender", hp: 1e6, x: 0, y: 0, attacks: [defence] });
  combat.spawn({
    id: "attacker",
    owner: isBot ? "" : "attacker",
    hp: 100,
    x: GAP,
    y: 0,
    attacks: Object.keys(THREATS),
  });
  await sim.run(1500);

  /** `earlyMs` is how long before the blow the key goes down. At 0, that is in the frame after it is drawn. */
  async function trial(threat: string, earlyMs: number | undefined, pauseMs = 0): Promise<Trial> {
    if (defence === "shield") void defender.view.attack({ attack: "shield", angle: AWAY });
    await sim.run(pauseMs);
    const [{ hp }, eventsBefore] = [unit, defender.events.length];
    const observers = Object.entries(clients).map(([who, client]) => ({ who, ...observe(client, threat) }));
    const { sight } = observers[0];

    let pressedAt = NaN;
    const stopPressing = defender.onFrame((now) => {
      if (earlyMs === undefined || !Number.isNaN(pressedAt)) return;
      if (msToBlow(defender.view, threat) > earlyMs && Number.isNaN(sight.blowAt)) return;
      pressedAt = now;
      void (defence === "shield"
        ? defender.view.aim({ angle: TOWARDS })
        : defender.view.attack({ attack: defence, angle: TOWARDS }));
    });
    const order = {
      attack: threat,
      ...(threat === "splash" ? { point: { x: SHORT, y: 0 } } : { target: "defender" }),
    };
    if (isBot) combat.attack({ unit: "attacker", ...order });
    else void attacker.view.attack(order);
    await sim.run(1500);
    if (defence === "shield") void defender.view.release();
    await sim.run(400);

    stopPressing();
    for (const { stop } of observers) stop();
    const isImpact = ({ type, source, target }) =>
      type === "impact" && source === "attacker" && target === "defender";
    return {
      coversBlow: pressedAt < sight.blowAt && sight.blowAt - pressedAt <= LONGEST_EARLY_MS,
      isStopped: unit.hp === hp,
      wasShownHit: sight.wasHurt || defender.events.slice(eventsBefore).some(isImpact),
      seen: Object.fromEntries(
        observers.map(({ who, sight }) => [
          who,
          { changedWithBlow: sight.changedWithBlow, dropMs: sight.dropAt - sight.blowAt },
        ]),
      ),
    };
  }
  return { sim, trial, clients };
}
