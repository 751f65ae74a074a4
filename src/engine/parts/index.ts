import { pushFormat } from "../space/pushes.ts";
import { size } from "../validate.ts";
import { ammoFormat, ammoPart } from "./ammo.ts";
import { channelFormat, channelPart } from "./channel.ts";
import { chargeFormat, chargePart } from "./charge.ts";
import { dashPart } from "./dash.ts";
import { knockbackPart } from "./knockback.ts";
import { minRangePart } from "./min-range.ts";
import type { Part } from "./part.ts";
import { zoneFormat, zonePart } from "./zone.ts";

/** The fields that the parts add to a definition. */
export const PART_FIELDS = {
  minRange: size.optional(),
  channel: channelFormat.optional(),
  charge: chargeFormat.optional(),
  ammo: ammoFormat.optional(),
  dash: pushFormat.optional(),
  knockback: pushFormat.optional(),
  zone: zoneFormat.optional(),
};

/** In the order in which they act. */
export const PARTS: readonly Part[] = [
  minRangePart,
  channelPart,
  chargePart,
  ammoPart,
  dashPart,
  knockbackPart,
  zonePart,
];
