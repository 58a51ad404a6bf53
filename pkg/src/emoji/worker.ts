// The whole script of a worker for the emoji.
import * as bindings from "../generated/emoji.js";
import { gpuCalls, gpuEmoji } from "../worker/gpu.js";
import { serve } from "../worker/serve.js";
import { type Answers, type Context, inSlices } from "../worker/slices.js";
import { SLICE_MS } from "../worker/watched.js";
import type { EmojiCalls } from "./protocol.js";

/** Keeps what `make` gave for the last key. */
function last<Key, Value extends { free(): void }>(make: (key: Key) => Value): (key: Key) => Value {
  let kept: { key: Key; value: Value } | undefined;
  return (key) => {
    if (kept?.key !== key) {
      const value = make(key);
      kept?.value.free();
      kept = { key, value };
    }
    return kept.value;
  };
}

const featuresOfSeed = last((seed: number) => new bindings.Features(seed));
const featuresOf = (link: string): bindings.Features => featuresOfSeed(bindings.seed(link));
const runOf = last((link: string) => featuresOf(link).run(link));

async function finish<Run extends bindings.Trainer | bindings.Supervised, Result>(
  context: Context,
  run: Run,
  result: (run: Run) => Result,
): Promise<Result> {
  try {
    await inSlices(context, SLICE_MS, (count) => run.step(count));
    return result(run);
  } finally {
    run.free();
  }
}

const calls: Answers<keyof EmojiCalls, EmojiCalls> = {
  sheet: () => bindings.sheet() as Uint8Array<ArrayBuffer>,
  summary: (_, link) => runOf(link).summary(),
  features: (_, link) => featuresOf(link).values(),
  pretrain: (context, link) => finish(context, runOf(link).trainer(), (run) => run.weights()),
  sort: (_, link, trained) => runOf(trained.link).sort(trained.weights, link),
  figure: (_, link, trained) => runOf(trained.link).figure(trained.weights, link),
  sample: (_, link, trained) => runOf(trained.link).sample(trained.weights, link),
  supervised: (context, link) =>
    finish(context, featuresOf(link).supervised(link), (run) => run.row()),
};

const { gpuAdapter, gpuLoad } = gpuCalls;
serve({ ...calls, gpuAdapter, gpuLoad, gpuEmoji }, (module) => bindings.initSync({ module }));
