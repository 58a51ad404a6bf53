// The calls that the core answers.
import * as core from "../generated/core.js";
import type { Calls } from "../protocol.js";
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

/** The link's run after `step` steps. It goes on from the last one, unless that is another fit. */
async function watch(context: Context, link: string, step: number): Promise<core.Live> {
  if (!(step >= 0)) throw new Error(`step: found ${step}, but it takes a number from 0 up.`);
  const key = core.read(link).fit_key;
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
  run.live.rescore(link);
  return run.live;
}

export const cpuCalls: Answers<Exclude<keyof Calls, `gpu${string}`>> = {
  exact: (_, link) => core.exact(link),
  confusion: (_, link, predictor) => core.confusion(link, predictor),
  scene: (_, link) => core.scene(link),
  promptScene: (_, link) => core.promptScene(link),
  probe: (_, link, { along, across }) => core.probe(link, along, across),

  flow(_, link, image) {
    if (!(image >= 0)) throw new Error(`image: found ${image}, but it takes a position from 0 up.`);
    return core.flow(link, Math.min(image, 2 ** 31));
  },

  snapshot: async (context, link, step, { along, across }) =>
    (await watch(context, link, step)).snapshot(along, across),
  trial: async (context, link) => (await watch(context, link, Infinity)).trial(),

  async task(context, link, task, given) {
    const weights = given ?? (await train(context, link, task));
    return { values: tableOf(link).score(task, weights), weights };
  },
};
