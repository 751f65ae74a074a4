import { LINKS } from "../../../src/testing/links.ts";
import { listen } from "../../../test/support/listen.ts";
import { printTable, verdict } from "../../support/report.ts";
import { DRILLS, type Drill, type DrillName } from "./drills.ts";
import { MEASURES, type LinkName, type NoLag, type Runs } from "./measures.ts";
import { onSockets, onVirtualTime, withNoLag, type Run, type Setup } from "./runs.ts";

const ON = { predict: true, maxBackdateMs: 300 };
const OFF = { predict: false, maxBackdateMs: 0 };

/** How many seconds a drill is kept up for. */
type Length = (drill: Drill) => number;
type Play = (setup: Setup) => Promise<Run>;

/** Every drill, once. */
async function playAll(
  play: Play,
  setup: Omit<Setup, "drill" | "seconds">,
  secondsOf: Length,
): Promise<Runs> {
  const runs = Object.entries(DRILLS).map(async ([name, drill]) => [
    name,
    await play({ ...setup, drill, seconds: secondsOf(drill) }),
  ]);
  return Object.fromEntries(await Promise.all(runs)) as Runs;
}

async function playWithNoLag(secondsOf: Length, seed: number): Promise<NoLag> {
  const play = (name: DrillName) => withNoLag(DRILLS[name], secondsOf(DRILLS[name]), seed);
  return {
    rifleOn: await play("rifleOn"),
    rifleBeside: await play("rifleBeside"),
    arrow: await play("arrow"),
    held: await play("held"),
  };
}

interface Part {
  readonly title: string;
  readonly play: Play;
  readonly links: LinkName[];
  /** With prediction on. */
  readonly onLength: Length;
}

async function print({ title, play, links, onLength }: Part, seed: number) {
  const offLength: Length = (drill) => onLength(drill) / 4;
  const [noLag, noLagForOff] = [await playWithNoLag(onLength, seed), await playWithNoLag(offLength, seed)];
  const columns = [];
  for (const link of links) {
    const setup = { link: LINKS[link], seed };
    const on = await playAll(play, { ...setup, ...ON }, onLength);
    const off = await playAll(play, { ...setup, ...OFF }, offLength);
    const cells = MEASURES.map(({ of, show, atLeast, atMost }) => {
      const [ours, theirs] = [of(on, noLag), of(off, noLagForOff)];
      const isMet = ours >= (atLeast?.[link] ?? -Infinity) && ours <= (atMost?.[link] ?? Infinity);
      const cell = verdict(isMet) === "met" ? show(ours) : `**Missed: ${show(ours)}**`;
      return Number.isNaN(theirs) ? cell : `${cell} (${show(theirs)})`;
    });
    columns.push({ link, cells });
  }
  printTable(
    `${title}: the player's own attacks (in brackets, with prediction and backdating off)`,
    MEASURES.map((measure, row) => ({
      Measure: measure.name,
      ...Object.fromEntries(columns.map(({ link, cells }) => [link, cells[row]!])),
      "No lag": measure.noLag?.(noLag) ?? "",
    })),
  );
}

export function printOwnOnVirtualTime(seconds: number, seed: number): Promise<void> {
  // Only one simulation runs at a time.
  let last: Promise<Run> | undefined;
  const inTurn: Play = (setup) => (last = Promise.resolve(last).then(() => onVirtualTime(setup)));
  const onLength: Length = ({ lasts = 1 }) => lasts * seconds;
  return print(
    {
      title: "Virtual time",
      play: inTurn,
      links: ["lan", "broadband", "mobile", "bad"],
      onLength,
    },
    seed,
  );
}

export async function printOwnOnSockets(seconds: number, seed: number): Promise<void> {
  const { server, port } = await listen();
  await print(
    {
      title: "Real sockets",
      play: (setup) => onSockets(setup, server, port),
      links: ["broadband", "mobile"],
      onLength: () => seconds,
    },
    seed,
  );
  await server.gracefullyShutdown(false);
}
