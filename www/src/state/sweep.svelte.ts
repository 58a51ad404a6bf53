import type { Axis, Lab, Plan, Progress, Result } from "zeroshot-lab";
import { messageOf } from "../words.js";
import type { Address } from "./address.svelte.js";
import { atRest } from "./answer.svelte.js";
import { Kept } from "./kept.js";
import { watch } from "./watch.svelte.js";

/** A sweep that costs more, in units of Figure 2, waits for the run button. */
const MAX_UNASKED_WORK = 3;

export type Status = "waiting" | "running" | "cancelled" | "done" | "failed";

/** The sweep of the address. It starts by itself if it is whole and cheap, except on the workbench. */
export class Sweep {
  status = $state<Status>("waiting");
  /** Nothing, if the sweep is refused. */
  plan = $state.raw<Plan>();
  progress = $state.raw<Progress>();
  result = $state.raw<Result>();
  error = $state<string>();
  /** The seconds that a unit of work took on the CPU, in the last sweep that was long enough to tell. */
  pace = $state<number>();
  /** Whether `result` was read from a file. */
  isFromFile = $state(false);
  /** An earlier run, to compare this one with. */
  pinned = $state.raw<{ result: Result; axes: Axis[] }>();
  #opened: Result | undefined;
  /** Whether no sweep has been shown since the page loaded. */
  #isFirst = true;
  #run = new AbortController();
  readonly #kept = new Kept();
  readonly #lab: Lab;
  readonly #address: Address;

  constructor(lab: Lab, address: Address) {
    [this.#lab, this.#address] = [lab, address];
  }

  /** Follows the address, for as long as the component that calls this is shown. */
  follow(): void {
    watch(
      () => {
        const { rows_key, live, problems, fingerprint } = this.#address.reading;
        return `${rows_key} ${live.engine} ${fingerprint} ${problems.length}`;
      },
      (stale) => {
        this.#prepare();
        stale.addEventListener("abort", () => this.#run.abort());
      },
    );
  }

  async start(): Promise<void> {
    this.#run.abort();
    const run = (this.#run = new AbortController());
    const [key, { link }] = [this.#key, this.#address.reading];
    [this.status, this.isFromFile] = ["running", false];
    this.result = this.error = this.#opened = undefined;
    try {
      await atRest(run.signal);
      const result = await this.#lab.run(link, {
        signal: run.signal,
        resume: this.#kept.before.get(key)?.finished,
        onProgress: (progress) => {
          if (run !== this.#run) return;
          this.progress = progress;
          this.#kept.set(key, { finished: progress.finished, isWanted: !run.signal.aborted });
        },
      });
      this.#kept.set(key, { finished: result.finished, isWanted: true });
      run.signal.throwIfAborted();
      [this.status, this.progress, this.result] = ["done", result, result];
      this.#address.stamp(result.link);
      const { reused, seconds, runs, engine } = result;
      if (reused === 0 && runs > 0 && seconds > 1 && engine.name === "cpu" && this.plan)
        this.pace = seconds / this.plan.work;
    } catch (error) {
      if (!run.signal.aborted) [this.status, this.error] = ["failed", messageOf(error)];
    }
  }

  cancel(): void {
    this.#run.abort();
    this.status = "cancelled";
  }

  pin(): void {
    if (this.result && this.plan) this.pinned = { result: this.result, axes: this.plan.axes };
  }

  /** Shows a saved result, in place of running its link. */
  open(result: Result): void {
    this.#opened = result;
    this.#address.open(result.link);
    this.#prepare();
  }

  get #key(): string {
    const { rows_key, live } = this.#address.reading;
    return `${rows_key} ${live.engine}`;
  }

  #prepare(): void {
    this.#run.abort();
    this.#run = new AbortController();
    [this.status, this.isFromFile] = ["waiting", false];
    this.plan = this.progress = this.result = this.error = undefined;
    this.#address.stamp(undefined);
    const { reading, isDamaged } = this.#address;
    try {
      this.plan = this.#lab.plan(reading.link);
    } catch (error) {
      [this.status, this.error] = ["failed", messageOf(error)];
      return;
    }
    const opened = this.#opened && this.#lab.read(this.#opened.link);
    if (opened?.rows_key === reading.rows_key && opened.live.engine === reading.live.engine) {
      [this.status, this.isFromFile] = ["done", true];
      this.progress = this.result = this.#opened;
      return;
    }
    // A link that records a run was shared for its results.
    const isWanted = reading.live.screen !== "workbench" || reading.fingerprint !== null;
    const isCheap = this.plan.work <= MAX_UNASKED_WORK;
    const wasRunning = this.#isFirst && this.#kept.before.get(this.#key)?.isWanted;
    this.#isFirst = false;
    if (!isDamaged && (wasRunning || (isWanted && isCheap))) void this.start();
  }
}
