import type { DemoState } from "../../../rooms/demo/state.ts";
import type { Canvas } from "../draw/canvas.ts";
import { delayTraffic } from "../net/delay-traffic.ts";
import { networkPanel } from "../net/network-panel.ts";
import { stayJoined } from "../net/session.ts";
import { el, setText } from "../ui/dom.ts";
import { PLAIN, VIEW } from "../ui/headings.ts";
import type { Screen } from "../ui/screen.ts";
import "./compare.css";
import { Comparison } from "./comparison.ts";
import { FrameRate, MIN_FPS } from "./frame-rate.ts";
import { Side } from "./side.ts";

/** One connection and one fight, drawn twice. */
export function openCompare(canvas: Canvas): Screen {
  let comparison: Comparison | undefined;
  const left = new Side(PLAIN);
  const right = new Side(VIEW);
  const network = networkPanel(() => comparison?.changeLink());
  const frameRate = new FrameRate();
  const warning = el("p", { className: "warning", role: "status", hidden: true });
  canvas.show(left.field, right.field);

  const close = stayJoined(
    (client) => client.joinOrCreate<DemoState>("sparring"),
    (room) => {
      // The room keeps no seats for its spectators, so trying to reconnect would only waste time.
      room.reconnection.enabled = false;
      delayTraffic(room, network.delay);
      comparison = new Comparison(room, left, right);
      return () => {
        comparison?.dispose();
        comparison = undefined;
      };
    },
  );

  function frame(now: number): void {
    frameRate.count(now);
    const { fps, isTooLow } = frameRate;
    comparison?.frame(now, isTooLow);
    warning.hidden = !isTooLow && !left.plot.isCoarse && !right.plot.isCoarse;
    const cause = isTooLow
      ? `This page is drawing only ${fps} frames a second.`
      : "Many of these hits were drawn in slow frames.";
    if (!warning.hidden)
      setText(
        warning,
        `${cause} Below ${MIN_FPS} a second, one frame hides most gaps, so the figures mean little.`,
      );
  }

  const plots = el("div", "columns", left.plot.element, right.plot.element, warning);
  const element = el("section", "compare scrolls", canvas.element, plots, network.element);
  return { element, frame, close };
}
