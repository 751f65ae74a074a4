import type { Room } from "@colyseus/sdk";
import { firstIndex } from "../../src/shared/arrays.ts";
import { readClaims, type ClaimList, type ClaimListReply } from "../../src/protocol/claims.ts";
import { CLAIMS, LIST, LISTED_TYPES, type MessageListReply } from "../../src/protocol/messages.ts";

import { CombatView } from "colyseus-combat/client";
import { mean, percentile } from "../support/report.ts";
import { Observer } from "./observer.ts";
import { PlainClient } from "./plain-client.ts";
import type { Range } from "./range.ts";

export const FRAME_MS = 1000 / 60;

export type Result = ReturnType<Player["result"]>;

/** One connection, drawn both by a view and by a plain client, with an observer on each screen. */
export class Player {
  readonly #range: Range;
  readonly #view: CombatView;
  readonly #plain: PlainClient;
  readonly #seenInView: Observer;
  readonly #seenInPlain: Observer;
  /** The clock of each frame. */
  readonly #frames: number[] = [];
  /** By projectile: when its claim was sent and answered, and whether it was accepted in the end. */
  readonly #claims = new Map<number, { sentAt: number; answeredAt: number; accepted: boolean }>();

  constructor(range: Range, room: Room, clock: () => number) {
    this.#range = range;
    const request = room.request.bind(room);
    room.request = ((type: string, payload: unknown) => {
      const reply = request(type, payload);
      const isList = type === LIST;
      const messages = isList
        ? (payload as [number, unknown][]).map(([index, listed]) => [LISTED_TYPES[index], listed])
        : [[type, payload]];
      messages.forEach(([type, payload], place) => {
        if (type !== CLAIMS) return;
        const answer = reply.then((whole) => (isList ? (whole as MessageListReply).answers[place] : whole));
        this.#noteClaims(payload as ClaimList, answer as Promise<Partial<ClaimListReply>>, clock);
      });
      return reply;
    }) as never;
    this.#view = new CombatView(room);
    this.#plain = new PlainClient(room, clock);
    this.#seenInView = new Observer(range.hits);
    this.#seenInPlain = new Observer(range.hits);
  }

  #noteClaims(list: ClaimList, answer: Promise<Partial<ClaimListReply>>, clock: () => number): void {
    readClaims(list)!.forEach(({ projectile }, i) => {
      const sentAt = this.#claims.get(projectile)?.sentAt ?? clock();
      const note = (accepted: boolean) =>
        this.#claims.set(projectile, { sentAt, answeredAt: clock(), accepted });
      answer.then(
        ({ reasons }) => note(reasons?.[i] === null),
        () => note(false),
      );
    });
  }

  frame(clock: number): void {
    this.#frames.push(clock);
    this.#view.update(clock);
    this.#seenInView.look(this.#view, clock);
    this.#seenInPlain.look(this.#plain.draw(clock), clock);
  }

  /** Ask once the fight is at rest. A hit whose blow was never drawn counts against the same-frame share. */
  result() {
    const { hits, state } = this.#range;
    const timesOf = ({ blows, drops }: Observer) =>
      hits.map((hit) => ({
        blow: blows.get(hit.projectile ?? hit.swing!) ?? NaN,
        drop: drops.get(hit.seq) ?? NaN,
      }));
    const view = timesOf(this.#seenInView);
    const plain = timesOf(this.#seenInPlain);
    // A client that holds early damage until its blow can at best show it at the later of the two.
    const held = plain.map(({ blow, drop }) => ({ blow, drop: Math.max(blow, drop) }));
    const summary = (times: typeof view) => ({
      sameFrame: times.filter(({ blow, drop }) => blow === drop).length / times.length,
      gapP99: percentile(times.map(({ blow, drop }) => Math.abs(drop - blow)).filter(Number.isFinite), 0.99),
    });
    const claims = [...this.#claims.values()];
    const framesUpTo = (time: number) => firstIndex(this.#frames, (clock) => clock > time);
    // In frames, because on real timers a frame can be late.
    const beyondRoundTrip = hits.flatMap(({ projectile }, i) => {
      const claim = this.#claims.get(projectile!);
      if (!claim) return [];
      const { blow, drop } = view[i]!;
      return framesUpTo(claim.sentAt) - framesUpTo(blow) + framesUpTo(drop) - framesUpTo(claim.answeredAt);
    });
    return {
      hits: hits.length,
      view: summary(view),
      metrics: this.#view.metrics,
      plain: summary(plain),
      held: summary(held),
      addedDelayMs: mean(view.map(({ blow }, i) => blow - plain[i]!.blow).filter(Number.isFinite)),
      accepted: claims.filter(({ accepted }) => accepted).length / claims.length,
      framesBeyondRoundTrip: Math.max(...beyondRoundTrip),
      faults:
        this.#seenInView.faults +
        view.filter(({ blow, drop }) => !(drop >= blow)).length +
        [...state.combat.units.values()].filter(({ id, hp }) => this.#view.units.get(id)?.hp !== hp).length,
    };
  }
}
