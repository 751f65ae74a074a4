import type { Combat } from "colyseus-combat";
import type { StatusName } from "../skirmish/attacks.ts";
import { along, angleTo, distance } from "../skirmish/geometry.ts";
import type { Fighter } from "../skirmish/state.ts";
import { attacks, movement, type AttackName } from "./rules.ts";

const STILL = { x: 0, y: 0 };
/** As a share of a player's speed. */
const PACE = 0.55;
/** From the start of one attack to the next. It leaves the player time to recover and to answer. */
const BEAT_MS = 2200;
/** It walks up to this distance between centres, and throws darts from beyond the second. */
const [CLEAVE_FROM, DART_FROM] = [2, 4.5];
const PARRY_CHANCE = 0.3;
/** It decides whether to parry a blow when that is this near. */
const PARRY_WITHIN_MS = 200;

/** A sparring partner. It attacks on a steady beat, and stands still while it swings, so that it is easy to read. */
export class DuelBot {
  readonly unit: Fighter;
  readonly #combat: Combat<AttackName, StatusName, Fighter>;
  #attacksAt: number;
  /** The id of the last enemy swing that it has decided about. */
  #judged = 0;

  constructor(combat: Combat<AttackName, StatusName, Fighter>, unit: Fighter) {
    this.unit = unit;
    this.#combat = combat;
    this.#attacksAt = combat.now + BEAT_MS;
  }

  play(dt: number): void {
    const { unit } = this;
    const { now } = this.#combat;
    const enemy = unit.alive ? this.#combat.nearestEnemy(unit.id, Infinity) : undefined;
    if (!enemy) return void (this.#attacksAt = now + BEAT_MS);
    if (unit.swing && now < unit.swing.at + unit.swing.durationMs) return;

    const [angle, away] = [angleTo(unit, enemy), distance(unit, enemy)];
    const use = (attack: AttackName) => this.#combat.attack({ unit: unit.id, attack, angle }).ok;
    if (this.#wantsToParry(enemy) && use("parry")) return;
    const attack = away <= CLEAVE_FROM ? "cleave" : away >= DART_FROM ? "dart" : undefined;
    if (attack && now >= this.#attacksAt && use(attack)) this.#attacksAt = now + BEAT_MS;
    else if (away > CLEAVE_FROM)
      movement.step(unit, along(STILL, angle, PACE), { dt, moveSpeed: unit.moveSpeed, push: STILL });
  }

  #wantsToParry({ swing }: Fighter): boolean {
    if (swing?.attack !== "cleave" || swing.id === this.#judged) return false;
    if (swing.at + attacks.cleave.windupMs - this.#combat.now > PARRY_WITHIN_MS) return false;
    this.#judged = swing.id;
    return Math.random() < PARRY_CHANCE;
  }
}
