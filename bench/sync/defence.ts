// Whether a defence counts from its key press. The defender and the observers go only by what their views draw.
import { simulate, type Link } from "colyseus-combat/testing";
import { LINKS } from "../../src/testing/links.ts";
import { DEFENCES, THREATS } from "../../test/support/defences.ts";
import { openDuel, type Trial } from "../../test/support/defence-trials.ts";
import { seededRandom } from "../../test/support/random.ts";
import { median, percent, printTable, verdict } from "../support/report.ts";

type LinkName = "lan" | "broadband" | "mobile";
type Played = Trial & { readonly defence: string; readonly kind: "timely" | "late" | "none" };

/** Of every five trials, three have a press 20 to 190 ms before the blow, one just after it, and one none. */
const KINDS = ["timely", "timely", "timely", "late", "none"] as const;

async function play(link: Link, trials: number, seed: number): Promise<Played[]> {
  const played: Played[] = [];
  const random = seededRandom(seed);
  for (const defence of Object.keys(DEFENCES))
    for (const threat of Object.keys(THREATS))
      for (const isBot of [true, false]) {
        const duel = await openDuel(
          (room) => simulate(room, { seed: seed + played.length }),
          link,
          defence,
          isBot,
        );
        for (let i = 0; i < trials; i++) {
          const kind = KINDS[i % KINDS.length]!;
          const earlyMs = { timely: 20 + 170 * random(), late: 0, none: undefined }[kind];
          played.push({ defence, kind, ...(await duel.trial(threat, earlyMs, 100 * random())) });
        }
        duel.sim.check();
        await duel.sim.dispose();
      }
  return played;
}

const shareOf = (all: Played[], holds: (trial: Played) => boolean) => all.filter(holds).length / all.length;
const judged = (share: number, isMet: boolean) => `${percent(share)}, ${verdict(isMet)}`;

function cellsOf(played: Played[], name: LinkName): Record<string, string> {
  const isMobile = name === "mobile";
  const timely = played.filter(({ kind, coversBlow }) => kind === "timely" && coversBlow);
  const works = (some: Played[]) => {
    const share = shareOf(some, ({ isStopped }) => isStopped);
    return `${judged(share, share >= (isMobile ? 0.97 : 0.99))} (${some.length})`;
  };
  const late = shareOf(
    played.filter(({ kind }) => kind === "late"),
    ({ isStopped }) => isStopped,
  );
  const shown = shareOf(
    timely.filter(({ isStopped }) => isStopped),
    ({ wasShownHit }) => wasShownHit,
  );
  const landed = played.filter(({ kind }) => kind !== "timely");
  const sameFrame = (["attacker", "defender", "spectator"] as const).map((who) => {
    const share = shareOf(landed, ({ seen }) => seen[who].changedWithBlow);
    return [
      `HP or pendingDamage changes in the frame of the blow: ${who}`,
      judged(share, share >= (isMobile ? 0.97 : 0.995)),
    ];
  });
  const waitMs = median(landed.flatMap(({ seen }) => Object.values(seen).map(({ dropMs }) => dropMs)));
  return {
    ...Object.fromEntries(
      Object.keys(DEFENCES).map((each) => [
        `A timely ${each} works`,
        works(timely.filter(({ defence }) => defence === each)),
      ]),
    ),
    "A defence that is pressed after the blow works": judged(late, late === 0),
    "The defender is shown a hit that they stopped": judged(shown, shown <= (isMobile ? 0.03 : 0)),
    ...(Object.fromEntries(sameFrame) as Record<string, string>),
    "From a pending blow to its HP drop, median": `${Math.round(waitMs)} ms, ${verdict(waitMs <= 2 * LINKS[name].oneWayMs + 50)}`,
  };
}

export async function printDefence(seconds: number, seed: number): Promise<void> {
  const columns: [string, Record<string, string>][] = [];
  for (const name of ["lan", "broadband", "mobile"] as const)
    columns.push([name, cellsOf(await play(LINKS[name], Math.ceil(seconds / 6), seed), name)]);
  printTable(
    "Virtual time: a roll, a parry and a turned shield, against a player's and a bot's blow, arrow, splash and beam",
    Object.keys(columns[0]![1]).map((row) => ({
      Measure: row,
      ...Object.fromEntries(columns.map(([name, cells]) => [name, cells[row]!])),
    })),
  );
}
