export const FRAME_MS = 1000 / 30;

/** Calls `frame` at 30 Hz, and returns the function that stops it. A frame that is over a frame late is dropped. */
export function everyFrame(frame: () => void): () => void {
  let timer: NodeJS.Timeout;
  // `setInterval` would add up each frame's lateness.
  function schedule(dueAt: number): void {
    timer = setTimeout(
      () => {
        schedule(Math.max(dueAt + FRAME_MS, performance.now()));
        frame();
      },
      Math.max(0, dueAt - performance.now()),
    );
  }
  schedule(performance.now());
  return () => clearTimeout(timer);
}
