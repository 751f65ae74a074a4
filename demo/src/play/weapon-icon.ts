import { attacks, type AttackName } from "../../../rooms/arena-rules.ts";
import { weaponArt, weaponFor } from "../draw/weapon-art.ts";
import { el } from "../ui/dom.ts";

export function weaponIcon(attack: AttackName): HTMLElement {
  const weapon = weaponFor(attacks[attack])!;
  const src = (weaponArt(weapon).source.resource as HTMLCanvasElement).toDataURL();
  return el("span", `weapon ${weapon}`, el("img", { src, alt: attack, draggable: false }));
}
