import type { Axis, Curve, Finished, Verdict } from "zeroshot-lab";
import { recallAs, remember } from "./storage.js";

/** A hash of the modules that compute, so that another release's values are not taken over. */
declare const RELEASE: string;

const NAME = `sweeps-${RELEASE}`;
const WRITE_INTERVAL_MS = 2000;
/**
 * The characters of storage for each kind of sweep. They have separate budgets, so that sweeps
 * which start by themselves never push out one that the reader ran, cancelled, pinned or opened.
 */
const BUDGETS = { automatic: 400_000, chosen: 2_000_000 };
const CHARACTERS_PER_VALUE = 60;

/** What has been done of one sweep. */
export interface StoredSweep {
  finished: Finished[];
  kind: keyof typeof BUDGETS;
  /** A cancelled sweep waits for the reader. Any other goes on when it is shown again. */
  isCancelled?: boolean;
  /** The link and the verdict of the file that the results were read from, if they were. */
  file?: { link: string; verdict: Verdict | null };
}

/** An earlier run, which the charts draw beside the present one. */
export interface PinnedRun {
  link: string;
  axes: Axis[];
  curves: Curve[];
}

/** This tab's sweeps and its pinned run, which outlast a reload. Other tabs keep their own. */
export class SweepStore {
  /** The sweeps by their keys, with the one that was used last at the end. */
  readonly #sweeps: Map<string, StoredSweep>;
  #pinned: PinnedRun | undefined;
  #lastWrite = 0;

  constructor() {
    const read = (
      text: string,
    ): Pick<SweepStore, "pinned"> & { sweeps: Map<string, StoredSweep> } => {
      const { sweeps, pinned } = JSON.parse(text, readNumber);
      return { sweeps: new Map(sweeps), pinned };
    };
    const stored = recallAs(NAME, read, "sessionStorage");
    [this.#sweeps, this.#pinned] = [stored?.sweeps ?? new Map(), stored?.pinned];
    addEventListener("pagehide", () => this.#write());
    document.addEventListener("visibilitychange", () => this.#write());
  }

  get pinned(): PinnedRun | undefined {
    return this.#pinned;
  }

  set pinned(run: PinnedRun | undefined) {
    this.#pinned = run;
    this.#write();
  }

  get(key: string): StoredSweep | undefined {
    return this.#sweeps.get(key);
  }

  /** Changes what is kept of a sweep, which starts out automatic and empty. */
  update(key: string, changes: Partial<StoredSweep>): void {
    const sweep: StoredSweep = { finished: [], kind: "automatic", ...this.get(key), ...changes };
    this.#sweeps.delete(key);
    this.#sweeps.set(key, sweep);
    // A tab that crashes fires no event, so progress is also written as it is made.
    if (performance.now() - this.#lastWrite > WRITE_INTERVAL_MS) this.#write();
  }

  delete(key: string): void {
    this.#sweeps.delete(key);
  }

  #write(): void {
    this.#lastWrite = performance.now();
    const room = { ...BUDGETS };
    for (const [key, { finished, kind }] of [...this.#sweeps].reverse()) {
      if (room[kind] <= 0) this.#sweeps.delete(key);
      const values = finished.reduce((sum, [, , own]) => sum + own.length, 0);
      room[kind] -= key.length + CHARACTERS_PER_VALUE * values;
    }
    const stored = { sweeps: [...this.#sweeps], pinned: this.#pinned };
    remember(NAME, JSON.stringify(stored, writeNumber), "sessionStorage");
  }
}

/** JSON has no NaN or infinity, so those are stored as `{ "number": "NaN" }`. */
function writeNumber(_: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isFinite(value) ? { number: String(value) } : value;
}

function readNumber(_: string, value: { number?: string } | null): unknown {
  return value?.number ? Number(value.number) : value;
}
