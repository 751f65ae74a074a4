import { CombatView } from "colyseus-combat/client";

const FRAME_MS = 1000 / 60;
const FRAMES_PER_PATCH = 3;
const SPACING = 4;

/**
 * A live view of `count` units in a square, each with one client-confirmed shot in flight, and of one unit of
 * radius 100 far away. Returns one frame's work, which includes a patch in every third.
 */
export function viewOfConfirmedShots(count: number): () => void {
  const side = Math.ceil(Math.sqrt(count));
  const unit = (id: string, x: number, y: number, radius: number) =>
    [id, { id, kind: "", team: "", owner: "me", x, y, radius, hp: 100, maxHp: 100, alive: true }] as const;
  const units = new Map([unit("giant", -10_000, -10_000, 100)]);
  const projectiles = new Map<string, object>();
  for (let i = 0; i < count; i++) {
    const [x, y] = [(i % side) * SPACING, Math.floor(i / side) * SPACING];
    units.set(...unit(`u${i}`, x, y, 0.5));
    // It creeps along between two rows, so it stays in the crowd and strikes nobody, however long the run.
    projectiles.set(`${i}`, {
      id: i + 1,
      source: `u${i}`,
      attack: "arrow",
      motion: "straight",
      at: 0,
      x,
      y: y + SPACING / 2,
      angle: 0,
      speed: 0.05,
      distance: 1e6,
      claimant: "me",
    });
  }

  const combat = { now: 0, seq: 0, units, projectiles };
  const room = roomWith(combat);
  const view = new CombatView(room);
  let frame = 0;
  const drawFrame = () => {
    const clock = ++frame * FRAME_MS;
    if (frame % FRAMES_PER_PATCH === 1) {
      combat.now = Math.round(clock);
      room.deliver({ from: 1, to: 0, now: combat.now, events: [] });
    }
    view.update(clock);
  };
  drawFrame();
  if (view.projectiles.size !== count) throw new Error("The view does not draw the shots.");
  return drawFrame;
}

/** Stands in for the SDK's room, so that decoding is no part of the time. */
function roomWith(combat: object) {
  const signal = (handlers: (() => void)[]) =>
    Object.assign((handler: () => void) => (handlers.push(handler), { handlers }), { remove() {} });
  const onPatch: (() => void)[] = [];
  const onMessage = new Map<string, (payload: object) => void>();
  return {
    sessionId: "me",
    state: { combat },
    onStateChange: signal(onPatch),
    onReconnect: signal([]),
    onMessage(type: string, handler: (payload: object) => void) {
      onMessage.set(type, handler);
      return () => {};
    },
    send() {},
    request: () => Promise.resolve({ ok: true }),
    /** A batch, and the patch that follows it. */
    deliver(batch: object) {
      onMessage.get("combat:events")!(batch);
      for (const handler of onPatch) handler();
    },
  };
}
