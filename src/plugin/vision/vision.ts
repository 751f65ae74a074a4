import type { Client } from "@colyseus/core";
import type { HostedFight } from "../../engine/hosting.ts";
import type { ObservedBody, OwnerSight } from "../../engine/model/host.ts";
import type { CombatEvent } from "../../protocol/events.ts";
import type { Audience } from "../audience/audience.ts";
import type { Flying } from "./known-projectiles.ts";
import type { VisionOptions } from "./options.ts";
import { SightRules } from "./rules.ts";
import { Run } from "./run.ts";
import type { Side } from "./sight-knowledge.ts";
import { Sight } from "./sight.ts";
import type { Viewpoint } from "./viewpoint.ts";

/**
 * Vision looks before each patch, and after a step if the last look was this long ago. This plus `LINGER_MS` must stay
 * under 250 ms.
 */
const LOOK_EVERY_MS = 70;

interface Assignment {
  /** The client's latest connection. */
  readonly client: Client;
  readonly viewpoint: Viewpoint;
  /** The viewpoint that the client had before `since`. */
  readonly previous?: Viewpoint;
  readonly since: number;
}

/** The stage between the engine and the wire. It gives each client a viewpoint, and each viewpoint its events. */
export class Vision {
  readonly #fight: HostedFight;
  readonly #rules: SightRules;
  readonly #overview: Viewpoint;
  readonly #clients: () => Iterable<Client>;
  /** The sights, by the JSON of their side. */
  readonly #sights = new Map<string, Sight>();
  /**
   * Each client's viewpoint as of the last look, by session id. A client keeps its entry while it may still reconnect.
   */
  readonly #assignments = new Map<string, Assignment>();
  #run: Run;
  #lookedAt = -Infinity;
  #isUpdating = false;

  constructor(
    fight: HostedFight,
    options: VisionOptions,
    overview: Viewpoint,
    clients: () => Iterable<Client>,
  ) {
    this.#fight = fight;
    this.#rules = new SightRules(options, fight.observer);
    this.#run = new Run(fight.observer);
    this.#overview = overview;
    this.#clients = clients;
  }

  get isLookDue(): boolean {
    return this.#fight.now - this.#lookedAt >= LOOK_EVERY_MS;
  }

  audiences(): Audience[] {
    return Array.from(this.#sights.values(), ({ audience }) => audience);
  }

  viewpointOf(sessionId: string): Viewpoint | undefined {
    return this.#assignments.get(sessionId)?.viewpoint;
  }

  /** A client that has had no look yet sees only its own units. */
  sightOf(sessionId: string): OwnerSight {
    const assignment = this.#assignments.get(sessionId);
    const viewpointAt = (time: number) =>
      (assignment && time < assignment.since && assignment.previous) || assignment?.viewpoint;
    return {
      saw: (body, time) => body.owner === sessionId || viewpointAt(time)?.saw(body, time) === true,
      seenSince: (body) =>
        body.owner === sessionId ? -Infinity : (assignment?.viewpoint.seenSince(body) ?? Infinity),
      lastSeenAt: (body) => assignment?.viewpoint.lastSeenAt(body),
    };
  }

  /** Whether a unit has spawned, revived or teleported since the events were last passed on. */
  wasJustPlaced(body: ObservedBody): boolean {
    return this.#run.lastPlacings.has(body);
  }

  /** The client has left for good. */
  forget(sessionId: string): void {
    this.#assignments.delete(sessionId);
  }

  receive(event: CombatEvent): void {
    this.#run.add(event);
  }

  /** Call this when the fight's bodies have been replaced with no events, as after a restore. */
  reset(): void {
    this.#sights.clear();
    this.#assignments.clear();
    this.#run = new Run(this.#fight.observer);
  }

  /**
   * Passes the waiting events on. It looks afresh first if `mustLook` is true, or if one of the events places a unit.
   * After a look, `onAssigned` is called when clients have their new viewpoints, and before their old ones reveal
   * anything more.
   */
  update(mustLook: boolean, onAssigned: () => void): void {
    if (this.#isUpdating) return;
    this.#isUpdating = true;
    const fight = this.#fight;
    const { observer } = fight;
    // A handler that closes a connection causes a patch in mid-step, and no patch may go out without a look.
    const looks = mustLook ? !fight.isInHook : !fight.busy && this.#run.placed.size > 0;
    try {
      if (looks) observer.look(() => observer.readOnly(() => this.#scan()));
      const run = this.#run;
      if (run.events.length > 0) {
        this.#run = new Run(observer);
        observer.readOnly(() => this.#sights.forEach((sight) => sight.receive(run, looks)));
      }
      if (looks) {
        onAssigned();
        this.#reveal();
      }
    } finally {
      this.#isUpdating = false;
    }
    const error = this.#rules.takeError();
    if (error) fight.report(error);
  }

  #scan(): void {
    const { observer, now } = this.#fight;
    this.#lookedAt = now;
    const clients = new Map(Array.from(this.#assignments, ([sessionId, { client }]) => [sessionId, client]));
    for (const client of this.#clients()) clients.set(client.sessionId, client);
    for (const [sessionId, client] of clients) {
      const assignment = this.#assignments.get(sessionId);
      const viewpoint = this.#rules.seesAll(client) ? this.#overview : this.#sharedSight(sessionId);
      const kept =
        assignment?.viewpoint === viewpoint
          ? assignment
          : { viewpoint, previous: assignment?.viewpoint, since: now };
      this.#assignments.set(sessionId, { ...kept, client });
    }

    const members = new Map<string, ObservedBody[]>();
    for (const { side } of this.#sights.values()) for (const team of side.teams) members.set(team, []);
    if (members.size > 0) for (const body of observer.bodies.values()) members.get(body.team)?.push(body);
    for (const sight of this.#sights.values()) {
      const { owner, teams } = sight.side;
      const owned = owner === undefined ? [] : [...observer.bodiesOf(owner)];
      sight.scan(
        owned.filter(({ team }) => !teams.includes(team)).concat(...teams.map((team) => members.get(team)!)),
      );
    }
  }

  #sharedSight(sessionId: string): Sight {
    const side = this.#sideOf(sessionId);
    const key = JSON.stringify(side);
    let sight = this.#sights.get(key);
    if (!sight) this.#sights.set(key, (sight = new Sight(this.#fight, this.#rules, side)));
    return sight;
  }

  /** A unit with no team shares its sight with nobody. */
  #sideOf(owner: string): Side {
    if (!this.#rules.isSharedByTeam) return { owner, teams: [] };
    const teams = new Set<string>();
    for (const { team } of this.#fight.observer.bodiesOf(owner)) teams.add(team);
    const hasLoner = teams.delete("");
    return { owner: hasLoner ? owner : undefined, teams: [...teams].sort() };
  }

  #reveal(): void {
    const { observer, now } = this.#fight;
    const inUse = new Set(Array.from(this.#assignments.values(), ({ viewpoint }) => viewpoint));
    for (const [key, sight] of this.#sights) if (!inUse.has(sight)) this.#sights.delete(key);
    if (this.#sights.size === 0) return;

    const flying: Flying[] = [];
    for (const trajectory of observer.trajectories()) {
      // A projectile that waits for a claim outlives its flight.
      if (now >= trajectory.spentAt) continue;
      flying.push({ trajectory, tip: trajectory.tipAt(now, observer.bodies.get(trajectory.flight.target!)) });
    }
    const areas = observer.zones();
    for (const sight of this.#sights.values()) sight.reveal(flying, areas);
  }
}
