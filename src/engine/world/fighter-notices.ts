import type { CooldownNotice, FighterNotice, Notice } from "../../protocol/notices.ts";
import { toSent, type SentFighter } from "../../protocol/sent-fighter.ts";
import type { OutputOf } from "../../shared/fighter/moment.ts";
import type { CooldownState } from "../../shared/fighter/state.ts";
import type { Push } from "../../shared/movement/push.ts";
import type { Writable } from "../../shared/writable.ts";
import { describeStats } from "../config/describe.ts";
import type { Body } from "../model/body.ts";
import type { World } from "./world.ts";

/** Sends each unit's owner what its view needs to predict it: its fighter, its cooldowns, and refusals. */
export class FighterNotices {
  readonly #world: World;
  /** The bodies whose fighters may have changed in the call under way, with the keys of the commands that they were given. */
  readonly #changed = new Map<Body, number[]>();
  /** For each body, what its owner was last sent. */
  readonly #sent = new WeakMap<Body, SentFighter>();

  constructor(world: World) {
    this.#world = world;
  }

  /**
   * Marks a fighter to be sent to its owner's view when the call ends. `key` identifies a command that the fighter was
   * given, even one that it refused.
   */
  noteChange(body: Body, key?: number): void {
    if (!this.#ownerWantsNotices(body)) return;
    const keys = this.#changed.get(body) ?? [];
    this.#changed.set(body, keys);
    if (key !== undefined && keys.at(-1) !== key) keys.push(key);
  }

  /** Call it at the end of each call and step. */
  tellChanges(): void {
    if (this.#changed.size === 0) return;
    for (const [body, keys] of this.#changed) {
      this.#changed.delete(body);
      if (!this.#ownerWantsNotices(body) || !this.#world.host!.stream.hasView(body.owner)) continue;
      const notice = this.#fighterNotice(body, keys);
      if (keys.length + Object.keys(notice.changes).length > 0)
        this.#world.host!.stream.notify(body.owner, notice);
    }
  }

  tellCooldown(body: Body, { attack, state, at, swing, key }: OutputOf<"cooldown">): void {
    if (!this.#ownerWantsNotices(body)) return;
    const notice: Writable<CooldownNotice> = { ...this.#cooldownNotice(body, attack, state), at };
    if (swing) notice.swing = swing.id;
    if (swing?.attack.name === attack && this.#world.rules.stats)
      notice.stats = describeStats(body.swing!.attack);
    if (key !== undefined) notice.key = key;
    this.#world.host!.stream.notify(body.owner, notice);
  }

  /** Tells the owner that the command with this key started no swing, or changed nothing. */
  tellRefusal(body: Body, key: number | undefined, reason: string): void {
    const { host } = this.#world;
    if (key === undefined || !host?.stream.wantsNotices(body.owner)) return;
    host.stream.notify(body.owner, { type: "refusal", ...this.#stamp(body), key, reason });
    this.noteChange(body, key);
  }

  tellPush(body: Body, push: Push): void {
    const { stream } = this.#world.host!;
    if (this.#ownerWantsNotices(body) && stream.hasView(body.owner))
      stream.notify(body.owner, { type: "push", ...this.#stamp(body), push });
  }

  tellPending(body: Body, drawnBy: number): void {
    this.#world.host!.stream.notify(body.owner, { type: "pending", ...this.#stamp(body), drawnBy });
  }

  tellNewOwner(body: Body): void {
    if (this.#ownerWantsNotices(body))
      for (const notice of this.allAbout(body)) this.#world.host!.stream.notify(body.owner, notice);
  }

  /** What a new owner, or a new subscription, must be told of a unit. */
  allAbout(body: Body): Notice[] {
    const cooldowns = [...(body.fighter.cooldowns ?? [])].map(([attack, state]) =>
      this.#cooldownNotice(body, attack, state),
    );
    this.#sent.delete(body);
    return this.#world.host!.stream.hasView(body.owner)
      ? [this.#fighterNotice(body, []), ...cooldowns]
      : cooldowns;
  }

  #ownerWantsNotices({ owner, removed }: Body): boolean {
    return owner !== "" && !removed && this.#world.host?.stream.wantsNotices(owner) === true;
  }

  #fighterNotice(body: Body, keys: readonly number[]): FighterNotice {
    const world = this.#world;
    const sight = world.host!.sightOf(body.owner);
    const isKnown = (id: string) =>
      world.bodies.has(id) && sight?.seenSince(world.bodies.get(id)!) !== Infinity;
    const [before, after] = [this.#sent.get(body), toSent(body.fighter, isKnown)];
    const changes: Record<string, unknown> = {};
    for (const field of Object.keys(after) as (keyof SentFighter)[])
      if (!isEqual(after[field], before?.[field])) changes[field] = after[field];
    this.#sent.set(body, after);
    return { type: "fighter", ...this.#stamp(body), keys, changes };
  }

  #cooldownNotice(body: Body, attack: string, state: CooldownState): CooldownNotice {
    return { type: "cooldown", ...this.#stamp(body), attack, ...state };
  }

  #stamp({ id }: Body): { unit: string; at: number; after: number } {
    return { unit: id, at: this.#world.now, after: this.#world.seq };
  }
}

/** Compares plain data. Node's `isDeepStrictEqual` is far slower. */
function isEqual(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  const keys = Object.keys(a) as (keyof object)[];
  return keys.length === Object.keys(b).length && keys.every((key) => isEqual(a[key], b[key]));
}
