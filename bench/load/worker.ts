import { fork, type ChildProcess } from "node:child_process";
import { on } from "node:events";
import { fileURLToPath } from "node:url";
import { ISOLATED, NODE_FLAGS } from "../../test/e2e/support-process.ts";

type Methods = Record<string, (...args: never[]) => unknown>;

const TSX_TSCONFIG_PATH = fileURLToPath(new URL("tsconfig.compiled.json", import.meta.url));

// A signal would end the process without its "exit" handlers, which end the children.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

/** A child process, on the compiled package, whose methods are called one at a time. It ends with its parent. */
export class Worker<M extends Methods> {
  readonly #child: ChildProcess;
  readonly #ready: Promise<unknown>;

  constructor(file: URL) {
    this.#child = fork(file, {
      execArgv: NODE_FLAGS,
      env: { ...process.env, ...ISOLATED, DOTENV_CONFIG_QUIET: "true", TSX_TSCONFIG_PATH },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    process.once("exit", () => this.#child.kill("SIGKILL"));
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

/** For a run that has no use for part of its results: it fails if a worker ends, or if it is not over in time. */
export function abortOnTrouble(workers: readonly Pick<Worker<Methods>, "onExit">[], withinMs: number): void {
  const abort = (problem: string) => {
    console.error(problem);
    process.exit(1);
  };
  for (const worker of workers)
    worker.onExit(() => abort("A worker process ended, so the run was cut short."));
  setTimeout(
    () => abort(`The run took over ${Math.round(withinMs / 1000)} s. Is the machine busy?`),
    withinMs,
  );
}
