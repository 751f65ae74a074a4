import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";

const TIMEOUT_MS = 5 * 60_000;

/** Runs a shell command, and gives back what it printed whether or not it succeeds. */
export function attempt(command: string, options: SpawnSyncOptions = {}) {
  const result = spawnSync(command, { shell: true, timeout: TIMEOUT_MS, ...options, encoding: "utf8" });
  const output = `${result.stdout}${result.stderr}${result.error?.message ?? ""}`;
  return { ok: result.status === 0, stdout: result.stdout, output };
}

/** Returns its standard output. Throws, with all that it printed, if it fails. */
export function run(command: string, options: SpawnSyncOptions = {}): string {
  const { ok, stdout, output } = attempt(command, options);
  if (!ok) throw new Error(`\`${command}\` failed:\n${output}`);
  return stdout;
}

/** Without the checkout's own tools, which `npm run` puts on PATH and a user would not have. */
export function userEnvironment(): NodeJS.ProcessEnv {
  const folders = process.env
    .PATH!.split(delimiter)
    .filter((folder) => !folder.endsWith(join("node_modules", ".bin")));
  return { ...process.env, PATH: folders.join(delimiter) };
}

/** Runs one named check, and reports it with its time. */
export async function check<T>(name: string, body: () => T | Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await body();
  console.log(`ok: ${name} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
  return result;
}

/** A new folder outside the checkout, which is removed when this process ends. */
export function scratchFolder(name: string): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `combat-${name}-`)));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** `files` is by path within `folder`. Anything but a string is written as JSON. */
export function writeFiles(folder: string, files: Record<string, string | object>): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
}
