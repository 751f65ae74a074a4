import type { Combat } from "colyseus-combat";
import type { AttackName } from "./attacks.ts";
import { ATTACK_NAMES, COMMANDS, aimOf, headingOf, orderOf, type Frame } from "./input.ts";
import { move } from "./movement.ts";
import type { Fighter } from "./state.ts";

/** An order that jitter brought this early is held. The view expects the plugin's `orderBufferMs`. */
const BUFFER_MS = 150;
/** The longest stall whose steps are all taken when they arrive together. */
const MAX_CATCH_UP_MS = 700;

/** Plays one fighter from its client's input frames. */
export class Player {
  readonly #combat: Combat<AttackName>;
  readonly #unit: Fighter;
  /** The walking time that it has not used yet. It grows with the clock, so sending faster gains no speed. */
  #allowanceMs = MAX_CATCH_UP_MS;

  constructor(combat: Combat<AttackName>, unit: Fighter) {
    this.#combat = combat;
    this.#unit = unit;
  }

  /** Call it once a tick, with all the frames that have arrived. */
  play(frames: readonly Frame[], dtMs: number): void {
    this.#allowanceMs = Math.min(this.#allowanceMs + dtMs, MAX_CATCH_UP_MS);
    for (const frame of frames) {
      this.#obey(frame);
      if (this.#allowanceMs < dtMs) continue;
      this.#allowanceMs -= dtMs;
      move(this.#unit, headingOf(frame), dtMs);
    }
  }

  #obey(frame: Frame): void {
    const combat = this.#combat;
    const unit = this.#unit.id;
    const attack = ATTACK_NAMES[frame.attack];
    if (!attack) return;
    const stamp = { key: frame.key || undefined, at: frame.at || undefined };
    const aim = { ...aimOf(attack, frame), ...stamp };
    switch (COMMANDS[frame.command]) {
      case "attack":
        return void combat.attack({
          unit,
          ...orderOf(attack, frame),
          ...stamp,
          ahead: true,
          bufferMs: BUFFER_MS,
        });
      case "aim":
        return void combat.aim(unit, aim);
      case "release":
        return void combat.release(unit, aim);
      case "reload":
        return void combat.reload(unit, attack, stamp);
    }
  }
}
