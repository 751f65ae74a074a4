import { BUSHES, HEIGHT, WALLS, WIDTH } from "../../../rooms/skirmish/map.ts";
import type { Ground } from "../draw/picture.ts";

export const SKIRMISH: Ground = { x: 0, y: 0, width: WIDTH, height: HEIGHT, walls: WALLS, bushes: BUSHES };

/** CSS pixels to a world unit. A phone shows the part of the ground around the player, so as not to go below this. */
export const MIN_SCALE = 22;
