// Runs a sweep's jobs on either engine. The core always scores them on the CPU.
import { type Extension, type Outcome, messageOf } from "../protocol.js";
import type { Remote } from "../remote.js";
import { type Job, type Tracker, isFit } from "./tracker.js";
import { afterCheck, onAdapter } from "./reasons.js";
import type { EngineStatus, Engines } from "./types.js";

/** A sweep in progress, and what it runs on. */
export interface Sweep extends Engines {
  link: string;
  needsEmoji: boolean;
  tracker: Tracker;
  signal: AbortSignal;
}

type EngineName = EngineStatus["name"];

/** Finishes the jobs that an earlier sweep did on `engine`, and gives how many of them are fits. */
export function reuse({ tracker, cache }: Sweep, engine: EngineName): number {
  const before = tracker.unfinishedFits.length;
  for (const job of tracker.unfinished) {
    const source = isFit(job) ? engine : "cpu";
    const values = cache.values(source, job);
    if (values) tracker.finish(job, values, source);
  }
  return before - tracker.unfinishedFits.length;
}

/** The emoji's module, if the sweep's world needs it. */
export async function emojiOf(sweep: Sweep): Promise<Extension<"emoji"> | undefined> {
  return sweep.needsEmoji ? sweep.emoji() : undefined;
}

export function onCpu(sweep: Sweep, jobs: Job[]): Promise<void> {
  return inPool(sweep, jobs, "cpu", (job) => sweep.cache.weights("cpu", job));
}

export async function onGpu(sweep: Sweep): Promise<void> {
  const { link, tracker, gpu, cache, signal } = sweep;
  const status = (reason: string, download?: number): EngineStatus => {
    return { name: "webgpu", reason, fellBack: false, download };
  };
  const running = onAdapter(await gpu.adapter(signal));
  tracker.switchTo(status(running));

  const kept = (job: Job): Float32Array | undefined => cache.weights("webgpu", job);
  await inPool(sweep, tracker.unfinishedFits.filter(kept), "webgpu", kept);
  if (tracker.unfinishedFits.length === 0) return;

  const loading = (share: number): void => {
    tracker.engine = status("Loading the WebGPU engine…", share);
  };
  loading(0);
  await gpu.load(await emojiOf(sweep), { signal, report: loading });
  for (const ensemble of await gpu.ensembles(link, tracker.unfinishedFits, signal)) {
    tracker.engine = status("Checking WebGPU against the CPU…");
    const difference = await gpu.check(link, ensemble, signal);
    tracker.switchTo(status(`${running} ${afterCheck(difference)}`));
    const report = (share: number): void => ensemble.forEach((job) => tracker.advance(job, share));
    const weights = await gpu.train(link, ensemble, { signal, report });
    await inPool(sweep, ensemble, "webgpu", (job) => weights[ensemble.indexOf(job)]);
  }
}

/** Each worker takes the next job when it is free. A job with weights is only scored. */
async function inPool(
  sweep: Sweep,
  jobs: Job[],
  engine: EngineName,
  weightsOf: (job: Job) => Float32Array | undefined,
): Promise<void> {
  const queue = jobs.values();
  const work = async (remote: Remote): Promise<void> => {
    for (const job of queue) {
      const outcome = await attempt(sweep, remote, job, weightsOf(job));
      sweep.cache.keep(engine, job, outcome);
      sweep.signal.throwIfAborted();
      sweep.tracker.finish(job, outcome.values, engine);
    }
  };
  await Promise.all(sweep.pool.map(work));
}

/** A job is pure, so after a crash it is simply done again, once, by a new worker. */
async function attempt(
  sweep: Sweep,
  remote: Remote,
  job: Job,
  weights: Float32Array | undefined,
): Promise<Outcome> {
  const { link, tracker, signal } = sweep;
  const report = (share: number): void => tracker.advance(job, share);
  const module = job.is_plain ? await emojiOf(sweep) : await sweep.learning();
  for (let isRetry = false; ; isRetry = true) {
    try {
      return await remote.call("task", [link, job.index, weights, module], { signal, report });
    } catch (error) {
      signal.throwIfAborted();
      if (isRetry) throw new Error(`A worker failed twice: ${messageOf(error)}`, { cause: error });
    }
  }
}
