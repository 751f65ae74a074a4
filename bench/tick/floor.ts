import { Room } from "@colyseus/core";
import { schema, t, type SchemaType } from "@colyseus/schema";
import { Projectile } from "colyseus-combat";
import { RANGE, TICK_MS, type Workload } from "./workload.ts";

// The state sync that any room pays for: units that move, and each shot's launch data added and removed.

const Mover = schema({ id: t.string(), x: t.number(), y: t.number() }, "Mover");
type Mover = SchemaType<typeof Mover>;
const State = schema({ units: t.map(Mover), projectiles: t.map(Projectile) }, "FloorState");

export function floor({ speed }: Workload) {
  const flightTicks = Math.round(((RANGE / speed) * 1000) / TICK_MS);
  /** The keys launched in each of the last ticks, oldest first. */
  const launched: string[][] = Array.from({ length: flightTicks }, () => []);
  let id = 0;
  let at = 0;

  return new (class extends Room {
    override state = new State();
    hits = 0;

    spawn(id: string, _team: string, x: number, y: number) {
      const unit = new Mover({ id, x, y });
      this.state.units.set(id, unit);
      return unit;
    }

    order({ id: source, x, y }: Mover, angle: number) {
      const key = (++id).toString(36);
      const flight = { id, source, attack: "attack", at, x, y, angle, speed: RANGE, distance: RANGE };
      this.state.projectiles.set(key, new Projectile(flight));
      launched.at(-1)!.push(key);
    }

    step() {
      at += TICK_MS;
      launched.push([]);
      for (const key of launched.shift()!) this.state.projectiles.delete(key);
    }
  })();
}
