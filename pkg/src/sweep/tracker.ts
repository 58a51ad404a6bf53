import type { Table } from "../generated/core.js";
import type { Curve, Estimate, Task } from "../generated/types.js";
import type { EngineStatus, Finished, Progress } from "./types.js";

/** A task, and its position in the sweep. */
export interface Job extends Task {
  index: number;
}

/** The pace is trusted once it has been measured for this long, and over this share of the work. */
const SETTLING = { seconds: 0.7, share: 0.02 };
/** A long sweep's pace is trusted after this long, however small a share is done. */
const PATIENCE_SECONDS = 3;

/** Tracks which jobs of one sweep are done, and estimates how long the rest will take. */
export class Tracker {
  readonly jobs: Job[];
  /** Whether any row came from WebGPU, which ends the promise of identical bits. */
  usedGpu = false;
  engine: EngineStatus = { name: "cpu", reason: "", fellBack: false };

  #finished: Finished[] = [];
  #unfinished: Set<Job>;
  #underway = new Map<Job, number>();
  #curves: Curve[] | undefined;
  #started = performance.now();
  /** Where the measurement of the pace began, if it has. */
  #paced: { since: number; share: number } | undefined;

  constructor(private readonly table: Table) {
    this.jobs = table.tasks().map((task, index) => ({ ...task, index }));
    this.#unfinished = new Set(this.jobs);
  }

  get unfinished(): Job[] {
    return [...this.#unfinished];
  }

  get unfinishedFits(): Job[] {
    return this.unfinished.filter(isFit);
  }

  advance(job: Job, share: number): void {
    this.#underway.set(job, share);
    this.#startPacing(job);
  }

  finish(job: Job, values: Estimate[], engine: EngineStatus["name"]): void {
    this.table.fill(job.index, values);
    this.#finished.push([job.index, engine, values]);
    this.#unfinished.delete(job);
    this.#underway.delete(job);
    this.#curves = undefined;
    this.usedGpu ||= engine === "webgpu";
    this.#startPacing(job);
  }

  /** Takes over an earlier run's tasks, and gives how many of them are fits. */
  resume(finished: Finished[]): number {
    const before = this.unfinishedFits.length;
    for (const [index, engine, values] of finished) {
      const job = this.jobs[index];
      if (job?.rows.length !== values.length) {
        throw new Error("resume: its tasks are not those of this link.");
      }
      this.finish(job, values, engine);
    }
    return before - this.unfinishedFits.length;
  }

  /** Unfinished fits start over on the new engine, and so does the measure of pace. */
  switchTo(engine: EngineStatus): void {
    this.engine = engine;
    this.#underway.clear();
    this.#paced = undefined;
  }

  secondsLeft(): number | undefined {
    if (!this.#paced) return undefined;
    const share = this.#share();
    const seconds = (performance.now() - this.#paced.since) / 1000;
    const gained = share - this.#paced.share;
    const isSettled =
      seconds > SETTLING.seconds && gained > (seconds > PATIENCE_SECONDS ? 0 : SETTLING.share);
    return isSettled ? (seconds * (1 - share)) / gained : undefined;
  }

  progress(): Progress {
    return {
      share: this.#share(),
      runs: this.jobs.filter(isFit).length - this.unfinishedFits.length,
      diverged: this.table.divergedRuns(),
      seconds: (performance.now() - this.#started) / 1000,
      secondsLeft: this.secondsLeft(),
      engine: this.engine,
      curves: (this.#curves ??= this.table.curves()),
      finished: [...this.#finished],
    };
  }

  /**
   * Starting workers and computing population values take time that says nothing about learning,
   * so the pace is measured from the first progress of a learner, if the sweep has one.
   */
  #startPacing(job: Job): void {
    if (this.#paced || (isExact(job) && !this.unfinished.every(isExact))) return;
    this.#paced = { since: performance.now(), share: this.#share() };
  }

  #share(): number {
    const left = (job: Job): number => job.work * (1 - (this.#underway.get(job) ?? 0));
    return 1 - this.unfinished.reduce((sum, job) => sum + left(job), 0) / workOf(this.jobs);
  }
}

export function isFit(task: Task): boolean {
  return task.shape !== null;
}

function isExact(task: Task): boolean {
  return task.is_plain && !isFit(task);
}

export function workOf(tasks: Task[]): number {
  return tasks.reduce((sum, task) => sum + task.work, 0);
}
