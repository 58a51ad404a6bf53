// The calls that the core answers.
import * as core from "../generated/core.js";
import type { Calls, LearningCalls } from "../protocol.js";
import { learning } from "./learning.js";
import { type Answers, type Context, inSlices } from "./slices.js";
import { SLICE_MS, Watched } from "./watched.js";

let sweep: { link: string; table: core.Table } | undefined;
const live = new Watched(
  (link) => core.read(link).fit_key,
  (link) => new core.Live(link),
);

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

export const cpuCalls: Answers<Exclude<keyof Calls, keyof LearningCalls | `gpu${string}`>> = {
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
    (await live.at(context, link, step)).snapshot(along, across),
  trial: async (context, link) => (await live.at(context, link, Infinity)).trial(),

  async task(context, link, task, given, module) {
    const weights = given ?? (await train(context, link, task));
    const values = module
      ? learning(module).score(link, task, weights)
      : tableOf(link).score(task, weights);
    return { values, weights };
  },
};
