import { prefersReducedMotion } from "svelte/motion";
import type { Lab, Snapshot } from "zeroshot-lab";
import type { Address } from "./address.svelte.js";
import { Answer } from "./answer.svelte.js";
import { watch } from "./watch.svelte.js";
import type { World } from "./world.svelte.js";

/** A run of any length plays in about this many frames, slowly enough to follow. */
const FRAMES = 150;
const FRAME_MS = 25;
/** A run waits this long at its start, so that a drag which keeps restarting it is not held up. */
const START_MS = 150;
/** A run that costs more, in units of Figure 2, waits for the play button. */
const MAX_UNASKED_WORK = 0.5;

/** The run that is watched while it trains. */
export class Training {
  readonly snapshot: Answer<Snapshot | undefined>;
  /** A step and its loss, for each frame so far. */
  losses = $state.raw<[number, number][]>([]);
  #wantsToPlay = $state(true);
  #pausedByUser = false;
  #step = $state(0);
  #request = new AbortController();

  constructor(lab: Lab, address: Address, world: World) {
    watch(
      () => address.reading.live_key,
      () => {
        const { problems, live_work } = address.reading;
        this.#rewind();
        this.#wantsToPlay =
          !this.#pausedByUser && problems.length === 0 && live_work <= MAX_UNASKED_WORK;
        if (this.#wantsToPlay && prefersReducedMotion.current) this.#step = Infinity;
      },
    );
    this.snapshot = new Answer(
      () => `${address.reading.live_key} ${this.#step} ${JSON.stringify(world.image)}`,
      async () => {
        const { signal } = this.#request;
        const snapshot = await lab
          .snapshot(address.reading.link, this.#step, world.image, signal)
          .catch((error: unknown) => {
            if (!signal.aborted) throw error;
            return this.snapshot.value;
          });
        if (snapshot && !signal.aborted) this.#record(snapshot);
        return snapshot;
      },
    );
    $effect(() => {
      const shown = this.snapshot.value;
      if (!this.isPlaying || shown?.step !== this.#step) return undefined;
      const advance = (): number => (this.#step += Math.ceil(shown.steps / FRAMES));
      const timer = setTimeout(advance, shown.step === 0 ? START_MS : FRAME_MS);
      return () => clearTimeout(timer);
    });
  }

  get isDone(): boolean {
    const shown = this.snapshot.value;
    return shown !== undefined && shown.done && this.#step >= shown.step;
  }

  get isPlaying(): boolean {
    return this.#wantsToPlay && !this.isDone && !this.snapshot.error;
  }

  play(): void {
    if (this.isDone) this.#rewind();
    [this.#wantsToPlay, this.#pausedByUser] = [true, false];
  }

  pause(): void {
    [this.#wantsToPlay, this.#pausedByUser] = [false, true];
  }

  step(): void {
    this.pause();
    this.#step += 1;
  }

  reset(): void {
    this.pause();
    this.#rewind();
  }

  #rewind(): void {
    this.#request.abort();
    this.#request = new AbortController();
    [this.#step, this.losses] = [0, []];
  }

  #record({ step, loss }: Snapshot): void {
    if (loss === null || Number.isNaN(loss) || this.losses.at(-1)?.[0] === step) return;
    this.losses = [...this.losses, [step, loss]];
  }
}
