import type { Claim, Watched } from "../../protocol/messages.ts";
import type { Point } from "../../shared/geometry.ts";
import type { UnitView } from "../picture.ts";
import type { Player } from "../prediction/player.ts";

/** What a live view gives its scenes. A replay needs none of it. */
export interface Live {
  readonly sessionId: string;
  /** `rate` is the combat ms that pass in each ms of the local clock. */
  readonly timeline: { readonly rate: number };
  /** The game's own rule for sides. It never throws, and gives undefined if it failed. */
  readonly hostile?: (a: UnitView, b: UnitView) => boolean | undefined;
  /** Where the game predicts a unit that this client owns. It never throws. */
  readonly position?: (unit: UnitView) => Point | undefined;
  readonly player: Player;
  /** Called during a frame. Resolves to the reason if the server rejects the claim. */
  readonly claim: (claim: Required<Claim>) => Promise<string | undefined>;
  readonly reportWatched: (watched: Watched) => void;
}
