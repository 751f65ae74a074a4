// The packed stream, which views read. The events of one audience are a single run of records, and a batch is the next
// piece of that run. Writer and reader both remember what has gone by (`context.ts`), so only what is new or unexpected
// is sent. `bytes.ts` describes counts, numbers and chars.
//
//   record   RESTART: both sides forget everything. A reader can begin only here
//            NEW_LAYOUT, index of a type, how many fields, index of each: the layout takes the next index
//            FIRST_LAYOUT + index of a layout, then an event
//   event    for every 8 fields of the layout: a byte with a bit for each that is not as expected, then their values
//   text     1 + index of a text seen since the restart; or 0, length and chars
//   list     length, items
//   struct   the value of each field
//   data     length and chars of its JSON
import { EVENT_SHAPES } from "../event-shapes.ts";
import { SEQ, TIME, struct, type Field } from "../shape.ts";

export const RESTART = 0;
export const NEW_LAYOUT = 1;
export const FIRST_LAYOUT = 2;

const STAMP = struct({ seq: SEQ, at: TIME }).fields;
/** These go first, in this order, because what is expected of the other fields depends on them. */
const LEADING = ["projectile", "swing", "id"];

/** Every type of event, with all the fields that it can have, in the order in which they are packed. */
export const PACKED_TYPES: readonly { readonly type: string; readonly fields: readonly Field[] }[] =
  EVENT_SHAPES.map(([type, { fields }]) => ({
    type,
    fields: STAMP.concat(
      ...LEADING.map((leading) => fields.filter(({ name }) => name === leading)),
      fields.filter(({ name }) => !LEADING.includes(name)),
    ),
  }));
