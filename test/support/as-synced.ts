/** State as JSON, with floats to the precision that Colyseus syncs. */
export const asSynced = (state) =>
  JSON.parse(
    JSON.stringify(state, (_key, value) =>
      typeof value === "number" && !Number.isInteger(value) ? Math.fround(value) : value,
    ),
  );
