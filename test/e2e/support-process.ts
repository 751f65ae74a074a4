import { spawn, type ChildProcess, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo, type Server } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

type Falsy = undefined | null | false | 0 | "";

/** Polls until `find` gives something, and returns it. `what` completes "Timed out waiting for". */
export async function waitFor<T>(
  what: string,
  find: () => T | Falsy | Promise<T | Falsy>,
  timeoutMs = 25_000,
): Promise<T> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(20)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}

/** Takes a loopback port, and answers nothing on it. */
export async function holdPort(): Promise<{ port: number; holder: Server }> {
  const holder = createServer((socket) => socket.resume().on("error", () => {})).listen(0, "127.0.0.1");
  await once(holder, "listening");
  return { port: (holder.address() as AddressInfo).port, holder };
}

export async function freePort(): Promise<number> {
  const { port, holder } = await holdPort();
  await once(holder.close(), "close");
  return port;
}

/** A child process, with all that it has printed. */
export class Program {
  stdout = "";
  stderr = "";
  /** Its exit code, or null if a signal ended it or it could not start. */
  readonly exited: Promise<number | null>;
  readonly #child: ChildProcess;
  #running = true;
  /** It was started `detached`, so it leads a group of processes, which `stop` ends together. */
  readonly #isGroup: boolean;

  constructor(command: string, args: readonly string[], options: SpawnOptions = {}) {
    this.#isGroup = options.detached ?? false;
    this.#child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
    this.#child.stdout!.on("data", (text: Buffer) => (this.stdout += text.toString()));
    this.#child.stderr!.on("data", (text: Buffer) => (this.stderr += text.toString()));
    this.#child.on("error", (error) => (this.stderr += error.message));
    this.exited = new Promise((resolve) =>
      this.#child.on("close", (code) => {
        this.#running = false;
        resolve(code);
      }),
    );
  }

  /** Waits for `pattern` on its standard output. Rejects, with what it printed, if it ends first. */
  printed(pattern: RegExp): Promise<RegExpExecArray> {
    const name = this.#child.spawnargs.join(" ");
    return waitFor(`\`${name}\` to print ${pattern}`, () => {
      const match = pattern.exec(this.stdout);
      if (!match && !this.#running) throw new Error(`\`${name}\` ended:\n${this.stdout}${this.stderr}`);
      return match;
    });
  }

  /** Makes it hang for the length of `during`: its sockets stay open, and it answers nothing. */
  async hang<T>(during: () => Promise<T>): Promise<T> {
    this.#child.kill("SIGSTOP");
    try {
      return await during();
    } finally {
      this.#child.kill("SIGCONT");
    }
  }

  stop(signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> {
    if (!this.#isGroup) this.#child.kill(signal);
    else if (this.#running) process.kill(-this.#child.pid!, signal);
    return this.exited;
  }
}

/** How Node runs this repo's TypeScript, from its root. */
export const NODE_FLAGS = [
  "--experimental-websocket",
  "--disable-warning=ExperimentalWarning",
  "--import",
  "tsx",
];

/** A server of its own on a free loopback port. Empty settings also keep a developer's `.env` out. */
export const ISOLATED = { HOST: "127.0.0.1", PORT: "0", REDIS_URL: "", PUBLIC_ADDRESS: "", REPLAY_DIR: "" };

/** Runs the server as `npm start` does. */
export function runServer(settings: Partial<typeof ISOLATED> = {}): Program {
  const env = { ...process.env, ...ISOLATED, ...settings };
  return new Program(process.execPath, [...NODE_FLAGS, "rooms/main.ts"], { env });
}

/** The URL that a server prints once it listens. */
export async function urlOf(server: Program): Promise<string> {
  return (await server.printed(/running at (\S+)\n/))[1]!;
}
