/**
 * Rounds what the game writes to one whole-number field, and keeps what is left over for the next write, so that
 * `unit.hp += 0.2` adds up.
 */
export class FractionCarry {
  #leftOver = 0;
  /** The latest write, and the field's value before it. */
  #written = NaN;
  #before = NaN;
  #isAssigned = false;

  round(written: number, before: number): number {
    // If the game writes the same number whatever the field held, it is assigning, as in `maxHp = base * 1.125`.
    // Carrying that fraction would make the field flicker between two values.
    this.#isAssigned = written === this.#written && (this.#isAssigned || before !== this.#before);
    this.#written = written;
    this.#before = before;
    const exact = this.#isAssigned ? written : written + this.#leftOver;
    const whole = Math.round(exact);
    this.#leftOver = this.#isAssigned ? 0 : exact - whole;
    return whole;
  }

  /** The field is at its maximum, so a gain is not saved up. */
  dropGain(): void {
    this.#leftOver = Math.min(this.#leftOver, 0);
  }
}
