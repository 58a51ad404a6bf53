// One sweep from link to rows: what is reused, which engine trains, and what happens when it fails.
import * as core from "../generated/core.js";
import { raceEngines } from "./auto.js";
import { Ledger, isFit, workOf } from "./ledger.js";
import { fellBack } from "./reasons.js";
import { type Sweep, onCpu, onGpu, reuse } from "./schedule.js";
import type { Engines, Plan, Result, RunOptions } from "./types.js";

const PROGRESS_MS = 200;

export function planOf(link: string): Plan {
  const table = new core.Table(link);
  const [axes, tasks] = [table.axes(), table.tasks()];
  table.free();
  const rows = tasks.reduce((sum, task) => sum + task.rows.length, 0);
  return { axes, runs: tasks.filter(isFit).length, rows, work: workOf(tasks) };
}

export async function runSweep(
  link: string,
  engines: Engines,
  signal: AbortSignal,
  { onProgress, resume = [] }: RunOptions,
): Promise<Result> {
  signal.throwIfAborted();
  const table = new core.Table(link);
  const ledger = new Ledger(table);
  const timer = setInterval(() => onProgress?.(ledger.progress()), PROGRESS_MS);
  // When one part fails, the others must stop before the table is freed.
  const ended = new AbortController();
  try {
    const sweep = { link, ledger, ...engines, signal: AbortSignal.any([signal, ended.signal]) };
    const reused = ledger.resume(resume) + (await fill(sweep));
    const ran = table.link(ledger.usedGpu ? "webgpu" : "cpu");
    const [rows, csv, verdict] = [table.rows(), table.csv(), core.verdict(link, ran)];
    return { ...ledger.progress(), secondsLeft: 0, link: ran, rows, csv, verdict, reused };
  } catch (error) {
    onProgress?.(ledger.progress());
    throw error;
  } finally {
    clearInterval(timer);
    ended.abort();
    table.free();
  }
}

/** Finishes every job, and gives the number of runs that were reused. */
async function fill(sweep: Sweep): Promise<number> {
  const { ledger, signal, pool } = sweep;
  const choice = core.read(sweep.link).live.engine;
  let reused = reuse(sweep, choice === "webgpu" ? "webgpu" : "cpu");
  const workers = `${pool.length} ${pool.length === 1 ? "worker" : "workers"}`;
  const reason = `On the CPU, with ${workers}: the same bits on every device.`;
  ledger.switchTo({ name: "cpu", reason, fellBack: false });

  const wantsGpu = choice === "auto" ? await raceEngines(sweep) : choice === "webgpu";
  if (wantsGpu && ledger.jobs.some(isFit)) {
    await onCpu(
      sweep,
      ledger.unfinished.filter((job) => !isFit(job)),
    );
    try {
      await onGpu(sweep);
    } catch (error) {
      signal.throwIfAborted();
      const reason = fellBack(error);
      reused += reuse(sweep, "cpu");
      ledger.switchTo({ name: "cpu", reason, fellBack: true });
    }
  }
  await onCpu(sweep, ledger.unfinished);
  return reused;
}
