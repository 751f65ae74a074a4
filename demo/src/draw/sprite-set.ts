import { Container } from "pixi.js";

/** A layer with one sprite for each entry of one of a view's maps. */
export class SpriteSet<Entry, Shape extends Container> extends Container {
  readonly #sprites = new Map<number, Shape>();
  readonly #make: (entry: Entry) => Shape | undefined;

  /** If `make` gives nothing, it is asked again in the next frame. */
  constructor(make: (entry: Entry) => Shape | undefined) {
    super();
    this.#make = make;
  }

  draw(entries: ReadonlyMap<number, Entry>, draw: (sprite: Shape, entry: Entry) => void): void {
    for (const [id, sprite] of this.#sprites) {
      if (entries.has(id)) continue;
      sprite.destroy({ children: true });
      this.#sprites.delete(id);
    }
    for (const [id, entry] of entries) {
      const sprite = this.#sprites.get(id) ?? this.#make(entry);
      if (!sprite) continue;
      if (!sprite.parent) this.#sprites.set(id, this.addChild(sprite));
      draw(sprite, entry);
    }
  }

  clear(): void {
    this.draw(new Map(), () => {});
  }
}
