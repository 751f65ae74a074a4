import { ServerError, type Room } from "@colyseus/core";
import { Client as SdkClient, type Room as SdkRoom } from "@colyseus/sdk";
import { z } from "zod";
import { CombatView, type CombatViewOptions } from "../client/combat-view.ts";
import { linkTo } from "../client/net/room-link.ts";
import type { ViewEvent } from "../client/scene/picture.ts";
import type { View } from "../client/view.ts";
import { callback, parse } from "../engine/config/validate.ts";
import { wrap } from "../plugin/wrap.ts";
import { COMMAND_MESSAGES } from "../protocol/messages.ts";
import { catchRejection } from "../shared/callbacks.ts";
import { CombatError } from "../shared/combat-error.ts";
import { AnimationFrames } from "./animation-frames.ts";
import { noting, type Callback, type Failures } from "./failures.ts";
import { Guarantees } from "./guarantees.ts";
import type { Journal } from "./journal.ts";
import { linkOf, type Link, type LinkName } from "./links.ts";
import { Network, type TransportEvents } from "./network.ts";
import type { ServerLog } from "./server-log.ts";
import type { VirtualServer } from "./server.ts";
import type { VirtualTime } from "./virtual-time.ts";

/** Orders for one attack that are no further apart than this come from a key that is held down. */
const HELD_KEY_MS = 40;

/** How a client joins a simulation. */
export interface JoinOptions<R extends Room = Room, V = CombatView> {
  /** The client's network: the name of a preset, or numbers of your own. Default: "broadband". */
  readonly link?: LinkName | Link;
  /** The options that the room's `onAuth` and `onJoin` are given. */
  readonly options?: object;
  /**
   * The options of the client's view. Or pass the game's own client code, as a function that returns its view; or
   * false, for a client with no view.
   */
  readonly view?: CombatViewOptions | ((room: SdkRoom<R, R["state"]>) => V | Promise<V>) | false;
  /** The client's session id. Default: "player1", "player2" and so on. */
  readonly sessionId?: string;
  /** The token that `onAuth` is given. */
  readonly token?: string;
}

/** A player in a simulation: the SDK's own client, a link and a display. */
export interface SimulatedClient<R extends Room = Room, V = CombatView> {
  /** The SDK's room. */
  readonly room: SdkRoom<R, R["state"]>;
  readonly sessionId: string;
  readonly view: V;
  /** The events that the client's view has shown, oldest first. */
  readonly events: readonly (V extends View<infer A> ? ViewEvent<A> : ViewEvent)[];
  /** Runs code in each frame, after the view's `update`. Returns the function that stops it. */
  onFrame(run: (now: number) => unknown): () => void;
  /** Holds up the link in both directions for `ms`. Nothing is lost. */
  stall(ms: number): void;
  /**
   * Cuts the connection, after which the SDK tries to reconnect. Its attempts fail for the first `ms`, which defaults
   * to 0.
   */
  drop(ms?: number): void;
  /** Draws no frames for `ms`, as in a hidden tab. `hide(0)` shows the tab again early. */
  hide(ms: number): void;
  /** Leaves the room for good. */
  leave(): Promise<void>;
}

/** What the clients of one simulation share. */
export interface SimulationParts {
  readonly time: VirtualTime;
  readonly failures: Failures;
  readonly server: VirtualServer<Room>;
  readonly log: ServerLog;
  readonly journal: Journal;
  readonly fps: number;
}

const joinFormat = z.strictObject({
  link: z.unknown().default("broadband"),
  options: z.looseObject({}).default({}),
  view: z.union([z.literal(false), callback, z.looseObject({})]).default({}),
  sessionId: z
    .string()
    .regex(/^[\w-]+$/, "expected letters, digits, - and _")
    .optional(),
  token: z.string().optional(),
});
const duration = z.number().min(0);
const durationOrForever = duration.or(z.literal(Infinity));

export class VirtualClient implements SimulatedClient<Room, CombatView | undefined> {
  room!: SdkRoom<Room, Room["state"]>;
  sessionId: string;
  view: CombatView | undefined;
  readonly events: ViewEvent[] = [];
  /** Undefined without a view. */
  guarantees: Guarantees | undefined;
  readonly #parts: SimulationParts;
  readonly #options: z.output<typeof joinFormat>;
  readonly #network: Network;
  readonly #frameHandlers = new Set<{ readonly run: (now: number) => unknown }>();
  #frames: AnimationFrames | undefined;
  #refuseJoin: ((error: unknown) => void) | undefined;
  #departure: Promise<void> | undefined;
  #updatedAt = -1;

  constructor(parts: SimulationParts, options: unknown, defaultId: string, random: () => number) {
    this.#parts = parts;
    const { link, token, sessionId = defaultId } = (this.#options = parse(joinFormat, options, "join"));
    this.sessionId = sessionId;
    this.#network = new Network(parts.time, linkOf(link as Link), random, (socket, url) => {
      // A `ServerError` turns a reconnection down, which the SDK is told.
      const refuse =
        this.#refuseJoin ?? ((error) => error instanceof ServerError || parts.failures.add(error));
      parts.server.accept(socket, url, token).catch(refuse);
    });
  }

  /** Whether the client is connected, draws frames and has a view, so that its picture can be expected to move. */
  get isWatching(): boolean {
    return (
      this.view !== undefined && this.#network.isOpen && !this.#network.isStalled && !this.#frames?.isHidden
    );
  }

  /** Resolves when the client has the room's first state. */
  async join(): Promise<void> {
    const { time, server, fps } = this.#parts;
    const { options, token, view } = this.#options;
    const seat = await server.reserveSeat(this.sessionId, options, token);
    this.sessionId = seat.sessionId;
    const room = (this.room = await new Promise((resolve, reject) => {
      this.#refuseJoin = reject;
      sdkClientOn(this.#network).consumeSeatReservation<Room["state"]>(seat).then(resolve, reject);
    }));
    this.#refuseJoin = undefined;
    // The SDK's own default would turn a drop in the first five seconds into a departure.
    room.reconnection.minUptime = 0;
    wrap(room, "request", (request, ...args) => time.follow(request(...args)));
    wrap(room, "leave", (leave, ...args) => time.follow(leave(...args)));
    room.onDrop(() => this.#note("(disconnected)"));
    room.onReconnect(() => this.#note("(reconnected)"));
    this.#departure = new Promise((resolve) => room.onLeave(() => resolve(this.#note("(left)"))));
    const hasState = Promise.race([new Promise((resolve) => room.onStateChange(resolve)), this.#departure]);
    // The decoder only logs the errors of a game's schema callbacks.
    const tracker = (room.serializer as { decoder?: { root: { addCallback: Callback } } }).decoder?.root;
    if (tracker)
      wrap(tracker, "addCallback", (add, id, field, run) =>
        add(id, field, noting(run as Callback, this.#parts.failures.add)),
      );

    const frames = (this.#frames = new AnimationFrames(time, fps));
    frames.start((now) => this.#frame(now));
    if (typeof view === "function") this.#watch(await (view as (room: SdkRoom) => unknown)(room));
    else if (view) this.#watch(new CombatView(room, view));
    if (server.room.state) await hasState;
  }

  onFrame(run: (now: number) => unknown): () => void {
    const handler = { run: parse(callback, run, "onFrame") as typeof run };
    this.#frameHandlers.add(handler);
    return () => void this.#frameHandlers.delete(handler);
  }

  stall(ms: number): void {
    this.#network.stall(parse(duration, ms, "stall.ms"));
    this.#note(`(link stalls for ${ms} ms)`);
  }

  drop(ms = 0): void {
    this.#network.cut(parse(durationOrForever, ms, "drop.ms"));
  }

  hide(ms: number): void {
    this.#frames!.hiddenUntil = this.#parts.time.now + parse(durationOrForever, ms, "hide.ms");
    this.#note(ms > 0 ? `(tab hidden for ${ms} ms)` : "(tab shown)");
  }

  async leave(): Promise<void> {
    const { room } = this;
    const { time, failures } = this.#parts;
    room.reconnection.enabled = false;
    // With no connection the client cannot say goodbye, so its next attempt to reconnect is its last.
    if (!this.#network.isOpen || room.reconnection.isReconnecting) this.#network.cut(Infinity);
    time.unfollowed(() => room.leave());
    await time.finish(this.#departure!, "The room's onLeave");
    failures.throwIfAny();
  }

  /** The simulation is over, so nothing more will arrive. */
  unplug(): void {
    this.#network.unplug();
  }

  #watch(view: unknown): void {
    if (!(view instanceof CombatView))
      throw new CombatError("join.view: the function must return its CombatView");
    const { time, log, journal } = this.#parts;
    const own = (this.view = view as CombatView);
    const guarantees = (this.guarantees = new Guarantees(own, log));
    let checked = 0;
    own.on("*", (event) => this.events.push(event));
    wrap(own, "update", (update, now) => {
      this.#updatedAt = time.now;
      try {
        update(now);
      } finally {
        const events = this.events.slice(checked);
        checked = this.events.length;
        journal.addFrame(this.sessionId, own, events);
        guarantees.checkFrame(events, time.now, this.#network.isStalled);
      }
    });
    wrap(own, "dispose", (dispose) => {
      guarantees.stop();
      dispose();
    });
    wrap(linkTo(this.room).outbox, "flush", (flush) => time.unfollowed(flush));
    const commands = own as unknown as Record<string, (...args: unknown[]) => Promise<unknown>>;
    for (const command of Object.keys(COMMAND_MESSAGES))
      wrap(commands, command, (send, ...args) => time.follow(send(...args)));
    const orderedAt = new Map<string | undefined, number>();
    wrap(own, "attack", (attack, order) => {
      // A key that is held down gives an order in every frame, and only the first is worth a line.
      const isHeld = time.now - (orderedAt.get(order?.attack) ?? -Infinity) <= HELD_KEY_MS;
      orderedAt.set(order?.attack, time.now);
      if (!isHeld) this.#note(`(orders ${order?.attack})`);
      return attack(order);
    });
  }

  #frame(now: number): void {
    // A game that has a loop of its own has updated its view by now.
    const { time, failures } = this.#parts;
    if (this.#updatedAt !== time.now) this.view?.update(now);
    for (const { run } of [...this.#frameHandlers]) catchRejection(run(now), failures.add);
  }

  #note(text: string): void {
    this.#parts.journal.addNote(this.sessionId, text);
  }
}

/** The SDK's own client, whose room gets `network` in the place of a WebSocket as soon as it has a connection. */
function sdkClientOn(network: Network): SdkClient {
  const client = new SdkClient("ws://simulation");
  wrap(client as unknown as { createRoom(name: string): SdkRoom }, "createRoom", (createRoom, name) => {
    let current: unknown;
    return Object.defineProperty(createRoom(name), "connection", {
      get: () => current,
      set(connection: { events: TransportEvents; transport: unknown }) {
        network.events = connection.events;
        connection.transport = network;
        current = connection;
      },
    });
  });
  return client;
}
