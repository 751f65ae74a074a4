import { schema, t, type SchemaType } from "@colyseus/schema";

/** One status on one unit. */
export const Status = schema(
  {
    stacks: t.number().default(0),
    /** The combat time at which it ends, in ms. */
    until: t.number().default(0),
    /** The damage that it can still absorb. */
    shield: t.number().default(0),
  },
  "Status",
);
export type Status = SchemaType<typeof Status>;
