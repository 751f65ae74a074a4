import { watchedFight } from "./watched-fight.ts";
import { LINKS } from "../../src/testing/links.ts";

/** A link as slow as the mobile one, but with no jitter or stalls. */
export const SLOW = { oneWayMs: LINKS.mobile.oneWayMs, jitterMs: 0 };

/** A watched fight in which the view predicts, the server backdates, and the client owns the unit "a". */
export async function ownFight(options, units = { b: 2 }, { view = {}, link = SLOW, ...setup } = {}) {
  const f = await watchedFight(
    { maxBackdateMs: 300, ...options },
    { a: { owner: "me" }, ...units },
    { link, view: { predict: true, ...view }, ...setup },
  );
  return {
    ...f,
    input: (order, extra = {}) => f.sendInput({ unit: "a", ...order, ...f.view.predict(order), ...extra }),
    /** The swings of a unit, one for each frame in which it has one. */
    poses: (id = "a") => f.frames.flatMap(({ units }) => units[id]?.swing ?? []),
    /** Runs until the next frame has been drawn, and returns it. */
    async nextFrame() {
      const { length } = f.frames;
      while (f.frames.length === length) await f.run(1);
      return f.frames[length];
    },
  };
}
