import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { filesOf } from "../../test/support/pages.ts";

export interface Step {
  /** By path, every file of the project once the step's listings have been typed in. */
  readonly files: Record<string, string>;
  readonly commands: string[];
}

/** The tutorial's set-up and its steps. A listing that follows a step's commands begins a further step. */
export function readTutorial(): Step[] {
  const steps: Step[] = [];
  const begin = () =>
    steps.push({
      files: { "src/duel.ts": filesOf("README.md")["duel.ts"]!, ...steps.at(-1)?.files },
      commands: [],
    });
  for (const [, language, code = ""] of readFileSync("docs/tutorial.md", "utf8").matchAll(
    /^## (?:Set up|Step)|^```(\w+)\n(.*?)^```/gms,
  )) {
    if (!language || (language !== "sh" && steps.at(-1)!.commands.length > 0)) begin();
    const { files, commands } = steps.at(-1)!;
    const path = /\S+\.(ts|html)/.exec(code)?.[0] ?? "";
    if (language === "sh") commands.push(code.trim());
    else if (language === "diff") files[path] = applyDiff(files[path]!, code);
    else if (language) files[path] = code;
  }
  return steps;
}

/** A reader must be able to find each hunk, so its old lines must be in the file exactly once. */
function applyDiff(text: string, diff: string): string {
  for (const hunk of diff.slice(diff.indexOf("\n") + 1).split(/^@@\n/m)) {
    const without = (sign: string) =>
      hunk.replace(new RegExp(`^[${sign}].*\\n`, "gm"), "").replace(/^./gm, "");
    const parts = text.split(without("+"));
    assert.equal(parts.length, 2, `The tutorial cannot apply this:\n${hunk}`);
    text = parts.join(without("-"));
  }
  return text;
}
