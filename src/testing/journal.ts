import type { CombatView } from "../client/combat-view.ts";
import type { ViewEvent } from "../client/scene/picture.ts";
import type { OrderRefusal } from "../plugin/client-metrics.ts";
import type { CombatEvent } from "../protocol/events.ts";
import { describeEvent, describeRefusal } from "./descriptions.ts";
import { isHpChange } from "./server-log.ts";
import type { VirtualTime } from "./virtual-time.ts";

/** The server's column. No session id can be mistaken for this name. */
const SERVER = "(server)";

interface Entry {
  readonly at: number;
  readonly column: string;
  /** An event is put into words only if someone asks for the timeline. */
  readonly what: string | ViewEvent;
  /** For a shown change of HP: what the unit's bar showed at the end of that frame. */
  readonly hp?: number;
}

/** What the server did and what each client drew, on the simulation's clock. */
export class Journal {
  readonly #time: VirtualTime;
  readonly #entries: Entry[] = [];
  /** By the id of a swing that was late, or of its projectile: its `lateMs`. */
  readonly #lateMs = new Map<number, number>();

  constructor(time: VirtualTime) {
    this.#time = time;
  }

  addEvent(event: CombatEvent): void {
    if (event.type === "swing" && event.lateMs) this.#lateMs.set(event.id, event.lateMs);
    if (event.type === "launch" && this.#lateMs.has(event.swing))
      this.#lateMs.set(event.id, this.#lateMs.get(event.swing)!);
    this.#entries.push({ at: this.#time.now, column: SERVER, what: event });
  }

  addRefusal(refusal: OrderRefusal): void {
    this.addNote(SERVER, describeRefusal(refusal));
  }

  addNote(sessionId: string, text: string): void {
    this.#entries.push({ at: this.#time.now, column: sessionId, what: text });
  }

  addFrame(sessionId: string, view: CombatView, events: readonly ViewEvent[]): void {
    for (const what of events) {
      const hp = isHpChange(what) ? view.units.get(what.target)?.hp : undefined;
      this.#entries.push({ at: this.#time.now, column: sessionId, what, hp });
    }
  }

  /** A table with a column for the server and for each of these clients. Lines that have one time are of one frame. */
  table(sessionIds: readonly string[], fromMs: number, toMs: number): string {
    const columns = [SERVER, ...sessionIds];
    const moments = new Map<number, string[][]>();
    for (const entry of this.#entries) {
      const { at, column } = entry;
      if (at < fromMs || at > toMs || !columns.includes(column)) continue;
      if (!moments.has(at))
        moments.set(
          at,
          columns.map(() => []),
        );
      moments.get(at)![columns.indexOf(column)]!.push(this.#textOf(entry));
    }
    const rows = [["ms", "server", ...sessionIds]];
    for (const [at, cells] of moments) {
      for (let line = 0; cells.some((cell) => line < cell.length); line++)
        rows.push([String(at), ...cells.map((cell) => cell[line] ?? "")]);
    }
    const widths = rows[0]!.map((_, i) => rows.reduce((most, row) => Math.max(most, row[i]!.length), 0));
    const pad = (cell: string, i: number) => (i === 0 ? cell.padStart(widths[i]!) : cell.padEnd(widths[i]!));
    return rows.map((row) => row.map(pad).join(" | ").trimEnd()).join("\n");
  }

  #textOf({ what, column, hp }: Entry): string {
    if (typeof what === "string") return what;
    const text = describeEvent(what, hp);
    const lateMs =
      column === SERVER && what.type === "miss" && this.#lateMs.get(what.projectile ?? what.swing ?? 0);
    return lateMs ? `${text}, after a swing ${lateMs} ms late` : text;
  }
}
