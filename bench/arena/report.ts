import { MIN_INPUT_HZ } from "../load/search.ts";
import { atMost, mean, percent, printTable } from "../support/report.ts";
import type { ClientMethods } from "./clients-worker.ts";
import { CONTENDERS, LIMITS, type Contender } from "./contenders.ts";
import { MESSAGE_TYPES, type MessageType } from "./traffic.ts";

/** One contender's turn. `cpu` is the server's share of a core, for each room; `writes` are for one client and one second. */
export type Turn = Awaited<ReturnType<ClientMethods["measure"]>> & {
  contender: Contender;
  cpu: number;
  writes: number;
};

export function printResults(turns: readonly Turn[]): void {
  const turnsOf = (contender: Contender) => turns.filter((turn) => turn.contender === contender);
  const average = (contender: Contender, of: (turn: Turn) => number) => mean(turnsOf(contender).map(of));
  const cpuOf = (contender: Contender) => average(contender, ({ cpu }) => cpu);
  const ratioOf = (contender: Contender) => cpuOf(contender) / cpuOf("no combat");

  printTable(
    "Server CPU for one arena",
    CONTENDERS.map((contender) => ({
      Room: contender,
      "Share of a core": percent(cpuOf(contender)),
      "By round": turnsOf(contender)
        .map(({ cpu }) => percent(cpu))
        .join(", "),
      "Against no combat": ratioOf(contender).toFixed(2),
      "Units alive": percent(average(contender, ({ alive }) => alive)),
    })),
  );

  function trafficOf(contender: Contender, types: readonly MessageType[]): string {
    const sum = (count: "messages" | "bytes") =>
      types.reduce((sum, type) => sum + average(contender, ({ received }) => received[type][count]), 0);
    return `${sum("messages").toFixed(1)}, ${sum("bytes").toFixed(0)} B`;
  }
  const typesSeen = MESSAGE_TYPES.filter((type) => turns.some(({ received }) => received[type].messages > 0));
  printTable(
    "Messages and bytes that each client is sent in a second",
    CONTENDERS.map((contender) => ({
      Room: contender,
      ...Object.fromEntries(typesSeen.map((type) => [type, trafficOf(contender, [type])])),
      All: trafficOf(contender, typesSeen),
      "System calls": average(contender, ({ writes }) => writes).toFixed(1),
    })),
  );

  printTable(
    "What each client does in a second, and the CPU of the clients' process",
    CONTENDERS.map((contender) => ({
      Room: contender,
      Inputs: average(contender, ({ inputs }) => inputs).toFixed(1),
      Orders: average(contender, ({ orders }) => orders).toFixed(2),
      Hits: average(contender, ({ hits }) => hits).toFixed(2),
      CPU: percent(average(contender, ({ clientCpu }) => clientCpu)),
    })),
  );

  printTable(
    "Limits",
    Object.entries(LIMITS).map(([contender, limit]) =>
      atMost(`Server CPU of a ${contender} room, against no combat`, ratioOf(contender as Contender), limit),
    ),
  );

  if (
    turns.some(
      ({ contender, inputs, hits }) => inputs < MIN_INPUT_HZ || (contender !== "no combat" && hits === 0),
    )
  ) {
    console.error("\nIn some turn the clients fell behind or landed no hit, so these figures do not count.");
    process.exitCode = 1;
  }
}
