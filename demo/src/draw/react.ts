import type { Point, UnitView } from "colyseus-combat/client";
import { teamColour } from "./body-art.ts";
import type { Effects } from "./effects.ts";
import type { Floats } from "./floats.ts";
import type { Attacks, Happening, Picture } from "./picture.ts";
import type { UnitSprite } from "./unit-sprite.ts";
import { SPARK_COLOURS, weaponFor } from "./weapon-art.ts";

/** What an event can act on. */
export interface Stage {
  readonly picture: Picture;
  readonly effects: Effects;
  readonly floats: Floats;
  readonly attacks: Attacks;
  find(id: string | undefined): { readonly unit: UnitView; readonly sprite: UnitSprite } | undefined;
}

type Heard<Type> = Extract<Happening, { type: Type }>;

const MISS_WORDS = new Map([
  ["parried", "parried"],
  ["invulnerable", "dodged"],
]);

/** The effects of one event. A view emits each in the frame in which it is to be seen, so none needs a delay. */
export function react(event: Happening, stage: Stage): void {
  const { effects } = stage;
  switch (event.type) {
    case "launch":
      return traceHitscan(event, stage);
    case "impact":
      return showImpact(event, stage);
    case "damage":
      return showDamage(event, stage);
    case "heal":
      return event.amount > 0 ? say(stage, event.target, `+${event.amount}`, 15, 0x6ee7a0) : undefined;
    case "miss":
      return say(stage, event.target, MISS_WORDS.get(event.reason), 15, 0xd6f6ff);
    case "push": {
      const { x, y, angle, distance, durationMs } = event;
      const to = { x: x + Math.cos(angle) * distance, y: y + Math.sin(angle) * distance };
      return effects.skid(event, to, durationMs);
    }
    case "death": {
      const fallen = stage.find(event.unit);
      fallen?.sprite.fall(effects.time);
      if (fallen) effects.ripple(fallen.unit, teamColour(fallen.unit.team));
      return;
    }
    case "spawn":
    case "revive": {
      const risen = stage.find(event.unit);
      risen?.sprite.rise(risen.unit);
      if (risen) effects.ripple(risen.unit, 0xffe08a);
    }
  }
}

/** A hitscan shot is in the picture for the one frame of its launch, at the place where it ended. */
function traceHitscan(launch: Heard<"launch">, { picture, effects, attacks }: Stage): void {
  if (launch.motion !== "instant") return;
  const from = launch as Point;
  const to = picture.projectiles.get(launch.id!);
  if (!to) return;
  if (launch.jump || weaponFor(attacks[launch.attack]) === "staff") effects.lightning(from, to);
  else effects.tracer(from, to);
}

function showImpact(impact: Heard<"impact">, stage: Stage): void {
  const { effects } = stage;
  const attack = stage.attacks[impact.attack ?? ""];
  if (impact.zone || attack?.targets === "self") return;
  const splash = attack?.kind === "ranged" ? attack.projectile.splash : undefined;
  if (splash) effects.explosion(impact, splash.radius);
  else if (attack?.kind === "cast") effects.ripple(impact, 0xffa040);
  else effects.sparks(impact, SPARK_COLOURS[weaponFor(attack) ?? "sword"], attack?.channel ? 3 : 9);
  const attacker = stage.find(impact.source);
  if (impact.flushed && attacker) effects.lastBlow(attacker.unit, impact);
}

function showDamage({ target, amount, status, zone, crit, guarded }: Heard<"damage">, stage: Stage): void {
  if (status || zone) return say(stage, target, `${amount || ""}`, 13, 0xffa040);
  stage.find(target)?.sprite.hurt(stage.effects.time);
  if (guarded) say(stage, target, `${amount} blocked`, 13, 0xd6f6ff);
  else if (amount === 0) say(stage, target, "absorbed", 13, 0xffe08a);
  else if (crit) say(stage, target, `${amount}!`, 28, 0xffc857);
  else say(stage, target, `${amount}`, amount < 10 ? 16 : 21, 0xffffff);
}

/** Behind the unit, clear of its blade and of the HP bar, which is what a number must not hide. */
function say(
  stage: Stage,
  id: string | undefined,
  words: string | undefined,
  size: number,
  colour: number,
): void {
  const actor = stage.find(id);
  if (!actor || !words) return;
  const { x, y, radius } = actor.unit;
  stage.floats.add({ x: x - actor.sprite.facing * radius * 2.4, y: y + radius * 0.4 }, words, size, colour);
}
