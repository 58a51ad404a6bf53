import { prefersReducedMotion } from "svelte/motion";
import type { Address } from "./address.svelte.js";
import { Answer, whenAtRest } from "./answer.svelte.js";
import { watch } from "./watch.svelte.js";

/** The pause between two frames, which makes a run slow enough to follow. */
const FRAME_MS = 25;
/** A run waits this long at its start, so that a drag which keeps restarting it is not held up. */
const START_MS = 150;

/** Where a run stands. */
export interface Frame {
  step: number;
  steps: number;
  stride: number;
  done: boolean;
}

interface Source<F> {
  /** A key that changes when the run must start again. */
  fit: () => string;
  /** A key that changes when the same step would look different. */
  view: () => string;
  frame: (step: number, signal: AbortSignal) => Promise<F>;
  /** Whether a new run starts quickly enough to follow a drag. Otherwise it waits for the drag to end. */
  followsDrags?: boolean;
}

/** Training that is watched as it goes. */
export class Training<F extends Frame> {
  readonly snapshot: Answer<F | undefined>;
  #wantsToPlay = $state(true);
  #pausedByUser = false;
  #step = $state(0);
  #awaitsRest = $state(false);
  /** The number of rewinds, and a controller that stops the work on the run before the last one. */
  #run = $state.raw({ count: 0, stop: new AbortController() });

  constructor(address: Address, { fit, view, frame, followsDrags = false }: Source<F>) {
    watch(
      () => `${fit()} ${address.isDamaged}`,
      (stale) => {
        this.#rewind();
        this.#awaitsRest = address.isSliding && !followsDrags;
        if (this.#awaitsRest) whenAtRest(stale, () => (this.#awaitsRest = false));
        this.#wantsToPlay = !this.#pausedByUser && !address.isDamaged && !address.isLiveCostly;
        if (this.#wantsToPlay && prefersReducedMotion.current) this.#step = Infinity;
      },
    );
    this.snapshot = new Answer(
      () => `${this.#run.count} ${this.#step} ${view()} ${this.#awaitsRest}`,
      async () =>
        address.isHeld || this.#awaitsRest ? undefined : frame(this.#step, this.#run.stop.signal),
    );
    $effect(() => () => this.#run.stop.abort());
    $effect(() => {
      const shown = this.snapshot.value;
      if (!this.isPlaying || shown?.step !== this.#step) return undefined;
      const advance = (): number => (this.#step += shown.stride);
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
    this.#run.stop.abort();
    this.#run = { count: this.#run.count + 1, stop: new AbortController() };
    this.#step = 0;
  }
}

/** Where a run stands, as a note for the downloads of a panel that draws it. */
export function runDetails(name: string, frame: Frame | undefined): string[] {
  return frame ? [`${name}, after step ${frame.step} of ${frame.steps}.`] : [];
}
