import { schema, t, type SchemaType } from "@colyseus/schema";

/** One status on one unit. */
export const Status = schema(
  {
    stacks: t.number().default(0),
    /** The combat time at which it ends, in ms. */
    until: t.number().default(0),
    /** The damage that it can still absorb. */
    shield: t.number().default(0),
    /** When it was last applied. Present only if that is not its definition's `durationMs` before `until`. */
    since: t.number().optional(),
    /** The direction that it faces, if it is a guard. */
    angle: t.number().optional(),
  },
  "Status",
);
export type Status = SchemaType<typeof Status>;
