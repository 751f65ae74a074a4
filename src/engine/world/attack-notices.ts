import type { AttackInfo } from "../../protocol/notices.ts";
import { withFollowUps } from "../../shared/fighter/rules.ts";
import type { Attack } from "../config/attack.ts";
import { describeAttack, describeWithData } from "../config/describe.ts";
import type { Body } from "../model/body.ts";
import type { World } from "./world.ts";

/** The attacks that one client has been sent. `all` is set once the client has owned a unit with no `attacks` list. */
interface KnownAttacks {
  readonly names: Set<string>;
  all: boolean;
}

/** Sends each client the descriptions of the attacks that its units have, and no others, once each. */
export class AttackNotices {
  readonly #world: World;
  readonly #byOwner = new Map<string, KnownAttacks>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Returns the descriptions that a new subscription begins with. */
  start(owner: string): AttackInfo[] {
    const known = { names: new Set<string>(), all: false };
    this.#byOwner.set(owner, known);
    return [...this.#world.owners.of(owner)].flatMap((body) => this.#takeNew(known, body));
  }

  forget(owner: string): void {
    this.#byOwner.delete(owner);
  }

  /** Sends a unit's owner the descriptions of any of its attacks that the owner does not have yet. */
  tellOf(body: Body): void {
    const known = this.#byOwner.get(body.owner);
    if (known) this.#send(body.owner, this.#takeNew(known, body));
  }

  /** Call it when an attack has been added or replaced. */
  tellOfDefinition(name: string): void {
    const attacks = withFollowUps([name], this.#world.rules.attacks);
    for (const [owner, { names, all }] of this.#byOwner) {
      if (!all && !names.has(name)) continue;
      for (const attack of attacks) names.add(attack.name);
      this.#send(
        owner,
        attacks.map((attack) => this.#describe(attack, owner)),
      );
    }
  }

  #takeNew(known: KnownAttacks, body: Body): AttackInfo[] {
    if (known.all) return [];
    const { unit, owner } = body;
    const defined = this.#world.rules.attacks;
    const attacks = withFollowUps(unit.attacks ?? defined.keys(), defined);
    const found = attacks
      .filter(({ name }) => !known.names.has(name))
      .map((attack) => this.#describe(attack, owner));
    // Names that are not defined yet are recorded too, so that `define` sends them later.
    for (const name of [...(unit.attacks ?? []), ...attacks.map(({ name }) => name)]) known.names.add(name);
    known.all = unit.attacks === undefined;
    return found;
  }

  #describe(attack: Attack, owner: string): AttackInfo {
    const { rules, host } = this.#world;
    return rules.canAttack && host?.stream.hasView(owner) ? describeWithData(attack) : describeAttack(attack);
  }

  #send(owner: string, attacks: readonly AttackInfo[]): void {
    const { host } = this.#world;
    if (attacks.length > 0 && host?.stream.wantsNotices(owner))
      host.stream.notify(owner, { type: "attacks", attacks });
  }
}
