import { cpus, totalmem } from "node:os";

export function percentile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? NaN;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export const percent = (share: number) => `${(100 * share).toFixed(2)}%`;

/** Prints a Markdown table. */
export function printTable(title: string, rows: readonly Record<string, string | number>[]): void {
  const heads = Object.keys(rows[0]!);
  const widths = heads.map((head) => Math.max(head.length, ...rows.map((row) => String(row[head]).length)));
  const line = (cells: unknown[]) =>
    `| ${cells.map((cell, i) => String(cell).padEnd(widths[i]!)).join(" | ")} |`;
  const lines = [heads, widths.map((width) => "-".repeat(width)), ...rows.map(Object.values)].map(line);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}

export function printHardware(): void {
  console.log(
    `${cpus().length} × ${cpus()[0]!.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
  );
}

/** "met" or "MISSED". A miss fails the process. */
export function verdict(met: boolean): string {
  if (!met) process.exitCode = 1;
  return met ? "met" : "MISSED";
}

/** A row of a table of targets. */
export function atMost(measure: string, result: number, most: number, detail = "") {
  return {
    Measure: measure,
    Result: `${result.toFixed(2)}${detail && ` (${detail})`}`,
    "At most": most,
    Target: verdict(result <= most),
  };
}

/** In ms. */
export function timed(run: () => unknown): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

/** In bytes, after a full collection. Needs `--expose-gc`. */
export function memoryInUse(): number {
  globalThis.gc!();
  globalThis.gc!();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}
