// The calls that the core answers.
import * as core from "../generated/core.js";
import type { Calls, EmojiCalls, LearningCalls } from "../protocol.js";
import { bindings } from "./extensions.js";
import { type Answers, trained } from "./slices.js";
import { LiveRun } from "./live-run.js";

const live = new LiveRun(
  (link) => core.read(link).fit_key,
  (link) => new core.Live(link),
);

type Others = keyof LearningCalls | keyof EmojiCalls | `gpu${string}`;

export const cpuCalls: Answers<Exclude<keyof Calls, Others>> = {
  exact: (_, link) => core.exact(link),
  roughExact: (_, link) => core.roughExact(link),
  confusion: (_, link, predictor) => core.confusion(link, predictor),
  scene: (_, link) => core.scene(link),
  promptScene: (_, link) => core.promptScene(link),
  probe: (_, link, { along, across }) => core.probe(link, along, across),

  flow(_, link, image) {
    if (!(image >= 0))
      throw new Error(`image: found ${image}, but expected a position, 0 or greater.`);
    return core.flow(link, Math.min(image, 2 ** 31));
  },

  snapshot: async (context, link, step, { along, across }) =>
    (await live.at(context, link, step)).snapshot(along, across),
  trial: async (context, link) => (await live.at(context, link, Infinity)).trial(),
  promptCurve: async (context, link) => (await live.at(context, link, Infinity)).promptCurve(),

  async task(context, link, task, given, module) {
    const own = module ? bindings(module) : core;
    const trainer = given ? undefined : own.trainer(link, task);
    const weights = trainer ? await trained(context, trainer) : (given ?? new Float32Array());
    return { values: own.score(link, task, weights), weights };
  },
};
