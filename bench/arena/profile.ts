import { readFileSync } from "node:fs";
import type { Profiler, Runtime } from "node:inspector";
import { percent, printTable } from "../support/report.ts";

const TOP = 15;

/** Prints where the main thread's samples fell, leaving out those in which it was idle. */
export function printProfile(title: string, file: string): void {
  const { nodes } = JSON.parse(readFileSync(file, "utf8")) as Profiler.Profile;
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const self = new Map<string, number>();
  const inclusive = new Map<string, number>();
  const byOwner = new Map<string, number>();
  let total = 0;

  function visit({ callFrame, hitCount = 0, children = [] }: Profiler.ProfileNode, callers: string[]): void {
    if (callFrame.functionName === "(idle)") return;
    const name = nameOf(callFrame);
    const stack = [...callers, name];
    total += hitCount;
    add(self, name, hitCount);
    add(byOwner, ownerOf(callFrame), hitCount);
    // A function that is on the stack twice counts once.
    for (const caller of new Set(stack)) add(inclusive, caller, hitCount);
    for (const id of children) visit(byId.get(id)!, stack);
  }
  for (const id of nodes[0]!.children ?? []) visit(byId.get(id)!, []);

  const top = (counts: Map<string, number>, head: string, rows: number) =>
    [...counts]
      .sort((a, b) => b[1] - a[1])
      .slice(0, rows)
      .map(([name, count]) => ({ [head]: name, Share: percent(count / total) }));
  printTable(`${title}: self time by owner (${total} samples, in ${file})`, top(byOwner, "Owner", TOP));
  printTable(`${title}: self time`, top(self, "Function", TOP));
  // Node's own callers would fill the top of this one.
  printTable(`${title}: inclusive time`, top(inclusive, "Function", 3 * TOP));
}

function add(counts: Map<string, number>, key: string, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

function nameOf(frame: Runtime.CallFrame): string {
  const name = `\`${frame.functionName || "(anonymous)"}\``;
  return frame.url
    ? `${name} in ${frame.url.split("/").at(-1)}:${frame.lineNumber + 1}, ${ownerOf(frame)}`
    : name;
}

function ownerOf({ url, functionName }: Runtime.CallFrame): string {
  if (!url) return functionName.startsWith("(") ? functionName : "native calls, such as socket writes";
  if (url.startsWith("node:")) return "Node";
  const dependency = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(url)?.[1];
  return dependency ?? (url.includes("/dist/") ? "colyseus-combat" : "the room");
}
