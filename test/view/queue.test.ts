import { expect, it } from "@jest/globals";
import { AT_ONCE, PresentationQueue } from "../../src/client/scene/presentation-queue.ts";

function release(queue, time, held = []) {
  const shown = [];
  queue.release(time, { isHeld: (change) => held.includes(change), show: (change) => shown.push(change) });
  return shown;
}

it("shows a chain in one pass, once its first entry is due and no longer held", () => {
  const queue = new PresentationQueue();
  const impact = queue.add("impact", 100);
  queue.add("death", AT_ONCE, [queue.add("damage", AT_ONCE, [impact])]);
  queue.add("teleport", 100);
  expect(release(queue, 99)).toEqual([]);
  expect(release(queue, 100, ["impact"])).toEqual(["teleport"]);
  expect(release(queue, 100)).toEqual(["impact", "damage", "death"]);
});

it("never shows a cancelled entry, and frees what waited for it", () => {
  const queue = new PresentationQueue();
  const group = new Set();
  const swing = queue.add("swing", 500, [], group);
  queue.add("cancel", 100, [swing]);
  expect([release(queue, 100), group.size]).toEqual([[], 1]);
  queue.cancel(swing);
  expect([release(queue, 100), release(queue, 500), group.size]).toEqual([["cancel"], [], 0]);
});
