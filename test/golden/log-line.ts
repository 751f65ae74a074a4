import { SHAPE_BY_TYPE } from "../../src/protocol/event-shapes.ts";

// The last digits of a sine differ between versions of V8.
const rounded = (_key, value) => (typeof value === "number" ? Number(value.toFixed(6)) : value);
const text = (value) => JSON.stringify(value, rounded).replace(/"([\w-]+)"/g, "$1");

/**
 * An event as a line of a log. So that one more event changes few lines, `seq` is left out and `causedBy` counts
 * back from it: `causedBy=-1` is the line above.
 */
export function logLine({ type, seq, at, ...fields }) {
  if (fields.causedBy !== undefined) fields.causedBy -= seq;
  const names = new Set([...SHAPE_BY_TYPE.get(type).fields.map(({ name }) => name), ...Object.keys(fields)]);
  const present = [...names].filter((name) => fields[name] !== undefined);
  return [at, type, ...present.map((name) => `${name}=${text(fields[name])}`)].join(" ");
}

/** Starts a fight's log. Returns the function that gives its lines, and then the units that are left. */
export function startLog(combat) {
  const lines = [];
  combat.on("*", (event) => {
    if (event.seq !== lines.length + 1)
      lines.push(`The seq of the next event is ${event.seq}, out of order.`);
    lines.push(logLine(event));
  });
  const describe = ({ id, hp, x, y }) => `${id} has ${hp} HP at ${text([x, y])}`;
  return () => [...lines, `In the end: ${[...combat.state.units.values()].map(describe).join("; ")}`];
}
