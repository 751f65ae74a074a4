import { Metadata } from "@colyseus/schema";
import { EVENT_SHAPES } from "../../src/protocol/event-shapes.ts";
import * as messages from "../../src/protocol/messages.ts";
import * as shapes from "../../src/protocol/shape.ts";
import { VERSION } from "../../src/replay/format.ts";
import { CombatState } from "../../src/schema/index.ts";

/** Every class that `CombatState` reaches, by name, with the types of its fields in the order of their indexes. */
export function schemaClasses(): Map<string, Record<string, string>> {
  const classes = new Map<string, Record<string, string>>();

  function visit(type: unknown): string {
    if (typeof type === "string") return type;
    if (typeof type === "function") {
      const fields = Object.entries(Metadata.getFields(type));
      classes.set(type.name, Object.fromEntries(fields.map(([name, field]) => [name, visit(field)])));
      return type.name;
    }
    const [collection, item] = Object.entries(type as object)[0]!;
    return `${collection}<${visit(item)}>`;
  }

  visit(CombatState);
  return classes;
}

export function describeSchemas(): string {
  const sections = [...schemaClasses()].map(([name, fields]) => {
    const lines = Object.entries(fields).map(([field, type], index) => `- ${index}: \`${field}: ${type}\``);
    return `### ${name}\n\n${lines.join("\n")}`;
  });
  return sections.join("\n\n");
}

export function describeMessages(): string {
  const names = Object.values(messages).filter(
    (value) => typeof value === "string" && value.startsWith("combat:"),
  );
  return names
    .toSorted()
    .map((name) => `- \`${name}\``)
    .join("\n");
}

function describeShape(shape: shapes.Shape): string {
  if (typeof shape === "number")
    return Object.entries(shapes)
      .find(([, kind]) => kind === shape)![0]
      .toLowerCase();
  if (Array.isArray(shape)) return `${describeShape(shape[0])}[]`;
  const fields = shape.fields.map(
    ({ name, shape, optional }) => `${name}${optional ? "?" : ""}: ${describeShape(shape)}`,
  );
  return `{ ${fields.join(", ")} }`;
}

export function describeEvents(): string {
  const lines = EVENT_SHAPES.map(([type, shape], code) => `- ${code}: \`${type} ${describeShape(shape)}\``);
  return `Wire format ${messages.WIRE_FORMAT}; replay format version ${VERSION}.\n\n${lines.join("\n")}`;
}
