import { z } from "zod";
import { EPSILON, angleTo, distance, toRadians } from "../../../shared/geometry.ts";
import { fanTurn } from "../../../shared/launch.ts";
import { MOTIONS } from "../../../shared/motions/index.ts";
import { attackFields } from "../../config/attack-fields.ts";
import { MOTION_FIELDS } from "../../config/motion-fields.ts";
import { projectileFormat } from "../../config/projectile.ts";
import type { World } from "../../core/world.ts";
import { miss } from "../../damage/outcomes.ts";
import { launch } from "../../projectiles/launch.ts";
import { hasRoomFor } from "../../projectiles/projectile.ts";
import type { Body } from "../../units/body.ts";
import { describeProjectile } from "../describe.ts";
import { hasComeTooClose, whyMissed } from "./direct.ts";
import type { AttackKind, HitFrame } from "./kind.ts";

export const rangedFormat = z.strictObject({
  ...attackFields,
  kind: z.literal("ranged"),
  authority: z.enum(["server", "client"]).default("server"),
  onUnconfirmed: z.enum(["miss", "fly"]).optional(),
  projectile: projectileFormat,
});

export type Ranged = z.output<typeof rangedFormat>;

/** Launches a projectile, or a fan of them, at each hit frame. */
export const ranged: AttackKind<Ranged> = {
  isBlow: false,

  check({ projectile, authority, onUnconfirmed, targets }, checking) {
    const { whyUnclaimable } = MOTION_FIELDS[projectile.motion];
    if (authority === "client" && whyUnclaimable) checking.refuse("authority", whyUnclaimable);
    if (authority === "server" && onUnconfirmed)
      checking.refuse("onUnconfirmed", 'it needs `authority: "client"`');
    if (targets === "self") checking.refuse("targets", 'a projectile flies at others; use `kind: "cast"`');
    const limit = checking.limits.projectiles;
    if (projectile.count > limit)
      checking.refuse(
        "projectile.count",
        `it is above \`limits.projectiles\` of ${limit}, so it could never be fired`,
      );
  },

  aimRules: ({ projectile }) => MOTIONS[projectile.motion].aim,
  describe: ({ authority, projectile }) => ({ authority, projectile: describeProjectile(projectile) }),
  policy: () => "cancel",
  refusal: (world, stats) => (hasRoomFor(world, stats.projectile!) ? undefined : "limit"),

  resolve(world, swung) {
    const frame = withSideAtLaunch(swung);
    const { use, aim, origin, radius, time } = frame;
    const projectile = use.stats.projectile!;
    // A target that has died, left or teleported since it was aimed at is lost, as it would be in flight.
    const lostAt = frame.targetPlacement?.leftAt;
    const target = lostAt ? undefined : aim.target;
    const follows = MOTIONS[projectile.motion].strikes === "target";
    if (follows && !target) return void miss(world, frame, aim.target, "target-lost");
    const reason = target && frame.index > 0 ? whyNoLaunch(world, frame, target, follows) : undefined;
    if (reason) return void miss(world, frame, target, reason);
    if (!hasRoomFor(world, projectile)) return void miss(world, frame, aim.target, "limit");

    const aimedAt = target ? world.space.positionAt(target, time) : (lostAt ?? aim.point);
    const toAim = aimedAt ? distance(origin, aimedAt) : Infinity;
    const angle = aimedAt && toAim >= EPSILON ? angleTo(origin, aimedAt) : frame.angle;
    const shooting = {
      origin,
      shooterRadius: radius,
      range: use.stats.range,
      toAim,
      targetRadius: aim.target?.radius,
    };
    for (let i = 0; i < projectile.count; i++) {
      const stray =
        projectile.inaccuracyDegrees && (world.random() - 0.5) * toRadians(projectile.inaccuracyDegrees);
      launch(world, frame, shooting, angle + fanTurn(i, projectile) + stray);
    }
  },
};

/**
 * Checks a later hit frame of a channel or a burst as its order was checked. Only a homing shot needs all of that:
 * any other is stopped by walls and by its range, and judges sides when it touches a unit.
 */
function whyNoLaunch(
  world: World,
  frame: HitFrame<Ranged>,
  target: Body,
  follows: boolean,
): string | undefined {
  if (follows) return whyMissed(world, frame, target, 0);
  return hasComeTooClose(world, frame, target) ? "too-close" : undefined;
}

/** A shot keeps the side that it is fired for, which need not be the side that its windup began on. */
function withSideAtLaunch(frame: HitFrame<Ranged>): HitFrame<Ranged> {
  const {
    attacker,
    use: { attack, stats, source },
  } = frame;
  if (!attacker || attacker.team === source!.team) return frame;
  return { ...frame, use: { attack, stats, source: { ...source!, team: attacker.team } } };
}
