import { ClientState, type Client } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import type { HostedFight } from "../../engine/hosting.ts";
import type { ObservedBody } from "../../engine/model/host.ts";
import {
  emptyView,
  encoderOf,
  forgetUnit,
  hasNewPrimitiveCollection,
  hasOtherViewFields,
  hideUnit,
  instanceCount,
  markReplaced,
  showUnit,
  wasTouched,
} from "../../schema/views.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { Viewpoint } from "./viewpoint.ts";

/** A `StateView`, and our own record of what its clients hold, because `view.has` is not one. */
interface TrackedView {
  readonly view: StateView;
  readonly isOurs: boolean;
  /** The index in `units` at which each body was sent. */
  held: Map<ObservedBody, number>;
  /** The viewpoint that the view was last filled from, and that viewpoint's version then. */
  viewpoint?: Viewpoint;
  version?: number;
  /** Whether one of the view's clients may lack some of the units in `held`. */
  mustResend: boolean;
}

/**
 * Fills each client's `StateView` from its viewpoint, just before a patch. Colyseus goes through every change once for
 * each view, so clients with one viewpoint share one, unless the game has `.view()` fields of its own to grant.
 * A client catches up in a view of its own for one patch, and moves to the shared one when both hold the same.
 */
export class StateViews {
  readonly #fight: HostedFight;
  readonly #tracked = new Map<StateView, TrackedView>();
  readonly #shared = new Map<Viewpoint, TrackedView>();
  /** The view that each connection was last patched from. */
  #patchedFrom = new Map<Client, TrackedView>();
  /** The views that we made, which a client that reconnects may bring back. */
  readonly #made = new WeakSet<StateView>();
  /** By session id, the connections that were given `#empty`. */
  readonly #dropped = new Map<string, Client>();
  #empty: StateView | undefined;
  #encoder: object | undefined;
  #instanceCount = 0;
  #canShare = false;
  #hasReportedSharing = false;

  constructor(fight: HostedFight) {
    this.#fight = fight;
  }

  /** The fight has another state, whose `units` no client has yet. */
  reset(): void {
    for (const { view, held } of this.#tracked.values())
      for (const { unit } of held.keys()) forgetUnit(view, unit);
    for (const client of [...this.#patchedFrom.keys(), ...this.#dropped.values()])
      if (client.view && this.#made.has(client.view)) client.view = undefined;
    for (const { view, isOurs } of this.#tracked.values()) if (isOurs) view.dispose();
    this.#empty?.dispose();
    this.#empty = undefined;
    this.#dropped.clear();
    this.#tracked.clear();
    this.#shared.clear();
    this.#patchedFrom.clear();
  }

  beforePatch(clients: Iterable<Client>, viewpointOf: (sessionId: string) => Viewpoint | undefined): void {
    const { state } = this.#fight;
    const encoder = encoderOf(state);
    if (!encoder) return;
    if (encoder !== this.#encoder) this.#canShare = !hasOtherViewFields(state);
    this.#encoder = encoder;

    const before = this.#patchedFrom;
    const wanted = new Map<TrackedView, Viewpoint | undefined>();
    this.#patchedFrom = new Map();
    for (const client of clients) {
      // A client that has yet to get its full state is given no units, so that its full state never holds a unit that
      // has left sight since.
      if (client.state !== ClientState.JOINED) {
        this.#takeViewBack(client);
        continue;
      }
      const viewpoint = viewpointOf(client.sessionId);
      const tracked = this.#trackedViewFor(client, viewpoint, before.get(client));
      client.view = tracked.view;
      this.#patchedFrom.set(client, tracked);
      const isContested = wanted.has(tracked) && wanted.get(tracked) !== viewpoint;
      if (isContested) this.#reportSharing();
      wanted.set(tracked, isContested ? undefined : viewpoint);
    }
    for (const client of before.keys()) if (!this.#patchedFrom.has(client)) this.#takeViewBack(client);

    const withNewCollections = this.#findNewCollections();
    for (const tracked of this.#tracked.values()) {
      if (wanted.has(tracked)) this.#fill(tracked, wanted.get(tracked), withNewCollections);
      else this.#retire(tracked);
    }
  }

  /**
   * A client that reconnects between two patches brings back a view that still holds units. The game may have moved them
   * anywhere since the last look, so they are left out of the full state, and follow with the next patch.
   */
  beforeFullState(client: Client): void {
    this.#takeViewBack(client);
    const tracked = client.view && this.#tracked.get(client.view);
    if (!tracked) return;
    for (const { unit } of tracked.held.keys()) forgetUnit(tracked.view, unit);
    tracked.mustResend = true;
  }

  /** The client has left for good. */
  forget(sessionId: string): void {
    this.#dropped.delete(sessionId);
  }

  /**
   * Colyseus hands a dropped client's view to its next connection, and by then a shared view may have been disposed of.
   * The client gets an empty view rather than none, because a full state that leaves `units` out would leave its old
   * units in place.
   */
  #takeViewBack(client: Client): void {
    if (!this.#canShare || !client.view || !this.#made.has(client.view)) return;
    this.#made.add((client.view = this.#empty ??= emptyView(this.#fight.state)));
    this.#dropped.set(client.sessionId, client);
  }

  #findNewCollections(): ObservedBody[] {
    const { state, observer } = this.#fight;
    const before = this.#instanceCount;
    this.#instanceCount = instanceCount(state);
    if (this.#instanceCount === before) return [];
    return [...observer.bodies.values()].filter(({ unit }) => hasNewPrimitiveCollection(unit));
  }

  #trackedViewFor(
    client: Client,
    viewpoint: Viewpoint | undefined,
    last: TrackedView | undefined,
  ): TrackedView {
    const { view } = client;
    const isShareable = this.#canShare && (!view || this.#made.has(view));
    if (!isShareable) {
      const tracked = (view && this.#tracked.get(view)) ?? this.#add(view);
      if (tracked !== last) this.#inherit(tracked, last);
      return tracked;
    }
    if (viewpoint && last?.isOurs && last.viewpoint === viewpoint) {
      if (!this.#shared.has(viewpoint)) this.#shared.set(viewpoint, last);
      return this.#shared.get(viewpoint)!;
    }
    const tracked = this.#add(undefined);
    // A connection that came back within one patch had its full state from its old view.
    this.#inherit(tracked, last ?? (view && this.#tracked.get(view)));
    return tracked;
  }

  #add(gameView: StateView | undefined): TrackedView {
    // Only an iterable view lets the game call `clear`.
    const view = gameView ?? new StateView(true);
    if (!gameView) this.#made.add(view);
    const tracked = { view, isOurs: this.#made.has(view), held: new Map(), mustResend: true };
    this.#tracked.set(view, tracked);
    return tracked;
  }

  /** A client brings along what it got from its last view, so that the new one takes away what it may no longer see. */
  #inherit(tracked: TrackedView, last: TrackedView | undefined): void {
    tracked.mustResend = true;
    for (const [body, index] of last?.held ?? []) tracked.held.set(body, index);
  }

  #fill(tracked: TrackedView, viewpoint: Viewpoint | undefined, withNewCollections: ObservedBody[]): void {
    const { view, held, mustResend } = tracked;
    const { state } = this.#fight;
    const vacated = new Set<number>();
    const show = (body: ObservedBody) => {
      const index = showUnit(view, body.unit);
      held.set(body, index);
      if (vacated.has(index)) markReplaced(view, state.units, index);
    };
    const takenByGame = wasTouched(view)
      ? [...held.keys()].filter(({ unit }) => view.id < 0 || !view.has(unit) || !view.has(state.units))
      : [];
    if (mustResend || tracked.viewpoint !== viewpoint || tracked.version !== viewpoint?.version) {
      for (const [body, index] of held) {
        if (viewpoint?.sees(body)) continue;
        held.delete(body);
        vacated.add(index);
        hideUnit(view, state.units, body.unit, index);
      }
      for (const body of viewpoint?.bodies() ?? []) if (mustResend || !held.has(body)) show(body);
    }
    for (const body of [...takenByGame, ...withNewCollections]) if (held.has(body)) show(body);
    tracked.viewpoint = viewpoint;
    tracked.version = viewpoint?.version;
    tracked.mustResend = false;
    // In a patch with no change of state, Colyseus sends a shared view's changes to its first client alone.
    if (view.changes.size > 0) state.setDirty("now");
  }

  /** A view that the game may hold, or may have granted fields in, is emptied and left to it. */
  #retire({ view, isOurs, held, viewpoint }: TrackedView): void {
    if (isOurs && this.#canShare) view.dispose();
    else for (const { unit } of held.keys()) forgetUnit(view, unit);
    if (viewpoint && this.#shared.get(viewpoint)?.view === view) this.#shared.delete(viewpoint);
    this.#tracked.delete(view);
  }

  #reportSharing(): void {
    if (this.#hasReportedSharing) return;
    this.#hasReportedSharing = true;
    this.#fight.report(
      new CombatError(
        "vision: clients that see different things share one `client.view`, so it shows them no units; " +
          "give each client a `StateView` of its own",
      ),
    );
  }
}
