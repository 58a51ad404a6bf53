// The calls that the core answers.
import * as core from "../generated/core.js";
import { type Answers, type Context, inSlices } from "./slices.js";

const SLICE_MS = 20;

let sweep: { link: string; table: core.Table } | undefined;
let watched: { key: string; live: core.Live; step: number } | undefined;

/** Laying out a sweep takes longer than a small task, so the last one is kept. */
function tableOf(link: string): core.Table {
  if (sweep?.link !== link) {
    const table = new core.Table(link);
    sweep?.table.free();
    sweep = { link, table };
  }
  return sweep.table;
}

async function train(context: Context, link: string, task: number): Promise<Float32Array> {
  const trainer = tableOf(link).trainer(task);
  if (!trainer) return new Float32Array();
  try {
    await inSlices(context, SLICE_MS, (count) => trainer.step(count));
    return trainer.weights();
  } finally {
    trainer.free();
  }
}

export const cpuCalls: Answers<"exact" | "scene" | "probe" | "snapshot" | "task"> = {
  exact: (_, link) => core.exact(link),
  scene: (_, link) => core.scene(link),
  probe: (_, link, { along, across }) => core.probe(link, along, across),

  async snapshot(context, link, step, { along, across }) {
    if (!(step >= 0)) throw new Error(`step: found ${step}, but it takes a number from 0 up.`);
    const key = core.read(link).live_key;
    if (watched?.key !== key || watched.step > step) {
      const live = new core.Live(link);
      watched?.live.free();
      watched = { key, live, step: 0 };
    }
    const run = watched;
    await inSlices(context, SLICE_MS, (count) => {
      if (watched !== run) throw new Error("A later snapshot replaced this run.");
      const steps = Math.max(0, Math.min(count, Math.floor(step) - run.step));
      run.step += steps;
      const share = run.live.step(steps);
      return steps < count ? 1 : share;
    });
    return run.live.snapshot(along, across);
  },

  async task(context, link, task, given) {
    const weights = given ?? (await train(context, link, task));
    return { values: tableOf(link).score(task, weights), weights };
  },
};
