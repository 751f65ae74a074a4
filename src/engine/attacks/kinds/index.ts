import type { AttackKindName } from "../../../protocol/events.ts";
import { melee, meleeFormat } from "./melee.ts";
import { ranged, rangedFormat } from "./ranged.ts";

export const KIND_FORMATS = [meleeFormat, rangedFormat] as const;

export const KINDS = { melee, ranged } satisfies Record<AttackKindName, unknown>;
