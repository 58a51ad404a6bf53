import type { Change, CurvePoint, Lab, Remedy } from "zeroshot-lab";
import type { Address } from "../state/address.svelte.js";
import { atRest } from "../state/answer.svelte.js";
import { watch } from "../state/watch.svelte.js";
import { messageOf } from "../words.js";

/** Reruns that cost more together, in units of Figure 2, wait to be asked for. */
const MAX_UNASKED_WORK = 6;

/** The live learner, run again with each change. */
export class Remedies {
  /** Its total error with each change that has finished, and `null` for one that passes a limit. */
  errors = $state<Partial<Record<Change, CurvePoint | null>>>({});
  isDone = $state(false);
  error = $state<string>();
  #asked = $state<string>();
  readonly #key: () => string;
  readonly #isCostly: () => boolean;

  constructor(lab: Lab, address: Address) {
    const key = $derived(`${address.reading.cell_key} ${address.reading.live.learner}`);
    const remedies = $derived(remediesOf(lab, address.reading.link));
    const work = $derived(
      remedies.reduce((sum, { link }) => sum + (link ? lab.plan(link).work : 0), 0),
    );
    [this.#key, this.#isCostly] = [() => key, () => address.isDamaged || work > MAX_UNASKED_WORK];
    watch(
      () => `${key} ${this.isWaiting}`,
      (stale) => {
        [this.isDone, this.error] = [false, undefined];
        if (this.isWaiting) this.errors = {};
        else void this.#run(lab, remedies, stale);
      },
    );
  }

  get isWaiting(): boolean {
    return this.#isCostly() && this.#asked !== this.#key();
  }

  start(): void {
    this.#asked = this.#key();
  }

  async #run(lab: Lab, remedies: Remedy[], stale: AbortSignal): Promise<void> {
    try {
      await atRest(stale);
      const errors: Remedies["errors"] = {};
      for (const { change, link } of remedies) {
        errors[change] = link
          ? ((await lab.run(link, { signal: stale })).curves[0]?.points[0] ?? null)
          : null;
      }
      stale.throwIfAborted();
      [this.errors, this.isDone] = [errors, true];
    } catch (error) {
      if (!stale.aborted) [this.errors, this.error, this.isDone] = [{}, messageOf(error), true];
    }
  }
}

/** Settings that are refused have none. The panels say why. */
function remediesOf(lab: Lab, link: string): Remedy[] {
  try {
    return lab.remedies(link);
  } catch {
    return [];
  }
}
