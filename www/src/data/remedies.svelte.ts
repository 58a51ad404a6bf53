import { untrack } from "svelte";
import type { Change, Comparison, Lab, Remedy } from "zeroshot-lab";
import type { Address } from "../state/address.svelte.js";
import { atRest, whenAtRest } from "../state/answer.svelte.js";
import { watch } from "../state/watch.svelte.js";
import { messageOf } from "../words.js";

/** Reruns that cost more together, in units of Figure 2, wait to be asked for. */
const MAX_UNASKED_WORK = 6;

/** Runs the live learner again with each change, and compares the errors. */
export class Remedies {
  /** The results of the changes. A change that would pass a limit has none. */
  comparison = $state.raw<Comparison>();
  /** The share of the reruns that have finished. */
  share = $state(0);
  isDone = $state(false);
  error = $state<string>();
  /** Whether the comparison is on the page. Nothing runs while it is folded away. */
  isShown = $state(false);
  #asked = $state<string>();
  readonly #key: () => string;
  readonly #isCostly: () => boolean;

  constructor(lab: Lab, address: Address) {
    const key = $derived(`${address.reading.cell_key} ${address.reading.live.learner}`);
    // Planning the reruns takes longer than a frame, so it waits for a drag to end.
    let planned = $state.raw({ key: untrack(() => key), link: address.reading.link });
    watch(
      () => key,
      (stale) => {
        const plan = (): void => void (planned = { key, link: address.reading.link });
        if (address.isSliding) whenAtRest(stale, plan);
        else plan();
      },
    );
    const remedies = $derived(remediesOf(lab, planned.link));
    const work = $derived(
      remedies.reduce((sum, { link }) => sum + (link ? lab.plan(link).work : 0), 0),
    );
    [this.#key, this.#isCostly] = [() => key, () => address.isDamaged || work > MAX_UNASKED_WORK];
    watch(
      () => `${key} ${planned.key} ${this.isWaiting} ${this.isShown}`,
      (stale) => {
        [this.share, this.isDone, this.error] = [0, false, undefined];
        if (this.isWaiting) this.comparison = undefined;
        else if (planned.key === key && this.isShown) void this.#run(lab, remedies, stale);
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
      const errors: [Change, number[]][] = [];
      for (const { change, link } of remedies) {
        const rows = link && (await lab.run(link, { signal: stale })).rows;
        if (rows) errors.push([change, rows.map(({ value }) => value)]);
        this.share = errors.length / remedies.length;
      }
      stale.throwIfAborted();
      this.comparison = errors.length > 0 ? lab.compareRemedies(errors) : undefined;
      this.isDone = true;
    } catch (error) {
      if (!stale.aborted)
        [this.comparison, this.error, this.isDone] = [undefined, messageOf(error), true];
    }
  }
}

/** Settings that are refused have no remedies, and the other panels say why. */
function remediesOf(lab: Lab, link: string): Remedy[] {
  try {
    return lab.remedies(link);
  } catch {
    return [];
  }
}
