import { el } from "../ui/dom.ts";

/** A colour, and an SVG path to stroke in a square of 24. */
const ICONS: Record<string, readonly [string, string]> = {
  roll: ["#c9d2e3", "M19 12a7 7 0 1 1-3-5.7M17 3v4h-4"],
  combo: ["#fff1b8", "M4 14Q7 7 14 4M5 19Q9 9 19 5M10 20Q13 13 20 10"],
  parry: ["#d6f6ff", "M12 3l7 3v6q0 6-7 9q-7-3-7-9V6z"],
  trap: ["#c9d2e3", "M3 17h18M4 17l2-8 3 8 3-10 3 10 3-8 2 8M8 21h8"],
  cleave: ["#fff1b8", "M4 20L18 6l2-3-3 1L5 16M4 14l6 6"],
  dart: ["#ffe08a", "M3 21L20 4M14 4h6v6M3 16h5v5"],
  rifle: ["#ffe08a", "M12 6a6 6 0 1 0 .01 0M12 2v7M12 15v7M2 12h7M15 12h7"],
  bow: ["#ffe08a", "M8 3Q20 12 8 21zM3 12h18M18 9l3 3-3 3"],
  grenade: ["#ffa040", "M11 8a6.5 6.5 0 1 0 .01 0M14 8q1-4 5-4M20 2v4M18 4h4"],
  lightning: ["#9be7ff", "M14 2L6 13h6l-2 9 8-11h-6z"],
  beam: ["#d8b3ff", "M6 15a3 3 0 1 0 .01 0M9 15L21 3M7 11l7-7M13 17l7-7"],
  fire: ["#ffa040", "M12 2c1 5 6 7 6 13a6 6 0 0 1-12 0c0-3 2-4 3-6q1 2 2 2q1-4 1-9z"],
};

export function attackIcon(attack: string): HTMLElement {
  const [colour, path] = ICONS[attack]!;
  const stroke = `fill="none" stroke="${colour}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="${path}" ${stroke}/></svg>`;
  return el("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "", draggable: false });
}
