import { fork, type ChildProcess } from "node:child_process";
import { on } from "node:events";
import { ISOLATED, NODE_FLAGS } from "../../test/e2e/support-process.ts";

type Methods = Record<string, (...args: never[]) => unknown>;

/** A child process whose methods are called one at a time. It ends with its parent. */
export class Worker<M extends Methods> {
  readonly #child: ChildProcess;
  readonly #ready: Promise<unknown>;

  constructor(file: URL) {
    this.#child = fork(file, {
      execArgv: NODE_FLAGS,
      env: { ...process.env, ...ISOLATED, DOTENV_CONFIG_QUIET: "true" },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.#ready = this.#nextResult();
  }

  async call<Name extends keyof M>(
    name: Name,
    ...args: Parameters<M[Name]>
  ): Promise<Awaited<ReturnType<M[Name]>>> {
    await this.#ready;
    this.#child.send({ name, args });
    return (await this.#nextResult()) as Awaited<ReturnType<M[Name]>>;
  }

  async #nextResult(): Promise<unknown> {
    // Colyseus sends its parent messages of its own, meant for PM2.
    for await (const [message] of on(this.#child, "message")) if ("result" in message) return message.result;
  }

  onExit(callback: () => void): void {
    this.#child.once("exit", callback);
  }
}

/** The child's side of `Worker`. */
export function serve(methods: Methods): void {
  process.on("disconnect", () => process.exit());
  process.on("message", async ({ name, args }: { name: string; args: never[] }) => {
    process.send!({ result: (await methods[name]!(...args)) ?? null });
  });
  process.send!({ result: "ready" });
}

/** Starts a stopwatch. It gives the ms since, and the share of one core that this process has used. */
export function stopwatch(): () => { ms: number; cpu: number } {
  const start = performance.now();
  const usage = process.cpuUsage();
  return () => {
    const ms = performance.now() - start;
    const { user, system } = process.cpuUsage(usage);
    return { ms, cpu: (user + system) / 1000 / ms };
  };
}
