/** One tab of the page. */
export interface Screen {
  readonly element: HTMLElement;
  /** Called once a frame, before the canvas is rendered. */
  frame(now: number): void;
  /** Leaves its room and frees what it drew. */
  close(): void;
}
