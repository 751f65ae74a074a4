import type { Claim } from "../../protocol/messages.ts";
import type { ProjectileImpact, SceneProjectile } from "../scene/projectile.ts";
import type { Scene } from "../scene/scene.ts";

/**
 * A rejected claim that may still succeed is sent again after this long on the local clock, up to `MAX_TRIES` in all.
 */
const RETRY_MS = 50;
const MAX_TRIES = 5;

/** Resolves to the reason if the server rejects the claim. */
type SendClaim = (claim: Required<Claim>) => Promise<string | undefined>;

interface Attempt {
  readonly projectile: SceneProjectile;
  readonly impact: ProjectileImpact;
  readonly target: string;
  /** Counts the attempts at one claim, from 1. */
  readonly number: number;
  /** The hit was seen on a predicted flight, before the server had launched it. */
  readonly isOnPrediction: boolean;
}

/** When the hit falls on the server's flight, which may have started later than the predicted one. */
function timeOf({ projectile, impact, isOnPrediction }: Attempt): number {
  return Math.floor(impact.at + (isOnPrediction ? projectile.delayMs : 0));
}

/** Claims the hits that are this client's to confirm, and withdraws the impacts that the server rejects. */
export class Claims {
  readonly #scene: Scene;
  readonly #sendClaim: SendClaim;
  /** Every retry waits equally long, so the list is in order of `dueAt`. */
  readonly #retries: { readonly dueAt: number; readonly attempt: Attempt; readonly reason: string }[] = [];
  /** The claims that must wait, because the server has yet to launch their projectile or to fly it that far. */
  readonly #early = new Set<Attempt>();

  constructor(scene: Scene, sendClaim: SendClaim) {
    this.#scene = scene;
    this.#sendClaim = sendClaim;
  }

  claim(projectile: SceneProjectile, impact: ProjectileImpact, target: string): void {
    this.#early.add({ projectile, impact, target, number: 1, isOnPrediction: !projectile.isConfirmed });
  }

  /** Call it once a frame, after `claim`. */
  send(): void {
    const { clock, time, drawing, projectiles } = this.#scene;
    for (const attempt of this.#early) {
      const { projectile } = attempt;
      const isDue = projectile.isConfirmed && timeOf(attempt) <= time;
      if (isDue || !projectiles.flying.has(projectile)) this.#early.delete(attempt);
      if (isDue) this.#send(attempt);
    }
    while (this.#retries[0] && this.#retries[0].dueAt <= clock) {
      const { attempt, reason } = this.#retries.shift()!;
      // A game's own collision can come before the tip is near enough, so a later time may pass.
      if (reason === "too-early" && drawing.manualCues) attempt.impact.at = time;
      this.#send({ ...attempt, number: attempt.number + 1 });
    }
  }

  /** The outcome comes through the stream, just before the reply, so only a rejection needs handling. */
  #send(attempt: Attempt): void {
    const { projectile, impact, target } = attempt;
    const claim = { projectile: projectile.drawn.id, target, at: timeOf(attempt) };
    void this.#sendClaim(claim).then((reason) => {
      if (reason === undefined) return;
      const mayYetPass = reason === "too-early" || reason === "rate-limited";
      if (mayYetPass && attempt.number < MAX_TRIES)
        this.#retries.push({ dueAt: this.#scene.clock + RETRY_MS, attempt, reason });
      else if (projectile.impacts.includes(impact)) projectile.withdraw(impact);
    });
  }
}
