import { el } from "../ui/dom.ts";

const HEADINGS = {
  plain: ["Plain client", "animates on arrival, takes HP from state"],
  view: ["CombatView", "draws blow and HP on one timeline"],
} as const;

export type SideName = keyof typeof HEADINGS;

export function titleOf(side: SideName): string {
  return HEADINGS[side][0];
}

export function heading(side: SideName): HTMLElement {
  return el("h2", `side-heading ${side}`, titleOf(side), el("small", {}, HEADINGS[side][1]));
}
