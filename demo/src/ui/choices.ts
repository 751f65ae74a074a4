import { el } from "./dom.ts";

export interface Choices<T> {
  readonly element: HTMLElement;
  /** Marks one as chosen, or none, without calling `onChoose`. */
  mark(chosen: T | undefined): void;
}

/** A row of buttons, of which one is chosen. */
export function choices<T>(
  name: string,
  options: readonly T[],
  labelOf: (option: T) => string,
  onChoose: (option: T) => void,
): Choices<T> {
  const mark = (chosen: T | undefined) =>
    buttons.forEach((button, i) => (button.ariaPressed = String(options[i] === chosen)));
  const buttons = options.map((option) => {
    const onclick = () => {
      mark(option);
      onChoose(option);
    };
    return el("button", { type: "button", onclick }, labelOf(option));
  });
  return { element: el("div", { className: "choices", role: "group", ariaLabel: name }, ...buttons), mark };
}
