import { z } from "zod";
import type { AttackKindName } from "../../protocol/events.ts";
import { waitsForRelease, type AimRules } from "../../shared/fighter/rules.ts";
import { MOTIONS } from "../../shared/flight/motions.ts";
import { hasAmount } from "./amount.ts";
import { attackFields, policy } from "./attack-fields.ts";
import type { Checking } from "./attack.ts";
import { MOTION_FIELDS, projectileFormat } from "./projectile.ts";
import { size } from "./validate.ts";

// The three kinds of attack: the format of each, how it can be aimed, and what makes no sense for it.

const meleeFormat = z.strictObject({
  ...attackFields,
  kind: z.literal("melee"),
  policy: policy.optional(),
  leeway: size.optional(),
  arcDegrees: z.number().positive().max(360).optional(),
  arcHits: z.enum(["centre", "body"]).optional(),
});

const rangedFormat = z.strictObject({
  ...attackFields,
  kind: z.literal("ranged"),
  authority: z.enum(["server", "client"]).default("server"),
  onUnconfirmed: z.enum(["miss", "fly"]).optional(),
  projectile: projectileFormat,
});

const castFormat = z.strictObject({ ...attackFields, kind: z.literal("cast") });

export const KIND_FORMATS = [meleeFormat, rangedFormat, castFormat] as const;

/** The checked fields of an attack of any kind. Those of the other kinds are absent. */
export type AttackFields = Omit<z.output<typeof castFormat>, "kind"> &
  Partial<Omit<z.output<typeof meleeFormat>, "kind"> & Omit<z.output<typeof rangedFormat>, "kind">> & {
    readonly kind: AttackKindName;
  };

export function aimRulesOf(attack: AttackFields): AimRules {
  const { kind, targets, arcDegrees, projectile } = attack;
  // An attack on its own attacker uses its aim only as a direction, so any aim is allowed.
  if (targets === "self") return { point: true, self: true, none: true, needsSight: false };
  switch (kind) {
    case "melee":
      return { point: arcDegrees !== undefined, self: true, none: arcDegrees === 360, needsSight: true };
    case "ranged":
      return MOTIONS[projectile!.motion].aim;
    case "cast":
      return { point: canActOnGround(attack), self: true, none: false, needsSight: true };
  }
}

/** A cast may be aimed at the ground if it leaves a zone there, or if it does nothing itself and the game's handler acts. */
function canActOnGround(attack: AttackFields): boolean {
  if (attack.zone) return !attack.zone.follows;
  return !hasAmount(attack) && attack.applies.length === 0 && !attack.knockback && !attack.clears;
}

export function checkKind(attack: AttackFields, checking: Checking): void {
  if (attack.kind === "melee") checkMelee(attack, checking);
  if (attack.kind === "ranged") checkRanged(attack, checking);
}

function checkMelee(attack: AttackFields, checking: Checking): void {
  const { arcDegrees, arcHits, targets, policy = "cancel" } = attack;
  if (arcHits && !arcDegrees) checking.refuse("arcHits", "it needs `arcDegrees`");
  if (arcDegrees && targets === "self")
    checking.refuse("targets", 'an arc strikes others; use `kind: "cast"`');
  if (waitsForRelease(attack) && policy !== "cancel")
    checking.refuse("policy", "a channel or a charge ends with its attacker; remove it");
}

function checkRanged(
  { projectile, authority, onUnconfirmed, targets }: AttackFields,
  checking: Checking,
): void {
  const { whyUnclaimable } = MOTION_FIELDS[projectile!.motion];
  if (authority === "client" && whyUnclaimable) checking.refuse("authority", whyUnclaimable);
  if (authority === "server" && onUnconfirmed)
    checking.refuse("onUnconfirmed", 'it needs `authority: "client"`');
  if (targets === "self") checking.refuse("targets", 'a projectile flies at others; use `kind: "cast"`');
  const limit = checking.limits.projectiles;
  if (projectile!.count > limit)
    checking.refuse(
      "projectile.count",
      `it is above \`limits.projectiles\` of ${limit}, so it could never be fired`,
    );
}
