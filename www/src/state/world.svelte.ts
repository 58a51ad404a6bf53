import type { Lab, Point, Population, Probe, Scene } from "zeroshot-lab";
import type { Address } from "./address.svelte.js";
import { Answer } from "./answer.svelte.js";
import { exactValues } from "./results.svelte.js";

/** The Gaussian world that is shown live, and the image in it that the page follows. */
export class World {
  /** The image under the mouse, which the page follows until the reader chooses one. */
  hovered = $state.raw<Point>();
  readonly exact: Answer<Population | undefined>;
  readonly scene: Answer<Scene>;
  readonly probe: Answer<Probe>;
  readonly #address: Address;
  readonly #defaultImage: string;

  constructor(lab: Lab, address: Address) {
    const key = (): string => address.reading.world_key;
    const { chosen_along, chosen_across } = lab.read("").live;
    [this.#address, this.#defaultImage] = [address, `${chosen_along} ${chosen_across}`];
    this.exact = exactValues(lab, address);
    this.scene = new Answer(key, () => lab.scene(address.reading.link));
    this.probe = new Answer(
      () => `${key()} ${JSON.stringify(this.image)}`,
      () => lab.probe(address.reading.link, this.image),
    );
  }

  get hasChosen(): boolean {
    const { chosen_along, chosen_across } = this.#address.reading.live;
    return `${chosen_along} ${chosen_across}` !== this.#defaultImage;
  }

  get image(): Point {
    const { chosen_along: along, chosen_across: across } = this.#address.reading.live;
    return (!this.hasChosen && this.hovered) || { along, across };
  }

  /** Puts an image in the link, where it stays until another is chosen. */
  choose({ along, across }: Point): void {
    this.hovered = undefined;
    this.#address.slide({ chosen_along: along.toFixed(2), chosen_across: across.toFixed(2) });
  }
}
