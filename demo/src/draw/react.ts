import type { Point, UnitView } from "colyseus-combat/client";
import { teamColour } from "./body-art.ts";
import type { Effects } from "./effects.ts";
import type { Floats } from "./floats.ts";
import type { Attacks, Happening, Picture } from "./picture.ts";
import type { UnitSprite } from "./unit-sprite.ts";
import { SPARK_COLOURS, weaponFor } from "./weapon-art.ts";
import type { Camera } from "./camera.ts";

/** What an event can act on. */
export interface Stage {
  readonly picture: Picture;
  readonly effects: Effects;
  readonly floats: Floats;
  readonly camera: Camera;
  readonly attacks: Attacks;
  readonly focus: string | undefined;
  find(id: string | undefined): { readonly unit: UnitView; readonly sprite: UnitSprite } | undefined;
}

type Parties = { readonly source?: string; readonly target?: string };
type Heard<Type> = Extract<Happening, { type: Type }>;

const MISS_WORDS = new Map([
  ["parried", "parried"],
  ["invulnerable", "dodged"],
  ["intangible", "dodged"],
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
      return event.amount > 0 ? say(stage, event, `+${event.amount}`, 15, 0x6ee7a0) : undefined;
    case "miss":
      return showMiss(event, stage);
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
      risen?.sprite.jumpTo(stage.camera.toUpright(risen.unit));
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
  // A pending hit may yet be stopped, and a hit between others must not outshine the player's own.
  const isFaint = impact.pending || attack?.channel || !isOfInterest(impact, stage);
  const splash = attack?.kind === "ranged" ? attack.projectile.splash : undefined;
  if (splash) effects.explosion(impact, splash.radius);
  else if (attack?.kind === "cast") effects.ripple(impact, 0xffa040);
  else effects.sparks(impact, SPARK_COLOURS[weaponFor(attack) ?? "sword"], isFaint ? 2 : 9);
  const attacker = stage.find(impact.source);
  if (impact.flushed && attacker) effects.lastBlow(attacker.unit, impact);
}

function showDamage(damage: Heard<"damage">, stage: Stage): void {
  const { target, amount, status, zone, crit, guarded } = damage;
  if (status || zone) return say(stage, damage, `${amount || ""}`, 13, 0xffa040);
  stage.find(target)?.sprite.hurt(stage.effects.time);
  if (guarded) say(stage, damage, amount ? `${amount} blocked` : "blocked", 13, 0xd6f6ff);
  else if (amount === 0) say(stage, damage, "absorbed", 13, 0xffe08a);
  else if (crit) say(stage, damage, `${amount}!`, 28, 0xffc857);
  else say(stage, damage, `${amount}`, amount < 10 ? 16 : 21, 0xffffff);
}

/** The defender's own view has no `impact` for a hit that they stopped, so a parry's sparks go with its `miss`. */
function showMiss(miss: Heard<"miss">, stage: Stage): void {
  const defender = stage.find(miss.target);
  if (defender && miss.reason === "parried") stage.effects.ripple(defender.unit, 0xd6f6ff);
  say(stage, miss, MISS_WORDS.get(miss.reason), 17, 0xd6f6ff);
}

function isOfInterest({ source, target }: Parties, { focus }: Stage): boolean {
  return focus === undefined || focus === source || focus === target;
}

/** Prints words behind the target, clear of its blade and of the HP bar, which is what a number must not hide. */
function say(stage: Stage, hit: Parties, words: string | undefined, size: number, colour: number): void {
  const actor = stage.find(hit.target);
  if (!actor || !words || !isOfInterest(hit, stage)) return;
  const { x, y } = stage.camera.toUpright(actor.unit);
  const { radius, id } = actor.unit;
  stage.floats.add(
    { x: x - actor.sprite.facing * radius * 2.4, y: y + radius * 0.4 },
    words,
    size,
    colour,
    id,
  );
}
