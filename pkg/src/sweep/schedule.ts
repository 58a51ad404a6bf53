// Doing jobs, on either engine. Scoring is always the core's, on the CPU.
import { type Outcome, messageOf } from "../protocol.js";
import type { Remote } from "../remote.js";
import { type Job, type Ledger, isFit } from "./ledger.js";
import { afterCheck, onAdapter } from "./reasons.js";
import type { EngineStatus, Engines } from "./types.js";

/** A sweep in progress, and what it runs on. */
export interface Sweep extends Engines {
  link: string;
  ledger: Ledger;
  signal: AbortSignal;
}

type EngineName = EngineStatus["name"];

/** Finishes the jobs that an earlier sweep did on `engine`, and gives how many of them are fits. */
export function reuse({ ledger, cache }: Sweep, engine: EngineName): number {
  const before = ledger.unfinishedFits.length;
  for (const job of ledger.unfinished) {
    const source = isFit(job) ? engine : "cpu";
    const values = cache.values(source, job);
    if (values) ledger.finish(job, values, source);
  }
  return before - ledger.unfinishedFits.length;
}

export function onCpu(sweep: Sweep, jobs: Job[]): Promise<void> {
  return inPool(sweep, jobs, "cpu", (job) => sweep.cache.weights("cpu", job));
}

export async function onGpu(sweep: Sweep): Promise<void> {
  const { link, ledger, gpu, cache, signal } = sweep;
  const status = (reason: string, download?: number): EngineStatus => {
    return { name: "webgpu", reason, fellBack: false, download };
  };
  const running = onAdapter(await gpu.adapter(signal));
  ledger.switchTo(status(running));

  const kept = (job: Job): Float32Array | undefined => cache.weights("webgpu", job);
  await inPool(sweep, ledger.unfinishedFits.filter(kept), "webgpu", kept);
  if (ledger.unfinishedFits.length === 0) return;

  const loading = (share: number): void => {
    ledger.engine = status("Loading the WebGPU engine…", share);
  };
  loading(0);
  await gpu.load({ signal, report: loading });
  for (const ensemble of await gpu.ensembles(link, ledger.unfinishedFits, signal)) {
    ledger.engine = status("Checking WebGPU against the CPU…");
    const difference = await gpu.check(link, ensemble, signal);
    ledger.switchTo(status(`${running} ${afterCheck(difference)}`));
    const report = (share: number): void => ensemble.forEach((job) => ledger.advance(job, share));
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
      sweep.ledger.finish(job, outcome.values, engine);
    }
  };
  await Promise.all(sweep.pool.map(work));
}

/** A job is pure, so after a crash it is simply done again, once, by a new worker. */
async function attempt(
  { link, ledger, signal, learning }: Sweep,
  remote: Remote,
  job: Job,
  weights: Float32Array | undefined,
): Promise<Outcome> {
  const report = (share: number): void => ledger.advance(job, share);
  const module = job.is_plain ? undefined : await learning();
  for (let isRetry = false; ; isRetry = true) {
    try {
      return await remote.call("task", [link, job.index, weights, module], { signal, report });
    } catch (error) {
      signal.throwIfAborted();
      if (isRetry) throw new Error(`A worker failed twice: ${messageOf(error)}`, { cause: error });
    }
  }
}
