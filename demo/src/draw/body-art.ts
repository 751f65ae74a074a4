import { INK, cached, line, oval, paint, shape, type Box, type Brush } from "./paint.ts";

const BOX: Box = [-75, -125, 150, 200];
/** The body is the circle that the server tests hits against. */
const BODY = oval(0, 0, 47);

const TEAMS = {
  blue: { light: "#5cb3ff", dark: "#2f6fd0" },
  red: { light: "#ff7a70", dark: "#c73e4e" },
  other: { light: "#c5b3e6", dark: "#7f6bb0" },
};

const HATS = {
  knight(brush: Brush, colour: string) {
    shape(brush, "M2-52C0-86-34-90-52-62C-34-68-22-62-16-48z", colour);
    shape(brush, "M-50 14C-58-72 56-76 50-14H-12L-18 20z", "#c9d2e3");
    line(brush, "M-30-30Q-16-44 4-44", "#fff", 6);
    shape(brush, "M14-16H24V8L19 13 14 8z", "#c9d2e3", 4);
  },
  archer(brush: Brush) {
    shape(brush, "M-12-44C-20-76-40-88-56-88C-54-66-40-48-24-40z", "#ffe9a8", 5);
    shape(brush, "M-56-14L-26-58Q16-66 66-18Q4-28-56-14z", "#5fae62");
  },
  mage(brush: Brush, colour: string) {
    shape(brush, "M-34-32L-14-82-38-98Q4-108 14-84L36-32z", colour);
    shape(brush, oval(0, -30, 60, 13), colour);
    shape(brush, oval(2, -60, 7), "#ffe08a", 0);
  },
  bomber(brush: Brush) {
    shape(brush, "M-48-12C-46-66 46-66 48-16z", "#8a5a3c");
    for (const x of [2, 32]) shape(brush, oval(x, -32, 14), "#ffd27a");
  },
  player(brush: Brush) {
    shape(brush, "M-32-32L-42-76-18-58 0-84 18-58 42-76 32-32Q0-40-32-32z", "#ffc857");
    shape(brush, oval(0, -52, 6), "#fff", 0);
  },
  other() {},
};

const HAT_OF_FIGHTER = new Map([
  ["duelist", "knight"],
  ["ranger", "archer"],
  ["wizard", "mage"],
]);

/** A replay can come from any game, so any name must find something. */
function known<T extends { other: unknown }>(table: T, name: string): keyof T {
  return Object.hasOwn(table, name) ? (name as keyof T) : "other";
}

export function teamColour(team: string): string {
  return TEAMS[known(TEAMS, team)].light;
}

const paintBody = cached(
  (kind: keyof typeof HATS, team: keyof typeof TEAMS, look: "alive" | "dead" | "flash") =>
    paint(BOX, (brush) => {
      const { light, dark } = TEAMS[team];
      for (const x of [-20, 20]) shape(brush, oval(x, 47, 15, 10), dark);
      shape(brush, BODY, dark, 0);
      shape(brush, oval(3, -7, 42, 39), light, 0);
      line(brush, BODY, INK, 6);
      for (const x of [5, 31]) {
        if (look === "dead") line(brush, `M${x - 6}-5l12 12m0-12l-12 12`, INK, 5);
        else {
          shape(brush, oval(x, 1, 9, 11), "#fff", 0);
          shape(brush, oval(x + 3, 2, 5, 7), INK, 0);
        }
      }
      HATS[kind](brush, dark);
      if (look === "alive") return;
      brush.globalCompositeOperation = "source-atop";
      brush.fillStyle = look === "flash" ? "#fff" : "#39405499";
      brush.fillRect(...BOX);
    }),
);

/** It faces right. */
export function bodyArt({ kind, team }: { kind: string; team: string }, look: "alive" | "dead" | "flash") {
  return paintBody(known(HATS, HAT_OF_FIGHTER.get(kind) ?? kind), known(TEAMS, team), look);
}
