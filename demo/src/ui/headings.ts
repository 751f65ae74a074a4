import { el } from "./dom.ts";

/** Names the client that draws a picture. */
export interface Heading {
  readonly title: string;
  readonly hint: string;
  /** It is a `CombatView`, and not the plain client. */
  readonly isView: boolean;
}

export const PLAIN: Heading = {
  title: "Plain client",
  hint: "animates on arrival, takes HP from state",
  isView: false,
};
export const VIEW: Heading = { title: "CombatView", hint: "draws blow and HP on one timeline", isView: true };

/** Put it in a battlefield's `slot`. It then stays above that picture, however the pictures are laid out. */
export function heading({ title, hint, isView }: Heading): HTMLElement {
  return el("h2", isView ? "side-heading view" : "side-heading", title, el("small", {}, hint));
}
