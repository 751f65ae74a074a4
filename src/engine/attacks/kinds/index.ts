import type { AttackKindName } from "../../../protocol/events.ts";
import { cast, castFormat } from "./cast.ts";
import { melee, meleeFormat } from "./melee.ts";
import { ranged, rangedFormat } from "./ranged.ts";

export const KIND_FORMATS = [meleeFormat, rangedFormat, castFormat] as const;

export const KINDS = { melee, ranged, cast } satisfies Record<AttackKindName, unknown>;
