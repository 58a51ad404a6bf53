// One sweep from link to rows: what is reused, which engine trains, and what happens when it fails.
import * as core from "../generated/core.js";
import { raceEngines } from "./auto.js";
import { Tracker, isFit, workOf } from "./tracker.js";
import { fellBack } from "./reasons.js";
import { type Sweep, onCpu, onGpu, reuse } from "./schedule.js";
import type { Engines, Finished, Plan, Progress, Result, RunOptions } from "./types.js";

const PROGRESS_MS = 200;

export function planOf(link: string): Plan {
  const table = new core.Table(link);
  const [axes, tasks] = [table.axes(), table.tasks()];
  table.free();
  const rows = tasks.reduce((sum, task) => sum + task.rows.length, 0);
  return { axes, runs: tasks.filter(isFit).length, rows, work: workOf(tasks) };
}

export function restoreSweep(link: string, finished: Finished[]): Progress | Result {
  const table = new core.Table(link);
  try {
    const tracker = new Tracker(table);
    const reused = tracker.resume(finished);
    const reason = "These results were kept from an earlier run.";
    tracker.switchTo({ name: tracker.usedGpu ? "webgpu" : "cpu", reason, fellBack: false });
    return tracker.unfinished.length > 0
      ? tracker.progress()
      : resultOf(link, table, tracker, reused);
  } finally {
    table.free();
  }
}

/** Runs a link's sweep until it is done or `controller` is aborted. */
export async function runSweep(
  link: string,
  engines: Engines,
  controller: AbortController,
  { onProgress, resume = [] }: RunOptions,
): Promise<Result> {
  const { signal } = controller;
  signal.throwIfAborted();
  const table = new core.Table(link);
  const tracker = new Tracker(table);
  const timer = setInterval(() => onProgress?.(tracker.progress()), PROGRESS_MS);
  engines.running.add(controller);
  try {
    const needsEmoji = core.read(link).abilities.needs_emoji;
    const sweep = { link, needsEmoji, tracker, ...engines, signal };
    const reused = tracker.resume(resume) + (await fill(sweep));
    return resultOf(link, table, tracker, reused);
  } catch (error) {
    onProgress?.(tracker.progress());
    throw error;
  } finally {
    clearInterval(timer);
    engines.running.delete(controller);
    // When one part fails, the others must stop before the table is freed.
    controller.abort();
    table.free();
  }
}

function resultOf(link: string, table: core.Table, tracker: Tracker, reused: number): Result {
  const ran = table.link(tracker.usedGpu ? "webgpu" : "cpu");
  const [rows, csv, verdict] = [table.rows(), table.csv(), core.verdict(link, ran)];
  return { ...tracker.progress(), secondsLeft: 0, link: ran, rows, csv, verdict, reused };
}

/** Finishes every job, and gives the number of runs that were reused. */
async function fill(sweep: Sweep): Promise<number> {
  const { tracker, signal, pool } = sweep;
  const choice = core.read(sweep.link).live.engine;
  let reused = reuse(sweep, choice === "webgpu" ? "webgpu" : "cpu");
  const workers = `${pool.length} ${pool.length === 1 ? "worker" : "workers"}`;
  const reason = `On the CPU, with ${workers}: the same bits on every device.`;
  tracker.switchTo({ name: "cpu", reason, fellBack: false });

  const wantsGpu = choice === "auto" ? await raceEngines(sweep) : choice === "webgpu";
  if (wantsGpu && tracker.jobs.some(isFit)) {
    await onCpu(
      sweep,
      tracker.unfinished.filter((job) => !isFit(job)),
    );
    try {
      await onGpu(sweep);
    } catch (error) {
      signal.throwIfAborted();
      const reason = fellBack(error);
      reused += reuse(sweep, "cpu");
      tracker.switchTo({ name: "cpu", reason, fellBack: true });
    }
  }
  await onCpu(sweep, tracker.unfinished);
  return reused;
}
