import { expect, it } from "@jest/globals";
import { AT_ONCE, PresentationQueue } from "../../src/client/scene/presentation-queue.ts";

it("shows a chain in one pass, once its first entry is due and has had its cue", () => {
  const queue = new PresentationQueue();
  const release = (time) => {
    const shown = [];
    queue.release(time, ({ event }) => shown.push(event));
    return shown;
  };
  let isCued = false;
  const impact = queue.add({ event: "impact", awaitsCue: () => !isCued }, 100);
  queue.add({ event: "death" }, AT_ONCE, [queue.add({ event: "damage" }, AT_ONCE, [impact])]);
  queue.add({ event: "teleport" }, 100);
  expect([release(99), release(100)]).toEqual([[], ["teleport"]]);
  isCued = true;
  expect(release(100)).toEqual(["impact", "damage", "death"]);
});
