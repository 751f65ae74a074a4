import fc from "fast-check";

/** A function that overwrites, inserts or deletes a few bytes of a copy. */
export const mutated = fc
  .array(
    fc.tuple(
      fc.nat(),
      fc.nat(2),
      fc.array(fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('019-e",:{}[]\n'))), { maxLength: 2 }),
    ),
    { minLength: 1, maxLength: 3 },
  )
  .map((edits) => (bytes) => {
    const copy = [...bytes];
    for (const [at, removed, added] of edits) copy.splice(at % copy.length, removed, ...added);
    return Uint8Array.from(copy);
  });
