// The calls that the module of estimators and spectra answers. Each brings that module along.
import { read } from "../generated/core.js";
import * as bindings from "../generated/learning.js";
import type { LearningCalls } from "../protocol.js";
import type { Answers } from "./slices.js";
import { Watched } from "./watched.js";

/** The last large world's file, while the module has not read it. */
let unread: Uint8Array | undefined;

const race = new Watched(
  (link) => read(link).race_key,
  (link) => new bindings.Race(link),
);

export function offerWorld(file: Uint8Array): void {
  unread = file;
}

/** The module's functions. It starts on the first call. */
export function learning(module: WebAssembly.Module): typeof bindings {
  bindings.initSync({ module });
  if (unread) bindings.loadWorld(unread);
  unread = undefined;
  return bindings;
}

export const learningCalls: Answers<keyof LearningCalls> = {
  spectrum: (_, link, module) => learning(module).spectrum(link),
  kernelCca: (_, link, module) => learning(module).kernelCca(link),
  modes: (_, link, module) => learning(module).modes(link),
  estimation: (_, link, module) => learning(module).estimation(link),

  async race(context, link, module, step) {
    learning(module);
    return (await race.at(context, link, step)).standing();
  },
};
