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

/** The drawing API that `CombatView` and `ReplayView` share. It knows no renderer. */
export abstract class View<A extends string = string> {
  /** By id, alive or dead. */
  readonly units: ReadonlyMap<string, UnitView<A>>;
  /** By id. */
  readonly projectiles: ReadonlyMap<number, ProjectileView<A>>;
  /** By id. */
  readonly zones: ReadonlyMap<number, ZoneView<A>>;
  /** @internal */
  protected readonly stage: Stage;
  /** @internal */
  protected scene: Scene | undefined;
  readonly #handlers = new Handlers<ViewEvent>();
  #error: unknown;
  /** @internal The next `update` to end throws it. */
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

  /** Hears each event when its time comes. Returns the function that unsubscribes. */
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
   * Call it once a frame, before drawing. It is the only place where the view changes or calls handlers.
   * `now` is any clock in ms, as long as it is always the same one. If a handler throws, the frame is
   * finished first, and then the error is thrown from here. So is the error of an async handler, once it has failed.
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
   * With `cues: "manual"`, releases the earliest unreleased hit of a swing or projectile, or its earliest on
   * `target`, from the next `update` on. A cue may come early: no hit is shown before its `impactAt`. For a
   * straight projectile that this client confirms, name the `target`. An unknown id is ignored.
   */
  land(id: number, target?: string): void {
    if (!this.stage.drawing.manualCues) return;
    this.scene?.swings.cue(id, target);
    this.scene?.projectiles.cue(id, target);
  }

  /** Detaches it for good. Its picture stays as it was. */
  dispose(): void {
    this.#disposed = true;
  }

  /** @internal */
  protected abstract advance(now: number): void;

  /**
   * @internal Draws a new scene. Handlers get `reset` when it is whole, and then the events of `draw`, less
   * those from before it called `forget`.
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
