import { FIGHTER_KINDS, type FighterKind } from "../../../rooms/skirmish/fighters.ts";
import { choices } from "../ui/choices.ts";
import { el } from "../ui/dom.ts";
import { AttackButton } from "./attack-button.ts";
import { DUEL, SKIRMISH, type Mode } from "./modes.ts";

const ABOUT_DUEL =
  "One opponent, with slow blows that you can see coming. It is a bot until a second tab joins.";

const ABOUT: Record<FighterKind, { readonly name: string; readonly text: string }> = {
  ranger: { name: "Ranger", text: "A rifle that R reloads, a bow that you hold to charge, and a grenade." },
  duelist: {
    name: "Duelist",
    text: "A combo that ends in a knockback, a parry that sends shots back, and a hidden trap.",
  },
  wizard: { name: "Wizard", text: "Chain lightning, a beam that you hold and turn, and a patch of fire." },
};

export interface Entry {
  readonly name: string;
  readonly mode: Mode;
  readonly fighter: FighterKind;
}

/** Asks for a game, a fighter and a name. `onMode` is called for each game that is chosen, the first included. */
export function joinCard(onMode: (mode: Mode) => void, onJoin: (entry: Entry) => void): HTMLElement {
  const chosen = { mode: DUEL, fighter: "ranger" as FighterKind };
  const about = el("p", "about");
  const legend = el("div", "attacks");
  const modes = choices(
    "Game",
    [DUEL, SKIRMISH],
    ({ name }) => name,
    (mode) => choose({ mode }),
  );
  const fighters = choices(
    "Fighter",
    FIGHTER_KINDS,
    (kind) => ABOUT[kind].name,
    (fighter) => choose({ fighter }),
  );

  function choose(change: Partial<typeof chosen>): void {
    const { mode, fighter } = Object.assign(chosen, change);
    modes.mark(mode);
    fighters.mark(fighter);
    fighters.element.hidden = mode === DUEL;
    about.textContent = mode === DUEL ? ABOUT_DUEL : ABOUT[fighter].text;
    legend.replaceChildren(
      ...mode.buttonsOf(fighter).map((attack, i) => new AttackButton(attack, i).element),
    );
    if (change.mode) onMode(mode);
  }
  choose(chosen);

  const name = el("input", { placeholder: "Your name", ariaLabel: "Your name", maxLength: 16 });
  const card = el(
    "form",
    "card panel",
    modes.element,
    fighters.element,
    about,
    legend,
    el("p", "hint", "W A S D walks and the mouse aims."),
    el("p", "touch-hint", "Drag on the ground to walk. Attacks aim at the nearest enemy."),
    el("div", "join", name, el("button", "primary", "Join the fight")),
  );
  card.onsubmit = (event) => {
    event.preventDefault();
    onJoin({ name: name.value, ...chosen });
  };
  return card;
}
