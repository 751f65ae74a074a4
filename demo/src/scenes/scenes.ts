import type { MeleePolicy } from "colyseus-combat";
import type { AttackName, ScriptName } from "../../../rooms/demo/scene-rules.ts";
import { PLAIN, VIEW, type Heading } from "../ui/headings.ts";

/** One of the clients that draw a scene. */
export interface Side extends Heading {
  /** It uses the page's second connection, which owns the red team. */
  readonly isRed?: boolean;
  /** It is a `CombatView` with `predict`. */
  readonly predicts?: boolean;
  /** It plays this unit and predicts its movement, so it draws it where the server is about to have it. */
  readonly moves?: string;
  /** It gives this order, aimed at where it draws `aimAt`. */
  readonly order?: {
    /** Either the time that it is drawing then, or how long before it draws the blow of `aimAt`. */
    readonly cue: { readonly atMs: number } | { readonly beforeBlowMs: number };
    readonly unit: string;
    readonly attack: AttackName;
    readonly aimAt: string;
    /** The order names the unit as its target, rather than the point. */
    readonly isTargeted?: boolean;
  };
}

/** A server script, and what the page does to it. Times are combat ms from its start. */
export interface Scene {
  readonly name: string;
  readonly caption: string;
  readonly script: ScriptName;
  readonly durationMs: number;
  readonly sides: readonly Side[];
  /** Each way. */
  readonly latencyMs?: number;
  /** Nothing gets through between these times. */
  readonly stall?: { readonly from: number; readonly to: number };
  /** The view's buffer. It is fixed, because slow motion makes patches seem far more frequent than they are. */
  readonly delayMs: number;
  /** How long a projectile's art takes to load. */
  readonly loadMs?: number;
  /** A shot leaves its line on the ground, and a ring where it was aimed. */
  readonly marksShots?: boolean;
}

export interface SceneGroup {
  readonly name: string;
  readonly scenes: readonly [Scene, ...Scene[]];
}

const both = { durationMs: 1700, delayMs: 80, sides: [PLAIN, VIEW] } as const;
const alone = { durationMs: 1700, delayMs: 80, sides: [VIEW] } as const;

const single = (scene: Scene): SceneGroup => ({ name: scene.name, scenes: [scene] });

const windup = (policy: MeleePolicy, outcome: string): Scene => ({
  ...alone,
  name: policy,
  script: `windup-${policy}`,
  caption: `Cleaver is shot dead with his sword raised, and under “${policy}” ${outcome}.`,
});

const runner = (name: string, attack: AttackName, caption: string): Scene => ({
  ...alone,
  name,
  caption: `${caption} The ring marks where she aimed.`,
  script: "runner",
  marksShots: true,
  latencyMs: 80,
  sides: [
    {
      title: "Shooter",
      hint: "sees Cleaver where he was",
      isView: true,
      predicts: true,
      order: { cue: { atMs: 580 }, unit: "Heron", attack, aimAt: "Cleaver" },
    },
    { title: "Victim", hint: "sees himself where he will be", isView: true, isRed: true, moves: "Cleaver" },
  ],
});

const parry = (name: string, attack: AttackName, script: ScriptName, outcome: string): Scene => ({
  ...alone,
  name,
  script,
  caption: `Both players have a round trip of 160 ms. Anvil parries just before the blow lands on his screen. ${outcome}`,
  latencyMs: 80,
  sides: [
    {
      title: "Defender",
      hint: "plays Anvil",
      isView: true,
      predicts: true,
      order: { cue: { beforeBlowMs: 70 }, unit: "Anvil", attack, aimAt: "Cleaver" },
    },
    {
      title: "Attacker",
      hint: "plays Cleaver",
      isView: true,
      isRed: true,
      predicts: true,
      order: { cue: { atMs: 200 }, unit: "Cleaver", attack: "ownSlash", aimAt: "Anvil", isTargeted: true },
    },
  ],
});

export const GROUPS: readonly [SceneGroup, ...SceneGroup[]] = [
  single({
    ...both,
    name: "Dead before the blow",
    script: "raised-sword",
    caption:
      "The server deals the damage as the swing starts, so the plain client kills Frost as the sword goes up, while the view waits for the hit frame.",
  }),
  {
    name: "Killed in the windup",
    scenes: [
      windup("flush", "his blow lands in the very frame in which he dies"),
      windup("cancel", "his blow dies with him"),
      windup("delayed", "his blow lands on schedule, from an attacker who is already dead"),
      windup("immediate", "the server had dealt his blow already, and the view shows it at its hit frame"),
    ],
  },
  {
    name: "Arrow and damage",
    scenes: [
      {
        ...both,
        name: "damage early",
        script: "arrow",
        stall: { from: 370, to: 600 },
        delayMs: 250,
        caption:
          "A stall holds up the launch but not the damage, so the plain client drops HP with the arrow in mid-air, while the view waits for it.",
      },
      {
        ...both,
        name: "damage late",
        script: "arrow",
        stall: { from: 960, to: 1460 },
        delayMs: 250,
        durationMs: 1900,
        caption:
          "A stall longer than the view’s buffer holds up the damage, so the impact plays as the arrow lands and HP follows as soon as it is known.",
      },
    ],
  },
  single({
    ...both,
    name: "Late sprite",
    script: "bolt",
    loadMs: 300,
    caption:
      "The bolt’s art takes 300 ms to load: a client that only then starts the flight lags behind, while the view has it in mid-air, on time.",
  }),
  single({
    ...alone,
    name: "Client-confirmed hit",
    script: "claim",
    latencyMs: 80,
    caption:
      "The shooter’s view sees the arrow touch and claims the hit; the server checks it against where Cleaver was, and HP follows a round trip later.",
  }),
  single({
    ...alone,
    name: "Own swing",
    script: "own-swing",
    latencyMs: 80,
    sides: [
      { title: "Without prediction", hint: "waits for the server", isView: true },
      {
        title: "With prediction",
        hint: "swings at the key press",
        isView: true,
        predicts: true,
        order: { cue: { atMs: 200 }, unit: "Anvil", attack: "ownSlash", aimAt: "Cleaver", isTargeted: true },
      },
    ],
    caption:
      "You play Anvil, 160 ms of round trip from the server. With prediction his sword goes up at the key press; without, only when the server has answered. Either way blow and HP share a frame.",
  }),
  {
    name: "Running target",
    scenes: [
      runner(
        "without backdating",
        "rifle",
        "Heron aims right at Cleaver as she sees him. The shot leaves only when her order reaches the server. He has run on by then, so it misses.",
      ),
      runner(
        "with backdating",
        "backdatedRifle",
        "The server backdates the shot to Heron’s key press, so it hits. The price is Cleaver’s: on his screen the shot comes late, and strikes him after he has run on.",
      ),
    ],
  },
  {
    name: "Last-moment parry",
    scenes: [
      parry(
        "without compensation",
        "parry",
        "plain-parry",
        "Here only attacks are lag-compensated. His parry reaches the server after the blow, so he is hit.",
      ),
      parry(
        "with compensation",
        "backdatedParry",
        "backdated-parry",
        "The server holds the hit until it hears from him, so the parry counts. The price is Cleaver’s: he sees his blow land, and then learns that it was parried.",
      ),
    ],
  },
];
