import type { AttackDefinition } from "colyseus-combat";
import { INK, cached, line, oval, paint, radial, shape, type Brush } from "./paint.ts";

export type Weapon = "sword" | "bow" | "staff" | "bomb" | "rifle";

const BY_MOTION = { straight: "bow", homing: "staff", lob: "bomb", instant: "rifle" } as const;
const BY_KIND = new Map<string, Weapon>([
  ["archer", "bow"],
  ["mage", "staff"],
  ["bomber", "bomb"],
  ["ranger", "rifle"],
  ["wizard", "staff"],
]);

export const SPARK_COLOURS: Record<Weapon, number> = {
  sword: 0xfff1b8,
  bow: 0xffe08a,
  staff: 0x9be7ff,
  bomb: 0xffa040,
  rifle: 0xffe08a,
};

/** Undefined if the unit keeps what it holds, as it does for a roll, a parry or a trap. */
export function weaponFor(attack: AttackDefinition | undefined): Weapon | undefined {
  if (!attack || attack.targets === "self" || attack.zone?.trigger === "enter") return undefined;
  if (attack.kind === "melee") return "sword";
  if (attack.kind === "cast" || attack.channel || attack.projectile.chain) return "staff";
  return BY_MOTION[attack.projectile.motion];
}

/** What a unit holds before its first swing. */
export function weaponOfKind(kind: string): Weapon {
  return BY_KIND.get(kind) ?? "sword";
}

function bomb(brush: Brush, x: number): void {
  line(brush, `M${x + 8}-20q6-16 20-14`, "#e8d3a8", 5);
  shape(brush, oval(x, 0, 24), "#4a5068");
  shape(brush, oval(x - 8, -8, 6), "#aab2cc", 0);
  shape(brush, oval(x + 28, -34, 8), "#ffb340", 0);
}

const HELD: Record<Weapon, (brush: Brush) => void> = {
  sword(brush) {
    shape(brush, "M-14-6H16V6H-14z", "#8a5a3c", 5);
    shape(brush, "M18-12H80L102 0 80 12H18z", "#eef3fb", 5);
    line(brush, "M28 0H78", "#aab6cc", 4);
    shape(brush, "M10-24H22V24H10z", "#ffc857", 5);
  },
  bow(brush) {
    line(brush, "M-14-46V46", "#e8e2d0", 3);
    line(brush, "M-14-48Q42 0-14 48", INK, 17);
    line(brush, "M-14-48Q42 0-14 48", "#d09554", 8);
  },
  staff(brush) {
    shape(brush, "M-20-5H62V5H-20z", "#a9744a", 5);
    shape(brush, "M54 0L74-17 100 0 74 17z", "#9be7ff", 5);
  },
  bomb: (brush) => bomb(brush, 18),
  rifle(brush) {
    shape(brush, "M30-8H92V4H30z", "#aab6cc", 5);
    shape(brush, "M18 6H32L36 26H22z", "#4a5068", 5);
    shape(brush, "M-20-8H52V9H6L-20 18z", "#a9744a", 5);
  },
};

const FLYING: Record<"bow" | "staff" | "bomb", (brush: Brush) => void> = {
  bow(brush) {
    shape(brush, "M-92-3H-20V3H-92z", "#f0d9a8", 0);
    shape(brush, "M-76 0L-88-11H-104L-94 0-104 11H-88z", "#fff", 0);
    shape(brush, "M0 0L-26-11-21 0-26 11z", "#eef3fb", 0);
  },
  staff(brush) {
    brush.translate(-17, 0);
    shape(brush, "M0-16L-105 0 0 16z", radial(brush, 105, "#7fd8ff", "#7fd8ff00"), 0);
    shape(brush, oval(0, 0, 38), radial(brush, 38, "#9be7ff", "#9be7ff00"), 0);
    shape(brush, "M17 0L-4-12-22 0-4 12z", "#fff", 0);
  },
  bomb: (brush) => bomb(brush, 0),
};

/** It points right, and is placed by its grip. */
export const weaponArt = cached((weapon: Weapon) => paint([-25, -62.5, 150, 125], HELD[weapon]));

/** It points right, and is placed by its tip, which is the position that a view gives. */
export const shotArt = cached((weapon: Weapon) =>
  paint([-125, -50, 175, 100], FLYING[weapon === "sword" || weapon === "rifle" ? "bow" : weapon]),
);
