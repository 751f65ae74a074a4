import { HEIGHT, WIDTH } from "../../../rooms/arena-rules.ts";
import type { Ground } from "../draw/picture.ts";

export const ARENA: Ground = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
