import { expect, it } from "@jest/globals";
import { Animation } from "../../src/client/scene/animation.ts";

it("keeps its pose when a charge is released in a frame in which the clock stands still", () => {
  const drawn = { elapsedMs: 0, hitMs: [1500], durationMs: 1600 };
  const charge = { fromAt: 50, fullAt: 650 };
  const animation = new Animation(drawn, 0, { hitAt: [1500], endAt: 1600, charge });
  animation.draw({ frame: 1, time: 280 });
  // The server says that the swing began earlier. From here on its pace depends on when its hit frame is.
  animation.retime({ hitAt: [1300], endAt: 1400, charge: { fromAt: -150, fullAt: 450 } });
  animation.draw({ frame: 2, time: 290 });
  animation.draw({ frame: 3, time: 300 });
  const pose = drawn.elapsedMs;

  animation.resize({ hitAt: [400], endAt: 500 }, { frame: 4, time: 300 }, true);
  animation.draw({ frame: 4, time: 300 });
  expect(drawn.elapsedMs).toBe(pose);
});
