import { FIGHTERS, FIGHTER_KINDS, type FighterKind } from "../../../rooms/skirmish/fighters.ts";
import { choices } from "../ui/choices.ts";
import { el } from "../ui/dom.ts";
import { AttackButton } from "./attack-button.ts";

const ABOUT: Record<FighterKind, { readonly name: string; readonly text: string }> = {
  ranger: { name: "Ranger", text: "A rifle with a magazine, a bow that you hold to charge, and a grenade." },
  duelist: {
    name: "Duelist",
    text: "A three-hit combo, a parry that staggers, and a shove that throws back.",
  },
  wizard: { name: "Wizard", text: "Chain lightning, a beam that you hold and turn, and a patch of fire." },
};

/** Asks for a fighter and a name. */
export function joinCard(onJoin: (name: string, fighter: FighterKind) => void): HTMLElement {
  let fighter: FighterKind;
  const about = el("p");
  const legend = el("div", "attacks");
  const picker = choices("Fighter", FIGHTER_KINDS, (kind) => ABOUT[kind].name, choose);
  function choose(kind: FighterKind): void {
    fighter = kind;
    picker.mark(kind);
    about.textContent = ABOUT[kind].text;
    legend.replaceChildren(...FIGHTERS[kind].attacks.map((attack, i) => new AttackButton(attack, i).element));
  }
  choose("ranger");

  const name = el("input", { placeholder: "Your name", ariaLabel: "Your name", maxLength: 16 });
  const card = el(
    "form",
    "card panel",
    el("h2", {}, "Red against blue"),
    picker.element,
    about,
    legend,
    el("p", "hint", "W A S D walks, the mouse aims and R reloads. A second tab is a second player."),
    el("p", "touch-hint", "Drag on the ground to walk. Attacks aim at the nearest enemy."),
    el("div", "join", name, el("button", "primary", "Join the fight")),
  );
  card.onsubmit = (event) => {
    event.preventDefault();
    onJoin(name.value, fighter);
  };
  return card;
}
