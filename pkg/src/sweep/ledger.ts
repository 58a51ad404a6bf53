import type { Table } from "../generated/core.js";
import type { Curve, Estimate, Task } from "../generated/types.js";
import type { EngineStatus, Finished, Progress } from "./types.js";

/** A task, and its position in the sweep. */
export interface Job extends Task {
  index: number;
}

/** Seconds of work before its pace says anything. */
const SETTLING_SECONDS = 0.7;

/** What is done of one sweep, and how long the rest will take. */
export class Ledger {
  readonly jobs: Job[];
  /** Whether any row came from WebGPU, which ends the promise of identical bits. */
  usedGpu = false;
  engine: EngineStatus = { name: "cpu", reason: "", fellBack: false };

  #finished: Finished[] = [];
  #unfinished: Set<Job>;
  #underway = new Map<Job, number>();
  #curves: Curve[] | undefined;
  #started = performance.now();
  #paced = { since: this.#started, share: 0 };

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
  }

  finish(job: Job, values: Estimate[], engine: EngineStatus["name"]): void {
    this.table.fill(job.index, values);
    this.#finished.push([job.index, engine, values]);
    this.#unfinished.delete(job);
    this.#underway.delete(job);
    this.#curves = undefined;
    this.usedGpu ||= engine === "webgpu";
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
    this.#paced = { since: performance.now(), share: this.#share() };
  }

  secondsLeft(): number | undefined {
    const share = this.#share();
    const seconds = (performance.now() - this.#paced.since) / 1000;
    const gained = share - this.#paced.share;
    return seconds > SETTLING_SECONDS && gained > 0 ? (seconds * (1 - share)) / gained : undefined;
  }

  progress(): Progress {
    return {
      share: this.#share(),
      runs: this.jobs.filter(isFit).length - this.unfinishedFits.length,
      seconds: (performance.now() - this.#started) / 1000,
      secondsLeft: this.secondsLeft(),
      engine: this.engine,
      curves: (this.#curves ??= this.table.curves()),
      finished: [...this.#finished],
    };
  }

  #share(): number {
    const left = (job: Job): number => job.work * (1 - (this.#underway.get(job) ?? 0));
    return 1 - this.unfinished.reduce((sum, job) => sum + left(job), 0) / workOf(this.jobs);
  }
}

export function isFit(task: Task): boolean {
  return task.shape !== null;
}

export function workOf(tasks: Task[]): number {
  return tasks.reduce((sum, task) => sum + task.work, 0);
}
