import type { Confusion, Lab, Population, Reading, Trial } from "zeroshot-lab";
import type { Address } from "./address.svelte.js";
import { Answer, approximatedInDrags, atRest } from "./answer.svelte.js";

/** The population values of the world that is shown live. */
export function exactValues(lab: Lab, address: Address): Answer<Population | undefined> {
  const exact: Answer<Population | undefined> = approximatedInDrags(
    address,
    () => `${address.reading.world_key} ${address.isHeld}`,
    async (late) => (address.isHeld ? undefined : lab.exact(address.reading.link, late)),
    () => {
      const { reading, isHeld } = address;
      const earlier = exact.value;
      if (!earlier || isHeld || !hasSlowValues(reading)) return undefined;
      return async () => ({ ...earlier, ...(await lab.roughExact(reading.link)) });
    },
  );
  return exact;
}

/** Beyond the paper's two equally common classes in two dimensions, the integrals take many frames. */
function hasSlowValues({ abilities, live }: Reading): boolean {
  const isShifted = live.image_shift !== 0 || live.image_broadening !== 0;
  return (
    abilities.has_planes && (live.classes > 2 || live.dim > 2 || live.prior !== 0.5 || isShifted)
  );
}

/** How each predictor, including trained encoders, does in the world that is shown live. */
export class Results {
  readonly exact: Answer<Population | undefined>;
  readonly trial: Answer<Trial | undefined>;
  readonly #confusion: Answer<Confusion | undefined>;
  readonly #address: Address;
  /** The key of the costly run that the reader has asked for. */
  #asked = $state<string>();

  constructor(lab: Lab, address: Address) {
    this.#address = address;
    this.exact = exactValues(lab, address);
    this.trial = new Answer(
      () => `${address.reading.live_key} ${this.isWaiting}`,
      async (late) => {
        await atRest(late);
        return this.isWaiting ? undefined : lab.trial(address.reading.link, late);
      },
    );
    this.#confusion = new Answer(
      () => `${address.reading.world_key} ${address.reading.live.predictor} ${address.isHeld}`,
      async (late) => {
        await atRest(late);
        const { link, live } = address.reading;
        if (address.isHeld || live.predictor === "trained") return undefined;
        return lab.confusion(link, live.predictor, late);
      },
    );
  }

  /** Whether training waits to be asked for. */
  get isWaiting(): boolean {
    const { isDamaged, isLiveCostly, reading } = this.#address;
    return (isDamaged || isLiveCostly) && this.#asked !== reading.fit_key;
  }

  /** The confusion matrix of the predictor that is shown. */
  get confusion(): Confusion | undefined {
    const isTrained = this.#address.reading.live.predictor === "trained";
    return isTrained ? (this.trial.value?.confusion ?? undefined) : this.#confusion.value;
  }

  get isConfusionStale(): boolean {
    const isTrained = this.#address.reading.live.predictor === "trained";
    return (isTrained ? this.trial : this.#confusion).isStale;
  }

  train(): void {
    this.#asked = this.#address.reading.fit_key;
  }
}
