import { SHAPE_BY_TYPE } from "../protocol/event-shapes.ts";
import { expect } from "../shared/combat-error.ts";
import { Handlers } from "../shared/handlers.ts";
import { drawingOf } from "./scene/drawing.ts";
import type {
  DrawingOptions,
  ProjectileView,
  UnitView,
  ViewEvent,
  ViewEvents,
  ZoneView,
} from "./scene/picture.ts";
import type { Scene, Stage } from "./scene/scene.ts";
import { localNow } from "./time/local-clock.ts";

/** The drawing API that `CombatView` and `ReplayView` share. It works with any renderer. */
export abstract class View<A extends string = string> {
  /** The units to draw, alive or dead, by id. */
  readonly units: ReadonlyMap<string, UnitView<A>>;
  /** The projectiles to draw, by id. */
  readonly projectiles: ReadonlyMap<number, ProjectileView<A>>;
  /** The zones to draw, by id. */
  readonly zones: ReadonlyMap<number, ZoneView<A>>;
  /** @internal */
  protected readonly stage: Stage;
  /** @internal */
  protected scene: Scene | undefined;
  readonly #handlers = new Handlers<ViewEvent>();
  #error: unknown;
  /** @internal Keeps an error, which is thrown at the end of the current or the next `update`. */
  protected readonly throwLater = (error: unknown): void => {
    this.#error ??= error;
  };
  /** The events that are kept from handlers while a reset is being drawn. */
  #withheld: ViewEvent[] | undefined;
  #updating = false;
  #disposed = false;

  /** @internal */
  protected constructor(options: DrawingOptions) {
    this.stage = {
      units: new Map(),
      projectiles: new Map(),
      zones: new Map(),
      drawing: drawingOf(options),
      emit: (event) => {
        if (this.#withheld) this.#withheld.push(event);
        else this.#handlers.emit(event, this.throwLater);
      },
    };
    this.units = this.stage.units as Map<string, never>;
    this.projectiles = this.stage.projectiles as Map<number, never>;
    this.zones = this.stage.zones as Map<number, never>;
  }

  /** The combat time being drawn, in ms. It is 0 until there is something to draw. */
  get time(): number {
    return this.scene?.time ?? 0;
  }

  /**
   * Calls `handler` for each event of a type, in the frame in which the event is drawn. Returns the function that
   * unsubscribes.
   */
  on<T extends keyof ViewEvents>(type: T, handler: (event: ViewEvents<A>[T]) => void): () => void;
  on(type: "*", handler: (event: ViewEvent<A>) => void): () => void;
  on(type: string, handler: (event: never) => void): () => void {
    expect(
      SHAPE_BY_TYPE.has(type) || ["*", "impact", "reset", "enter", "leave"].includes(type),
      "on.type",
      `an event type, not "${type}"`,
    );
    return this.#handlers.add(type, (event) => (this.#disposed ? undefined : handler(event)));
  }

  /**
   * Call this once a frame, before drawing. The view changes, and calls handlers, only during this call. `now` may come
   * from any clock in ms, as long as it is always the same clock. If a handler throws, the frame is finished first, and
   * then this throws the error. The error of an async handler is thrown by a later call.
   */
  update(now: number = localNow()): void {
    expect(Number.isFinite(now), "update.now", "a time in ms");
    if (this.#disposed || this.#updating) return;
    this.#updating = true;
    try {
      this.advance(now);
    } finally {
      this.#updating = false;
      this.#withheld = undefined;
    }
    const error = this.#error;
    this.#error = undefined;
    if (error) throw error as Error;
  }

  /**
   * For `cues: "manual"`: lets the earliest waiting hit of a swing or a projectile be shown, from the next `update` on.
   * With a `target`, it is the earliest hit on that unit. A cue may come early, since no hit is shown before its
   * `impactAt`. Name the `target` for a straight projectile that this client confirms. An unknown id is ignored.
   */
  land(id: number, target?: string): void {
    if (!this.stage.drawing.manualCues) return;
    this.scene?.swings.cue(id, target);
    this.scene?.projectiles.cue(id, target);
  }

  /** Stops the view for good. `units`, `projectiles` and `zones` keep their last values. */
  dispose(): void {
    this.#disposed = true;
  }

  /** @internal */
  protected abstract advance(now: number): void;

  /**
   * @internal Draws a new scene. Once the picture is complete, handlers get `reset` and then the events that `draw`
   * raised. `draw` may call `forget` to discard the events so far.
   */
  protected reset(scene: Scene, draw: (forget: () => void) => void): void {
    const withheld: ViewEvent[] = [];
    this.#withheld = withheld;
    this.scene = scene;
    draw(() => (withheld.length = 0));
    this.#withheld = undefined;
    this.stage.emit({ type: "reset", at: scene.time });
    withheld.forEach(this.stage.emit);
  }
}
