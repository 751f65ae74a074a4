import { cpSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, relative, resolve } from "node:path";
import { run, userEnvironment } from "../shell.ts";

// Its declarations describe an ES module, but it is CommonJS.
const dockerignore = createRequire(import.meta.url)("@balena/dockerignore") as () => {
  add(patterns: string): { ignores(path: string): boolean };
};

/** A stage of the Dockerfile, built in a folder that stands for its file system. */
export interface Stage {
  readonly root: string;
  /** The real path of its WORKDIR. */
  cwd: string;
  readonly env: Record<string, string>;
  user?: string;
  healthCheck?: [string, ...string[]];
  command?: [string, ...string[]];
}

/**
 * Carries out the Dockerfile's instructions inside `folder`, with this machine's Node for the base image, and
 * returns the last stage. It throws on an instruction that it does not know, rather than skip it.
 */
export function buildImage(folder: string): Stage {
  const context = join(folder, "context");
  const ignored = dockerignore().add(readFileSync(".dockerignore", "utf8"));
  cpSync(resolve("."), context, {
    recursive: true,
    filter: (path) => path === resolve(".") || !ignored.ignores(relative(".", path)),
  });

  const stages = new Map<string, Stage>();
  let stage!: Stage;
  for (const line of instructions()) {
    console.log(`  ${line}`);
    const [keyword, ...words] = line.split(/\s+/) as [string, ...string[]];
    const rest = line.slice(keyword.length).trim();
    if (keyword === "FROM") {
      const root = join(folder, `stage-${stages.size}`);
      stages.set(words[2] ?? String(stages.size), (stage = { root, cwd: root, env: {} }));
    } else if (keyword === "WORKDIR") mkdirSync((stage.cwd = pathIn(stage, rest)), { recursive: true });
    else if (keyword === "ENV")
      Object.assign(stage.env, Object.fromEntries(words.map((word) => word.split("="))));
    else if (keyword === "COPY") copy(words, stage, (name) => (name ? stages.get(name)!.root : context));
    else if (keyword === "RUN") run(rest, { cwd: stage.cwd, env: environmentOf(stage) });
    else if (keyword === "USER") stage.user = rest;
    else if (keyword === "HEALTHCHECK") stage.healthCheck = JSON.parse(rest.slice(rest.indexOf("[")));
    else if (keyword === "CMD") stage.command = JSON.parse(rest);
    else if (keyword !== "EXPOSE") throw new Error(`This check cannot carry out ${keyword}.`);
  }
  return stage;
}

export function environmentOf(stage: Stage): NodeJS.ProcessEnv {
  return { ...userEnvironment(), ...stage.env };
}

/** The real path of a path in the image. */
export function pathIn(stage: Stage, path: string): string {
  return join(path.startsWith("/") ? stage.root : stage.cwd, path);
}

function instructions(): string[] {
  const text = readFileSync("Dockerfile", "utf8")
    .replace(/^\s*#.*$/gm, "")
    .replace(/\\\r?\n\s*/g, "");
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

function copy(words: string[], stage: Stage, rootOf: (stageName?: string) => string): void {
  const from = rootOf(words.find((word) => word.startsWith("--from="))?.split("=")[1]);
  const sources = words.filter((word) => !word.startsWith("--"));
  const target = sources.pop()!;
  for (const source of sources) {
    const path = join(from, source);
    const intoFolder = target.endsWith("/") && statSync(path).isFile();
    cpSync(path, join(pathIn(stage, target), intoFolder ? basename(path) : ""), {
      recursive: true,
      verbatimSymlinks: true,
    });
  }
}
