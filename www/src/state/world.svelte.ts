import type { Lab, Point, Population, Probe, Scene } from "zeroshot-lab";
import type { Address } from "./address.svelte.js";
import { Answer } from "./answer.svelte.js";
import { exactValues } from "./results.svelte.js";

/** The world that is shown live, and the image in it that is pointed at. */
export class World {
  image = $state.raw<Point>({ along: -2.2, across: 0.9 });
  readonly exact: Answer<Population | undefined>;
  readonly scene: Answer<Scene>;
  readonly probe: Answer<Probe>;

  constructor(lab: Lab, address: Address) {
    const key = (): string => address.reading.world_key;
    this.exact = exactValues(lab, address);
    this.scene = new Answer(key, () => lab.scene(address.reading.link));
    this.probe = new Answer(
      () => `${key()} ${JSON.stringify(this.image)}`,
      () => lab.probe(address.reading.link, this.image),
    );
  }
}
