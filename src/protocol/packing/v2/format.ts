// Packing 2. The events of one audience are a single run of records, and a batch is the next piece of that run.
// Writer and reader both remember what has gone by (`context.ts`), so only what is new or unexpected is sent.
// The run describes its own layouts, so a reader can step over types and fields that it does not know.
// `../bytes.ts` describes counts, numbers and chars.
//
//   batch    version, records
//   record   RESTART: both sides forget everything. A reader can begin only here
//            NEW_LAYOUT, type as a text, fields: it takes the next index
//            FIRST_LAYOUT + index of a layout, then an event
//   fields   how many; for each, its name as a text, 1 if it is optional or else 0, and its shape
//   shape    a kind from `../../shape.ts`; LIST, shape; PAIR, shape, shape; or STRUCT, fields
//   event    for every 8 fields of the layout: a byte with a bit for each that is not as expected, then their values
//   text     1 + index of a text seen since the restart; or 0, length and chars
//   list     length, items
//   struct   the value of each field. Before that of an optional one comes 1, or 0 alone if it is absent
//   data     length and chars of its JSON

export const PACKING_VERSION = 2;

export const RESTART = 0;
export const NEW_LAYOUT = 1;
export const FIRST_LAYOUT = 2;

export const LIST = 32;
export const PAIR = 33;
export const STRUCT = 34;
