import { type Context, SLICE_MS, inSlices } from "./slices.js";

interface Run {
  step(count: number): number;
  rescore(link: string): void;
  free(): void;
}

/** A live run, which continues from the last step that was asked for. */
export class LiveRun<R extends Run> {
  #current: { key: string; run: R; step: number } | undefined;

  constructor(
    /** Gives the same key for links that train the same run. */
    private readonly keyOf: (link: string) => string,
    private readonly start: (link: string) => R,
  ) {}

  /** The link's run after `step` steps. */
  async at(context: Context, link: string, step: number): Promise<R> {
    if (!(step >= 0)) throw new Error(`step: found ${step}, but expected a number, 0 or greater.`);
    const key = this.keyOf(link);
    if (this.#current?.key !== key || this.#current.step > step) {
      const run = this.start(link);
      this.#current?.run.free();
      this.#current = { key, run, step: 0 };
    }
    const mine = this.#current;
    await inSlices(context, SLICE_MS, (count) => {
      if (this.#current !== mine) throw new Error("A later snapshot replaced this run.");
      const steps = Math.max(0, Math.min(count, Math.floor(step) - mine.step));
      mine.step += steps;
      const share = mine.run.step(steps);
      return steps < count ? 1 : share;
    });
    mine.run.rescore(link);
    return mine.run;
  }
}
