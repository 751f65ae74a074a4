import type { ZoneArea } from "../../protocol/events.ts";
import type { CombatZone } from "../../schema/zone.ts";
import type { Attack } from "../config/attack.ts";
import { IDLE, type Scheduled } from "../structures/agenda.ts";
import type { Body } from "./body.ts";
import type { Entry } from "./entry.ts";
import type { AttackUse, Source } from "./hit.ts";
import type { Contact } from "./projectile.ts";
import { Phase, rankOf } from "./tasks.ts";

/** The engine's side of a zone. It is on the agenda for its next tick, or for its end. */
export class ActiveZone implements Scheduled {
  readonly type = "zone";
  dueAt = IDLE;
  readonly rank: number;

  readonly area: ZoneArea;
  readonly attack: Attack;
  readonly source: Source | undefined;
  /** The body that it stays on. */
  readonly bearer: Body | undefined;
  /** The time of its latest tick, or of its start. */
  tickedAt: number;
  /**
   * How long the auras that this one replaced had waited for their next tick. It is reset to 0 after this one's first
   * full wait.
   */
  inheritedMs = 0;
  /** How many times it has acted on a unit. */
  hits = 0;
  /** For a trap: the units in it that it has tried to act on, each with the time of its next try, or Infinity. */
  inside: Map<Body, number> | undefined;
  /** Its copy in the schema. */
  entry: Entry<CombatZone> | undefined;

  constructor(area: ZoneArea, { attack, source }: AttackUse, bearer: Body | undefined) {
    this.rank = rankOf(Phase.statusTick, area.id);
    this.area = area;
    this.attack = attack;
    this.source = source;
    this.bearer = bearer;
    this.tickedAt = area.at;
  }
}

/** A body will enter a zone, unless it dies or changes its way first. */
export interface Entering {
  readonly zone: ActiveZone;
  readonly contact: Contact;
  /** The body is in the zone already, and the zone's last try had no effect on it. */
  readonly isRetry?: boolean;
}
