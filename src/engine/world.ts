import { CombatError } from "../shared/combat-error.ts";
import type { CombatEvent } from "../protocol/events.ts";
import type { Point } from "../shared/geometry.ts";
import { Handlers } from "../shared/handlers.ts";
import type { CombatState } from "../schema/index.ts";
import { Agenda } from "./agenda.ts";
import type { Body, Written } from "./body.ts";
import type { ClaimRecord } from "./claims.ts";
import { Hooks } from "./hooks.ts";
import type { Host } from "./hosting.ts";
import type { CombatOptions } from "./options.ts";
import { Owners } from "./owners.ts";
import type { Flush } from "./policies.ts";
import { ProjectileSlots } from "./projectile-slots.ts";
import { seededRandom } from "./random.ts";
import { compileRules, type Rules } from "./rules.ts";
import type { Shot } from "./shot.ts";
import { SpatialIndex } from "./spatial-index.ts";

/** All the state of one fight. The rules are the functions, in the other files, that take it. */
export class World {
  readonly rules: Rules;
  readonly hooks: Hooks;
  readonly random: () => number;
  readonly onError: ((error: Error) => void) | undefined;
  host: Host | undefined;
  state: CombatState;

  now = 0;
  /** The fraction of a ms by which the sum of the steps differs from `now`. */
  remainder = 0;
  /** The end of the step under way; between steps, `now`. */
  horizon = 0;
  stepping = false;
  agenda = new Agenda();

  seq = 0;
  /** The last swing or projectile id. */
  lastId = 0;
  /** Numbers bodies and statuses. */
  lastSerial = 0;

  readonly bodies = new Map<string, Body>();
  readonly owners = new Owners();
  readonly index = new SpatialIndex();
  readonly written: Written = { position: [], traits: [], health: [] };
  /** The bodies that the next step moves, and those that the latest one did. */
  moving: Body[] = [];
  moved: Body[] = [];

  /** The shots whose hits the server looks for. */
  readonly flown = new Set<Shot>();
  readonly claims = new Map<number, ClaimRecord>();
  slots: ProjectileSlots;
  readonly flushes: Flush[] = [];

  readonly handlers = new Handlers<CombatEvent>();
  /** The events that handlers have yet to hear. */
  readonly unheard: CombatEvent[] = [];
  /** Whether a call or a step is under way. */
  busy = false;
  /** The `seq` beyond which handlers may no longer act. */
  handlerSeqLimit = Infinity;
  /** Delivered when the outermost call ends, so that `onError` never sees a half-resolved ms. */
  readonly errors = new Set<Error>();

  constructor(options: CombatOptions, state: CombatState) {
    this.rules = compileRules(options);
    this.hooks = new Hooks(options, this.report);
    this.random = seededRandom(this.rules.seed);
    this.onError = options.onError;
    this.state = state;
    this.slots = new ProjectileSlots(state.projectiles);
  }

  readonly report = (error: unknown): void => {
    this.errors.add(error instanceof Error ? error : new CombatError(String(error), { cause: error }));
  };

  /** Gives an event its place in the stream. Callers pass 0 for `seq` and `at`. */
  emit<Event extends CombatEvent>(event: Event): Event {
    const stamped: { seq: number; at: number } = event;
    stamped.seq = this.state.seq = ++this.seq;
    stamped.at = this.now;
    this.unheard.push(event);
    this.host?.receive(event);
    return event;
  }

  /** Where a body is for the rules: on its stride during a step, and where the game put it between steps. */
  positionOf(body: Body): Point {
    return this.stepping ? body.positionAt(this.now) : { x: body.x, y: body.y };
  }
}
