/** A unit assists in a kill if it took HP from the victim this recently. */
const ASSIST_MS = 10_000;
/** A log is tidied once it has doubled, and has at least this many hits. */
const FEW = 32;

/** Who has taken HP from one life, and when. Every hit is written here, so a hit only appends. */
export class HurtLog {
  /** id, time, id, time, ... oldest first. */
  #entries: (string | number)[] = [];
  #tidyAtLength = 2 * FEW;

  add(id: string, now: number): void {
    if (this.#entries.push(id, now) < this.#tidyAtLength) return;
    this.#entries = [...this.latestById(now)].flat();
    this.#tidyAtLength = 2 * Math.max(FEW, this.#entries.length);
  }

  /** When each unit last struck, if that was recent. Oldest first. */
  latestById(now: number): Map<string, number> {
    const latest = new Map<string, number>();
    for (let i = 0; i < this.#entries.length; i += 2) {
      const [id, at] = [this.#entries[i] as string, this.#entries[i + 1] as number];
      if (now - at > ASSIST_MS) continue;
      latest.delete(id);
      latest.set(id, at);
    }
    return latest;
  }
}
