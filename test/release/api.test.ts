import { expect, it } from "@jest/globals";
import { brokenPromises } from "../../scripts/api/additions.ts";
import { fixture } from "./fixtures.ts";

// `npm run check:api` compares today's report with the released one. These show that it tells a break from an addition.

const released = fixture("api-report.md");

function afterEdits(edits) {
  const today = edits.reduce((report, [from, to]) => {
    expect(report).toContain(from);
    return report.replaceAll(from, to);
  }, released);
  return brokenPromises(released, today);
}

it("lets a release add, widen, and rename what it does not export", () => {
  const edits = [
    ["- 14: `claimant: string`", "- 14: `claimant: string`\n- 15: `startAt: number`"],
    ["- `combat:attack`", "- `combat:aim`\n- `combat:attack`"],
    ["`remove { unit: text }`", "`remove { unit: text, causedBy?: id }`"],
    ["readonly type: Type;", "readonly type: Type; readonly causedBy?: number;"],
    ["  cancel: CancelEvent;", '  cancel: CancelEvent; push: Stamped<"push">;'],
    ["readonly seed?: number;", "readonly seed?: number | string; readonly lean?: boolean;"],
    ['"melee" | "ranged"', '"melee" | "ranged" | "cast"'],
    ["(Melee | Ranged)", '(Melee | Ranged | { kind: "cast" })'],
    [
      'readonly projectile: {\n    readonly motion: "homing" | "straight" | "lob";',
      'readonly projectile: ({ motion: "homing" } | { motion: "straight" | "lob" | "instant" }) & {',
    ],
    ['"homing" | "straight" | "lob"', '"homing" | "straight" | "lob" | "instant"'],
    ["readonly range: number;", "readonly range?: number;"],
    ["S extends string = never> implements", "S extends string = never, U extends Unit = Unit> implements"],
    [
      "  get state(): CombatState;\n  step(dtMs: number)",
      "  get state(): CombatState;\n  step(dtMs: number, more?: 1)",
    ],
    ["  seek(ms: number): void;", "  seek(ms: number): boolean; pause(): void;"],
    ["Stamped", "EventBase"],
  ];
  expect(afterEdits(edits)).toEqual([]);
});

// Each is an edit, and the complaint that it must bring. They are made together because a comparison is slow.
it.each([
  [
    "the wire",
    [
      "- 3: `motion: string`",
      "- 4: `motion: string`",
      "schema Projectile: field 3: `motion: string` is gone",
    ],
    ["- 16: `resist: map<number>`", "- 16: `resist: map<number>`\n- 17: `mana: number`", "fields are final"],
    ["- `combat:stop`\n", "", "message `combat:stop` is gone"],
    [", killerTeam?: text", "", "event field death.killerTeam is gone"],
  ],
  [
    "what a game gives",
    ["  readonly orderBufferMs?: number;\n", "", "CombatPluginOptions.orderBufferMs is gone"],
    ["readonly falloff?:", "readonly fade?:", "AttackDefinition.projectile.splash.falloff is gone"],
    ["readonly maxHoldMs?:", "readonly maxHoldMs:", "CombatViewOptions.maxHoldMs is now required"],
    ["readonly stun?: boolean;", "readonly stun?: boolean; icon: string;", ".icon is new, and required"],
    ['number | "auto"', "number", 'CombatViewOptions.delayMs can no longer be "auto"'],
    ["seek(ms: number)", "seek(ms: 0 | 1)", "ReplayView.seek(ms) can no longer be number"],
    ["update(now?: number)", "update(now: number)", "View.update needs more arguments"],
    ["=> number | null | undefined", "=> number | undefined", "raycast() can no longer be null"],
    ["interface SpawnOptions<A extends string = string>", "interface SpawnOptions<A>", "more type arguments"],
  ],
  [
    "what a game takes",
    ["    Recording,\n", "", "server.Recording is gone"],
    [
      "  nearestEnemy(id: string, radius: number): Unit | undefined;\n",
      "",
      "CombatEngine.nearestEnemy is gone",
    ],
    ["readonly overkill: number", "readonly overkill?: number", "CombatEvent.overkill may now be missing"],
    ["  teleport: TeleportEvent;\n", "", "CombatEvents.teleport is gone"],
    ["  readonly random: () => number;\n", "", "formula(input).random is gone"],
    ["readonly progress: number", "readonly progress: number | null", ".progress may now be null"],
    ["readonly killed: boolean", "readonly killed: number", "DamageResult.killed can no longer be true"],
    ["  set speed(speed: number);\n", "", "ReplayView.speed is now read-only"],
    ["    moveSpeed: FieldBuilder<number, true, false>;\n", "", "schema.Unit.moveSpeed is gone"],
    ["  readonly elapsedMs: number;\n", "", "UnitView.swing.elapsedMs is gone"],
  ],
])("refuses changes to %s", (_, ...edits) => {
  const problems = afterEdits(edits);
  const complaints = edits.map(([, , complaint]) => complaint);
  expect(complaints.filter((text) => !problems.some((problem) => problem.includes(text)))).toEqual([]);
});
