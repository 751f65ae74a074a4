import { brokenDeclarations } from "./type-comparison.ts";

/** What `today`'s report takes away from the `released` one, or changes in it. Empty if it only adds. */
export function brokenPromises(released: string, today: string): string[] {
  return [
    ...brokenSchemas(released, today),
    ...brokenMessages(released, today),
    ...brokenEvents(released, today),
    ...brokenDeclarations(declarationsOf(released), declarationsOf(today)),
  ];
}

/** The items of the list under a heading, as far as the next heading. */
function itemsUnder(heading: string, report: string): string[] {
  const [, section = ""] = report.split(`\n${heading}\n`);
  return [...section.split("\n#")[0]!.matchAll(/^- (.*)/gm)].map(([, item]) => item!);
}

function declarationsOf(report: string): string {
  return report.slice(report.indexOf("```ts") + "```ts".length, report.lastIndexOf("```"));
}

/** An item holds a field's index, name and type, and a client's decoder depends on all three. */
function brokenSchemas(released: string, today: string): string[] {
  return [...released.matchAll(/^### (\w+)/gm)].flatMap(([heading, name]) => {
    const [before, after] = [itemsUnder(heading, released), itemsUnder(heading, today)];
    const lost = before.filter((field) => !after.includes(field));
    // Games append their own fields to `Unit`, so one more of ours would move theirs.
    const added = name === "Unit" ? after.slice(before.length) : [];
    return [
      ...lost.map((field) => `schema ${name}: field ${field} is gone`),
      ...added.map((field) => `schema ${name}: field ${field} was added, but its fields are final`),
    ];
  });
}

function brokenMessages(released: string, today: string): string[] {
  const after = itemsUnder("## Messages", today);
  const lost = itemsUnder("## Messages", released).filter((name) => !after.includes(name));
  return lost.map((name) => `message ${name} is gone`);
}

/** By name alone: the declarations hold the fields' types, and test/release/ holds their bytes. */
function brokenEvents(released: string, today: string): string[] {
  const namesIn = (report: string) =>
    itemsUnder("## Events", report).flatMap((item) => {
      const [, type, fields = ""] = /`(\w+) \{(.*)\}`/.exec(item) ?? [];
      return [...fields.matchAll(/(\w+)\??:/g)].map(([, field]) => `${type}.${field}`);
    });
  const after = namesIn(today);
  const lost = namesIn(released).filter((name) => !after.includes(name));
  return lost.map((name) => `event field ${name} is gone`);
}
