import assert from "node:assert/strict";

const DRAWN_FIELDS = ["hp", "alive"];

/** What must hold of predictions in any run of frames, with resets or without. */
export function checkPredictions(frames, seen) {
  const fired = new Set();
  const ended = new Set();
  const elapsed = new Map();
  const fireOnce = (...name) => {
    assert.ok(!fired.has(`${name}`), `fired twice: ${name}`);
    fired.add(`${name}`);
  };

  for (const [i, { events, units, projectiles }] of frames.entries()) {
    for (const { type, id, seq, swing, hit, projectile, target } of events) {
      if (type === "swing" || type === "launch") fireOnce(type, id);
      if (type === "cancel") fireOnce(type, swing);
      if (type === "land") fireOnce(type, projectile);
      if (type === "impact" && (projectile ?? swing) < 0) fireOnce(type, swing, hit, projectile, target);
      if (seq !== 0) continue;
      assert.ok(["swing", "launch", "cancel", "land"].includes(type), `${type} is never predicted`);
      seen[`predicted ${type}`]++;
      if (type === "land") ended.add(projectile);
    }
    for (const { id } of Object.values(projectiles)) assert.ok(!ended.has(id), "what is taken back is gone");

    const before = frames[i - 1];
    const isReset = events.some(({ type }) => type === "reset");
    if (isReset && Object.values(before?.units ?? {}).some(({ swing }) => swing?.id < 0))
      seen["reset in mid-swing"]++;
    if (isReset) [elapsed, ended].forEach((known) => known.clear());
    if (!before || isReset) continue;
    for (const { id, swing, ...unit } of Object.values(units)) {
      const earlier = before.units[id];
      if (swing?.id < 0) {
        assert.ok(!ended.has(swing.id), "a swing that has ended is not drawn again");
        assert.ok(swing.elapsedMs >= (elapsed.get(swing.id) ?? 0), "an animation never runs backwards");
        elapsed.set(swing.id, swing.elapsedMs);
      }
      // One that another swing has displaced may yet turn out to be the true one.
      const isDisplaced = events.some((event) => event.type === "swing" && event.unit === id);
      // So may one that a death has hidden, if that death was shown late and the swing is of the next life.
      const hasDied = !unit.alive || events.some((event) => event.type === "death" && event.unit === id);
      if (earlier?.swing && !swing && !isDisplaced && !hasDied) ended.add(earlier.swing.id);
      const isTold = events.some((event) => event.seq > 0 && (event.target === id || event.unit === id));
      if (earlier && !isTold)
        for (const field of DRAWN_FIELDS)
          assert.equal(unit[field], earlier[field], "shown HP is never a guess");
    }
  }
}

/** With no reset, each swing and launch that was shown is one of the server's, or was taken back. */
export function checkAccounts(shown, log) {
  const count = (events, type) => events.filter((event) => event.type === type).length;
  const predicted = shown.filter(({ seq }) => seq === 0);
  assert.equal(count(shown, "swing") - count(predicted, "cancel"), count(log, "swing"));
  assert.equal(count(shown, "launch") - count(predicted, "land"), count(log, "launch"));
  assert.equal(count(shown, "land"), count(shown, "launch"));
}
