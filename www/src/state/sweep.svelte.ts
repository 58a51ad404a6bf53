import type { Finished, Lab, Plan, Progress, Result } from "zeroshot-lab";
import { messageOf } from "../words.js";
import type { Address } from "./address.svelte.js";
import { atRest, whenAtRest } from "./answer.svelte.js";
import { SweepStore, type PinnedRun } from "./sweep-store.js";
import { watch } from "./watch.svelte.js";

/** A sweep that costs more, in units of Figure 2, waits for the run button. */
const MAX_UNASKED_WORK = 4;

export type Status = "waiting" | "running" | "cancelled" | "done" | "failed";

/**
 * The sweep that the address describes. It is shown as far as this tab has got with it before, and
 * starts by itself if its link is whole and cheap, except on the workbench.
 */
export class Sweep {
  status = $state<Status>("waiting");
  /** There is no plan if the sweep is refused. */
  plan = $state.raw<Plan>();
  progress = $state.raw<Progress>();
  result = $state.raw<Result>();
  error = $state<string>();
  /** The seconds that a unit of work took on the CPU, in the last sweep that was long enough to tell. */
  pace = $state<number>();
  /** Whether `result` was read from a file. */
  isFromFile = $state(false);
  /** Whether `plan` and `progress` are still those from before a drag that is going on. */
  isStale = $state(false);
  readonly #store = new SweepStore();
  #pinned = $state.raw(this.#store.pinned);
  /** The `#linkKey` of the address that `result` belongs to. */
  #resultKey = $state<string>();
  #run = new AbortController();
  readonly #lab: Lab;
  readonly #address: Address;

  constructor(lab: Lab, address: Address) {
    [this.#lab, this.#address] = [lab, address];
  }

  get pinned(): PinnedRun | undefined {
    return this.#pinned;
  }

  /** The link that reproduces the page: its settings and, once the sweep is done, a record of its results. */
  get link(): string {
    const { link, texts } = this.#address.reading;
    if (!this.result || this.#resultKey !== this.#linkKey) return link;
    const view = this.#lab.settings.filter(({ stage }) => stage === "view");
    const changes = Object.fromEntries(view.map(({ name }) => [name, texts[name]]));
    return this.#lab.edit(this.result.link, changes).link;
  }

  /** Whether the sweep is cheap enough to start without being asked for. */
  get isCheap(): boolean {
    return this.plan !== undefined && this.plan.work <= MAX_UNASKED_WORK;
  }

  /** Follows the address, for as long as the component that calls this is shown. */
  follow(): void {
    watch(
      () => this.#linkKey,
      (stale) => {
        stale.addEventListener("abort", () => this.#run.abort());
        if (!this.#address.isSliding || !this.plan) return this.#prepare();
        // Planning the sweep and redrawing its charts at every move would slow the drag down.
        [this.isStale, this.result] = [true, undefined];
        if (this.status === "done") this.status = "running";
        whenAtRest(stale, () => this.#prepare());
      },
    );
  }

  /** Runs the sweep at the reader's request. */
  start(): void {
    if (this.isFromFile) {
      this.#store.delete(this.#fileKey);
      this.progress = undefined;
    }
    this.#store.update(this.#key, { kind: "chosen", isCancelled: false });
    void this.#compute();
  }

  cancel(): void {
    this.#store.update(this.#key, { kind: "chosen", isCancelled: true });
    this.#run.abort();
    this.status = "cancelled";
  }

  pin(): void {
    if (!this.result || !this.plan) return;
    if (!this.isFromFile) this.#store.update(this.#key, { kind: "chosen" });
    const { link, curves } = this.result;
    this.#pinned = this.#store.pinned = { link, axes: this.plan.axes, curves };
  }

  unpin(): void {
    this.#pinned = this.#store.pinned = undefined;
  }

  /** Shows a saved result, in place of running its link. */
  open({ link, finished, verdict }: Result): void {
    this.#address.open(link);
    this.#store.update(this.#fileKey, { finished, kind: "chosen", file: { link, verdict } });
    this.#prepare();
  }

  /** Text that changes whenever the address asks for other results, or for another verdict on them. */
  get #linkKey(): string {
    const { rows_key, live, problems, fingerprint } = this.#address.reading;
    return `${rows_key} ${live.engine} ${fingerprint} ${problems.length}`;
  }

  /** `auto` and `cpu` share their results, as a link says `cpu` once `auto` has run there. */
  get #key(): string {
    const { rows_key, live } = this.#address.reading;
    return `${rows_key} ${live.engine === "webgpu" ? "webgpu" : "cpu"}`;
  }

  /** A file's results are kept apart, so that they never pass for results computed here. */
  get #fileKey(): string {
    return `file ${this.#key}`;
  }

  /** The tasks that were finished before, on an engine that the link allows. */
  get #finished(): Finished[] {
    const { engine } = this.#address.reading.live;
    const finished = this.#store.get(this.#key)?.finished ?? [];
    const isOnGpu = finished.some(([, by]) => by === "webgpu");
    return engine === "auto" || isOnGpu === (engine === "webgpu") ? finished : [];
  }

  #prepare(): void {
    this.#run.abort();
    this.#run = new AbortController();
    [this.status, this.isFromFile, this.isStale] = ["waiting", false, false];
    this.plan = this.progress = this.result = this.error = undefined;
    const { reading, isDamaged, pageOptions } = this.#address;
    try {
      this.plan = this.#lab.plan(reading.link);
      if (isDamaged || this.#showFile() || this.#showStored()) return;
    } catch (error) {
      [this.status, this.error] = ["failed", messageOf(error)];
      return;
    }
    const stored = this.#store.get(this.#key);
    // A link that records a run was shared for its results, and so was an embedded chart.
    const isWanted =
      reading.live.screen !== "workbench" ||
      reading.fingerprint !== null ||
      pageOptions.mode === "embed";
    if (stored?.isCancelled) this.status = "cancelled";
    else if (stored || (isWanted && this.isCheap)) void this.#compute();
  }

  /** Shows the results of an opened file, unless the link records other results. */
  #showFile(): boolean {
    const { finished = [], file } = this.#store.get(this.#fileKey) ?? {};
    const { link, fingerprint } = this.#address.reading;
    if (!file || (fingerprint && fingerprint !== this.#lab.read(file.link).fingerprint))
      return false;
    const restored = this.#lab.restore(link, finished) as Result;
    const reason = "These results were read from a file, and not computed here.";
    this.isFromFile = true;
    this.#finish({ ...restored, ...file, engine: { ...restored.engine, reason } });
    return true;
  }

  /** Shows what was computed before, and says whether that is the whole sweep. */
  #showStored(): boolean {
    if (this.#finished.length === 0) return false;
    const restored = (this.progress = this.#lab.restore(
      this.#address.reading.link,
      this.#finished,
    ));
    this.#store.update(this.#key, {});
    if ("rows" in restored) this.#finish(restored);
    return "rows" in restored;
  }

  async #compute(): Promise<void> {
    this.#run.abort();
    const run = (this.#run = new AbortController());
    const [key, resume, { link }] = [this.#key, this.#finished, this.#address.reading];
    [this.status, this.isFromFile] = ["running", false];
    this.result = this.error = undefined;
    try {
      await atRest(run.signal);
      const result = await this.#lab.run(link, {
        signal: run.signal,
        resume,
        onProgress: (progress) => {
          const { finished } = progress;
          // A run that was replaced reports once more, and must not undo the work of its successor.
          const isAhead = finished.length > (this.#store.get(key)?.finished.length ?? 0);
          if (run === this.#run || isAhead) this.#store.update(key, { finished });
          if (run === this.#run) this.progress = progress;
        },
      });
      this.#store.update(key, { finished: result.finished });
      run.signal.throwIfAborted();
      this.#finish(result);
      const { reused, seconds, runs, engine } = result;
      if (reused === 0 && runs > 0 && seconds > 1 && engine.name === "cpu" && this.plan)
        this.pace = seconds / this.plan.work;
    } catch (error) {
      if (!run.signal.aborted) [this.status, this.error] = ["failed", messageOf(error)];
    }
  }

  #finish(result: Result): void {
    [this.status, this.progress, this.result] = ["done", result, result];
    this.#resultKey = this.#linkKey;
  }
}
