import { z } from "zod";
import { CombatError } from "../../../shared/combat-error.ts";
import { EPSILON, angleTo, distance } from "../../../shared/geometry.ts";
import { fanTurn } from "../../../shared/launch.ts";
import { MOTIONS, type MotionName } from "../../../shared/motions/index.ts";
import type { FieldRules } from "../../../shared/motions/motion.ts";
import { attackFields } from "../../config/attack-fields.ts";
import type { World } from "../../core/world.ts";
import { miss } from "../../damage/outcomes.ts";
import { launch } from "../../projectiles/launch.ts";
import { fraction, positive, size } from "../../validate.ts";
import type { AttackKind } from "./kind.ts";

const projectileFormat = z.strictObject({
  motion: z.enum(Object.keys(MOTIONS) as MotionName[]),
  speed: positive.optional(),
  offset: size.default(0),
  radius: size.default(0),
  lifetimeMs: positive.optional(),
  pierce: z.int().min(0).default(0),
  count: z.int().min(1).default(1),
  spreadDegrees: z.number().min(0).max(360).default(0),
  splash: z.strictObject({ radius: positive, falloff: fraction.default(0) }).optional(),
});

export const rangedFormat = z
  .strictObject({
    ...attackFields,
    kind: z.literal("ranged"),
    authority: z.enum(["server", "client"]).default("server"),
    projectile: projectileFormat,
  })
  .superRefine(({ authority, projectile }, context) => {
    const { requires, forbids } = MOTIONS[projectile.motion];
    const given = { ...projectile, claims: authority === "client" };
    for (const field of Object.keys({ ...requires, ...forbids }) as (keyof FieldRules)[]) {
      const message = given[field] ? forbids[field] : requires[field];
      const path = field === "claims" ? ["authority"] : ["projectile", field];
      if (message) context.addIssue({ code: "custom", path, message });
    }
  });

export type Ranged = z.output<typeof rangedFormat>;

/** Launches a projectile, or a fan of them, at each hit frame. */
export const ranged: AttackKind<Ranged> = {
  checkLimits({ projectile }, limits, path) {
    if (projectile.count <= limits.projectiles) return;
    throw new CombatError(
      `${path}.projectile.count: it is above \`limits.projectiles\` of ${limits.projectiles}, so it could never be fired`,
    );
  },

  aimRules: ({ projectile }) => MOTIONS[projectile.motion].aim,
  describe({ authority, projectile: { splash, ...numbers } }) {
    return { authority, projectile: { ...numbers, splashes: splash !== undefined } };
  },

  policy: () => "cancel",
  refusal: (world, attack) => (hasRoomFor(world, attack) ? undefined : "limit"),

  resolve(world, frame) {
    const { use, aim, origin, time } = frame;
    const { projectile } = use.attack;
    // A target that has died, left or teleported since the swing started is lost, as it would be in flight.
    const lostAt = frame.targetPlacement?.leftAt;
    const target = lostAt ? undefined : aim.target;
    if (MOTIONS[projectile.motion].strikes === "target" && !target)
      return void miss(world, frame, aim.target, "target-lost");
    if (!hasRoomFor(world, use.attack)) return void miss(world, frame, aim.target, "limit");

    const aimedAt = target ? world.space.positionAt(target, time) : (lostAt ?? aim.point);
    const toAim = aimedAt ? distance(origin, aimedAt) : Infinity;
    const angle = aimedAt && toAim >= EPSILON ? angleTo(origin, aimedAt) : frame.angle;
    const shooterRadius = use.source.body.radius;
    const shooting = {
      origin,
      shooterRadius,
      range: use.stats.range,
      toAim,
      targetRadius: aim.target?.radius,
    };
    for (let i = 0; i < projectile.count; i++) launch(world, frame, shooting, angle + fanTurn(i, projectile));
  },
};

function hasRoomFor(world: World, attack: Ranged): boolean {
  return world.projectiles.size + attack.projectile.count <= world.rules.limits.projectiles;
}
