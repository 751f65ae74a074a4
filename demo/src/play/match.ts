import type { SchemaType } from "@colyseus/schema";
import type { Room } from "@colyseus/sdk";
import { CombatView, type Point, type UnitView } from "colyseus-combat/client";
import { attacks, type ArenaState, type AttackName, type Fighter } from "../../../rooms/arena-rules.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { ARENA } from "./arena-ground.ts";
import { Controls } from "./controls.ts";
import { Hud } from "./hud.ts";

export type ArenaRoomState = SchemaType<typeof ArenaState>;

/** A held button orders this often. The server holds an order that is up to 150 ms early, so no time is lost. */
const REORDER_MS = 120;

/** One stay in the arena: a view, the battlefield that draws it, and the player's orders. */
export class Match {
  readonly hud: Hud;
  readonly #room: Room<unknown, ArenaRoomState>;
  readonly #view: CombatView;
  readonly #field: Battlefield;
  readonly #controls: Controls;
  #orderedAt = -Infinity;

  constructor(room: Room<unknown, ArenaRoomState>, canvas: Canvas) {
    this.#room = room;
    this.#view = new CombatView(room);
    const fighter = (id: string) => room.state.combat.units.get(id) as Fighter | undefined;
    this.#field = new Battlefield({
      ground: ARENA,
      attacks,
      nameOf: ({ id }) => fighter(id)?.name ?? "",
      isMine: ({ owner }) => owner === room.sessionId,
    });
    this.hud = new Hud(this.#view, room.sessionId, () => room.state.combat);
    this.#view.on("*", this.#field.hear);
    canvas.show(this.#field);

    const input = room.input<Point>();
    const onWalk = (heading: Point) => {
      Object.assign(input.data, heading);
      input.send();
    };
    this.#controls = new Controls(canvas.element, { onWalk, onAttack: (attack) => void this.#order(attack) });
    room.onReconnect(() => onWalk(this.#controls.heading));
  }

  frame(now: number): void {
    this.#view.update(now);
    this.#field.aim(this.#room.sessionId, this.#pointer);
    this.#field.draw(this.#view);
    this.hud.draw();

    if (now - this.#orderedAt < REORDER_MS) return;
    for (const attack of this.#controls.heldAttacks)
      if (this.hud.cooldownOf(attack) < REORDER_MS) void this.#order(attack);
  }

  dispose(): void {
    this.#controls.dispose();
    this.#view.dispose();
    this.hud.element.remove();
  }

  get #pointer(): Point {
    return this.#field.toWorld(this.#controls.pointer);
  }

  async #order(attack: AttackName): Promise<void> {
    this.#orderedAt = performance.now();
    const definition = attacks[attack];
    const point = this.#pointer;
    const isHoming = definition.kind === "ranged" && definition.projectile.motion === "homing";
    const aim = isHoming ? { target: this.#enemyNearest(point)?.id } : { point };
    const result = await this.#view.attack({ attack, ...aim });
    if (!result.ok) this.hud.explain(result.reason);
  }

  #enemyNearest({ x, y }: Point): UnitView | undefined {
    const { units } = this.#view;
    const team = units.get(this.#room.sessionId)?.team;
    const distance = (unit: UnitView) => Math.hypot(unit.x - x, unit.y - y);
    const enemies = [...units.values()].filter((unit) => unit.alive && unit.team !== team);
    return enemies.sort((a, b) => distance(a) - distance(b))[0];
  }
}
