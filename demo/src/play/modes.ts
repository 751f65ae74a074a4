import type { Movement, Point } from "colyseus-combat/client";
import * as duel from "../../../rooms/duel/rules.ts";
import { attacks } from "../../../rooms/skirmish/attacks.ts";
import { FIGHTERS, type FighterKind } from "../../../rooms/skirmish/fighters.ts";
import { BUSHES, HEIGHT, raycast, WALLS, WIDTH } from "../../../rooms/skirmish/map.ts";
import { movement } from "../../../rooms/skirmish/movement.ts";
import { SIGHT } from "../../../rooms/skirmish/sight.ts";
import type { Attacks, Ground } from "../draw/picture.ts";

/** One of the games of the Play screen: its room, and the rules that the client shares with that room. */
export interface Mode {
  readonly name: string;
  readonly room: string;
  readonly ground: Ground;
  readonly attacks: Attacks;
  readonly movement: Movement<Point>;
  readonly raycast?: (from: Point, to: Point) => number | undefined;
  /** How far a team sees, if there is fog. */
  readonly sight?: number;
  /** The attacks of a fighter, in the order of the buttons. */
  readonly buttonsOf: (fighter: FighterKind) => readonly string[];
  /** What to try. It stays above the ground. */
  readonly tip: string;
}

export const DUEL: Mode = {
  name: "Duel",
  room: "duel",
  ground: duel.GROUND,
  attacks: duel.attacks,
  movement: duel.movement,
  buttonsOf: () => duel.ATTACK_NAMES,
  tip: "Parry or roll just before the enemy’s arc fills. Then try it on Mobile with Prediction off.",
};

export const SKIRMISH: Mode = {
  name: "Skirmish",
  room: "skirmish",
  ground: { x: 0, y: 0, width: WIDTH, height: HEIGHT, walls: WALLS, bushes: BUSHES },
  attacks,
  movement,
  raycast,
  sight: SIGHT,
  buttonsOf: (fighter) => FIGHTERS[fighter].attacks,
  tip: "Fight for a while. Then try it on Mobile with Prediction off.",
};
