import type { Point, UnitView } from "colyseus-combat/client";
import { teamColour } from "./body-art.ts";
import type { Effects } from "./effects.ts";
import type { Attacks, Happening } from "./picture.ts";
import type { UnitSprite } from "./unit-sprite.ts";
import { SPARK_COLOURS, weaponFor } from "./weapon-art.ts";

export interface Cast {
  readonly effects: Effects;
  readonly attacks: Attacks;
  find(id: string | undefined): { readonly unit: UnitView; readonly sprite: UnitSprite } | undefined;
}

/** The effects of one event. A view emits each in the frame in which it is to be seen, so none needs a delay. */
export function react(event: Happening, cast: Cast): void {
  const { effects } = cast;
  switch (event.type) {
    case "impact": {
      const attack = cast.attacks[event.attack ?? ""];
      const splash = attack?.kind === "ranged" ? attack.projectile.splash : undefined;
      if (splash) effects.explosion(event, splash.radius);
      else effects.sparks(event, SPARK_COLOURS[weaponFor(attack) ?? "sword"]);
      const attacker = cast.find(event.source);
      if (event.flushed && attacker) effects.lastBlow(attacker.unit, event);
      return;
    }
    case "damage": {
      const target = cast.find(event.target);
      if (!target) return;
      const at = beside(target.unit, -target.sprite.facing);
      if (event.status) return effects.float(at, `${event.amount || ""}`, 13, 0xffa040);
      target.sprite.hurt(effects.time);
      if (event.amount === 0) effects.float(at, "absorbed", 13, 0xffe08a);
      else if (event.crit) effects.float(at, `${event.amount}!`, 28, 0xffc857);
      else effects.float(at, `${event.amount}`, 21, 0xffffff);
      return;
    }
    case "heal": {
      const target = cast.find(event.target);
      if (target && event.amount > 0)
        effects.float(beside(target.unit, target.sprite.facing), `+${event.amount}`, 15, 0x6ee7a0);
      return;
    }
    case "death": {
      const fallen = cast.find(event.unit);
      fallen?.sprite.fall(effects.time);
      if (fallen) effects.ripple(fallen.unit, teamColour(fallen.unit.team));
      return;
    }
    case "spawn":
    case "revive": {
      const risen = cast.find(event.unit);
      risen?.sprite.rise(risen.unit);
      if (risen) effects.ripple(risen.unit, 0xffe08a);
    }
  }
}

/** Clear of the HP bar, which is what a number must not hide. */
function beside({ x, y, radius }: UnitView, side: number): Point {
  return { x: x + side * (radius + 0.5 + Math.random() * 0.3), y: y + 0.1 };
}
