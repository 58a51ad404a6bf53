// The modules that a worker starts on demand, and the calls that they answer.
import * as core from "../generated/core.js";
import * as emoji from "../generated/emoji.js";
import * as learning from "../generated/learning.js";
import type { EmojiCalls, Extension, LearningCalls } from "../protocol.js";
import { type Answers, trained } from "./slices.js";
import { LiveRun } from "./live-run.js";

const BINDINGS = { learning, emoji };

/** Each module has its own copy of the core, so each needs the file of a large world. */
const started = new Set<{ loadWorld(file: Uint8Array): unknown }>([core]);
let lastWorld: Uint8Array | undefined;

export function loadWorld(file: Uint8Array): void {
  lastWorld = file;
  for (const module of started) module.loadWorld(file);
}

/** Gives a module that has just started the last world's file, and every later one. */
export function shareWorlds(module: { loadWorld(file: Uint8Array): unknown }): void {
  started.add(module);
  if (lastWorld) module.loadWorld(lastWorld);
}

/** The functions of a module, which starts on the first call. */
export function bindings<Name extends Extension["name"]>({
  name,
  module,
}: Extension<Name>): (typeof BINDINGS)[Name] {
  const own = BINDINGS[name];
  if (!started.has(own)) {
    own.initSync({ module });
    if (name === "emoji") emoji.loadEmoji();
    shareWorlds(own);
  }
  return own;
}

const race = new LiveRun(
  (link) => core.read(link).race_key,
  (link) => new learning.Race(link),
);

export const extensionCalls: Answers<keyof LearningCalls | keyof EmojiCalls> = {
  spectrum: (_, link, module) => bindings(module).spectrum(link),
  kernelCca: (_, link, module) => bindings(module).kernelCca(link),
  scenePatterns: (_, link, module) => bindings(module).scenePatterns(link),
  decisions: (_, link, module) => bindings(module).decisions(link),
  circlePairs: (_, link, module) => bindings(module).circlePairs(link),
  modes: (_, link, module) => bindings(module).modes(link),
  estimation: (_, link, module) => bindings(module).estimation(link),
  roughModes: (_, link, module) => bindings(module).roughModes(link),
  roughEstimation: (_, link, module) => bindings(module).roughEstimation(link),
  async race(context, link, module, step) {
    bindings(module);
    return (await race.at(context, link, step)).standing();
  },

  sheet: (_, module) => bindings(module).sheet() as Uint8Array<ArrayBuffer>,
  summary: (_, link, module) => bindings(module).summary(link),
  sort: (_, link, module, weights) => bindings(module).sort(link, weights),
  figure: (_, link, module, weights) => bindings(module).figure(link, weights),
  sample: (_, link, module, weights) => bindings(module).sample(link, weights),
  supervised: async (context, link, module) =>
    emoji.supervisedRow(link, await trained(context, bindings(module).supervisedTrainer(link))),
};
