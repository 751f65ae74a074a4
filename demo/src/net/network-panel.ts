import type { Delay } from "./delay-traffic.ts";
import { choices } from "../ui/choices.ts";
import { el } from "../ui/dom.ts";
import "./network-panel.css";

const STALL_EVERY_MS = 4000;

const SLIDERS = [
  { key: "latency", name: "Latency", hint: "each way", max: 300 },
  { key: "jitter", name: "Jitter", hint: "at most", max: 200 },
  { key: "stall", name: "Stalls", hint: `every ${STALL_EVERY_MS / 1000} s`, max: 500 },
] as const;

/** The longest that a message can be held. */
export const MAX_DELAY_MS = SLIDERS.reduce((sum, { max }) => sum + max, 0);

const PRESETS = [
  { name: "Perfect", latency: 0, jitter: 0, stall: 0 },
  { name: "Wi-Fi", latency: 20, jitter: 20, stall: 0 },
  // A round trip of 150 ms on average.
  { name: "Mobile", latency: 60, jitter: 30, stall: 0 },
  { name: "Train", latency: 150, jitter: 150, stall: 400 },
] as const;

export interface NetworkPanel {
  /** The presets and the sliders. */
  readonly element: HTMLElement;
  /** The row of presets alone, for a screen with no room for the sliders. */
  readonly presets: HTMLElement;
  /** What they add up to, for `delayTraffic`. */
  readonly delay: Delay;
}

/** Lets the user choose a link. `onChange` is called at each change, but not for the first link, which is Mobile. */
export function networkPanel(onChange: () => void): NetworkPanel {
  const ms = { latency: 0, jitter: 0, stall: 0 };

  const sliders = SLIDERS.map(({ key, name, hint, max }) => {
    const output = el("b");
    const input = el("input", { type: "range", max: `${max}`, step: "10", ariaLabel: name });
    const set = (value: number) => {
      ms[key] = input.valueAsNumber = value;
      output.textContent = `${value} ms`;
    };
    input.oninput = () => {
      set(input.valueAsNumber);
      presets.mark(undefined);
      onChange();
    };
    return {
      key,
      set,
      element: el("label", "slider", el("span", {}, `${name} `, output, el("small", {}, ` ${hint}`)), input),
    };
  });

  function apply(preset: (typeof PRESETS)[number]): void {
    for (const { key, set } of sliders) set(preset[key]);
    presets.mark(preset);
  }

  const presets = choices(
    "Network",
    PRESETS,
    ({ name }) => name,
    (preset) => {
      apply(preset);
      onChange();
    },
  );
  apply(PRESETS.find(({ name }) => name === "Mobile")!);

  return {
    element: el("div", "network panel", presets.element, ...sliders.map(({ element }) => element)),
    presets: presets.element,
    delay: (now) => Math.max(0, ms.stall - (now % STALL_EVERY_MS)) + ms.latency + Math.random() * ms.jitter,
  };
}
