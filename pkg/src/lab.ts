import initCore, * as core from "./generated/core.js";
import type * as T from "./generated/types.js";
import { onDemand } from "./modules.js";
import type { Options, Platform } from "./options.js";
import type { Extension } from "./protocol.js";
import { Remote } from "./remote.js";
import { childController } from "./signals.js";
import { Cache } from "./sweep/cache.js";
import { Gpu } from "./sweep/gpu.js";
import { planOf, restoreSweep, runSweep } from "./sweep/run.js";
import type { Engines, Finished, Plan, Progress, Result, RunOptions } from "./sweep/types.js";
import { WorldFiles } from "./worlds.js";

declare const WORKER_SCRIPT: string;

const MAX_DEFAULT_WORKERS = 16;

/** New values for some settings. A string may be a list or a range, as in a link. */
export type Changes = Partial<Record<keyof T.Settings, string | number>>;

/**
 * The lab. An experiment is always given as its link: a URL, or just the fragment, such as
 * `#v=1&experiment=figure-2&prior=0.3`. Bad input throws an `Error` that names the cause.
 * The package's README has examples.
 */
export interface Lab {
  /** Every setting, with its default and what it allows. */
  readonly settings: T.Description[];
  /** Where the lab is published, if the build said so. */
  readonly publicAddress: string | undefined;
  /** The 128 scenes of `world=scenes`, with their traits and the questions about them. */
  readonly scenes: T.SceneList;
  /** How the lab loads files and starts workers, for the package's other entry points. */
  readonly platform: Platform;
  /** Its workers and modules, for the same entry points. */
  readonly engines: Engines;

  /** All that can be read of a link, and a problem for each part that cannot. Never throws. */
  read(link: string): T.Reading;
  /** What a link holds for the page alone, such as a lesson's step. No result depends on it. */
  pageOptions(link: string): Record<string, string>;
  /** A link with some settings changed. */
  edit(link: string, changes: Changes): T.Reading;
  /** A seed from the system's randomness. */
  freshSeed(): number;

  /**
   * Reads a finite world's JSON, and gives the value of the setting `world` that stands for it. If it
   * is too large for a link, that starts with `file-`, and opens only in a lab that has loaded it.
   */
  loadWorld(file: string | Uint8Array): string;
  /** The JSON of a link's world; undefined unless it is a finite world. */
  saveWorld(link: string): string | undefined;

  /** The picture of the scene at a position in `scenes`, as a square SVG image. */
  scenePicture(scene: number): string;
  /** That picture as the image encoder sees it: red, green and blue for 16 × 16 pixels, row by row. */
  scenePixels(scene: number): Uint8Array;

  /**
   * The population values of a link's world. Here and below, a swept setting stands at its first
   * value, unless it has a live one, as `theta` has `live_theta`.
   */
  exact(link: string, signal?: AbortSignal): Promise<T.Population>;
  /** Which classes a population predictor mistakes for which. */
  confusion(link: string, predictor: T.Predictor, signal?: AbortSignal): Promise<T.Confusion>;
  /** A Gaussian world's planes of images and of captions. */
  scene(link: string): Promise<T.Scene>;
  /** A Gaussian world's planes, with the prompts and the regions that they lead to. */
  promptScene(link: string): Promise<T.PromptScene>;
  /** A finite world or the scenes, with the sum behind the prediction for the image at a position. */
  flow(link: string, image: number): Promise<T.Flow>;
  /** The direct and the indirect prediction for one image. */
  probe(link: string, image: T.Point): Promise<T.Probe>;
  /** The link's `objective` after `step` steps. Asking for a later step goes on from the last one. */
  snapshot(link: string, step: number, image: T.Point, signal?: AbortSignal): Promise<T.Snapshot>;
  /** The link's `objective`, trained to the end and tested. New prompts are tried without training again. */
  trial(link: string, signal?: AbortSignal): Promise<T.Trial>;
  /** In the scenes, that model's accuracy against the number of prompts, with real captions and with the link's. */
  promptCurve(link: string, signal?: AbortSignal): Promise<T.PromptCurve>;

  /** σ_0 = 1, σ_1, …: all of a finite world's spectrum, and the first 16 values of the Gaussian one's. */
  spectrum(link: string, signal?: AbortSignal): Promise<number[]>;
  /** Kernel CCA's estimates of σ_1, σ_2, …, from the link's pairs. */
  kernelCca(link: string, signal?: AbortSignal): Promise<number[]>;
  /** In the scenes, each pattern's pictures and captions, and the accuracy on each trait at each rank. */
  scenePatterns(link: string, signal?: AbortSignal): Promise<T.ScenePatterns>;
  /** With two classes, both routes' probabilities for some images, and what their difference costs in accuracy. */
  decisions(link: string, signal?: AbortSignal): Promise<T.Decisions>;
  /** Some pairs of the circle, as angles, its two kernels, and the slopes that theory predicts there. */
  circlePairs(link: string, signal?: AbortSignal): Promise<T.CirclePairs>;
  /** The singular functions, and the predictor of each rank. */
  modes(link: string, signal?: AbortSignal): Promise<T.ModeScene>;
  /** The predictor that the link's `learner` estimates, and how far that is from the exact one. */
  estimation(link: string, signal?: AbortSignal): Promise<T.Estimation>;
  /** Links that run the link's `learner` again: unchanged, with more pairs, with more prompts and so on. */
  remedies(link: string): T.Remedy[];
  /** Which of those changes help or harm, given the value of each row of their sweeps. */
  compareRemedies(errors: [T.Change, number[]][]): T.Comparison;
  /** All four objectives after `step` steps on the same data. A later step goes on from the last. */
  race(link: string, step: number, signal?: AbortSignal): Promise<T.Standing>;

  /**
   * The main population values, quickly enough to follow a drag. Those that are slow to integrate
   * are estimated from a few draws, and have a standard error.
   */
  roughExact(link: string): Promise<Partial<T.Population>>;
  /** An approximation of `modes`, quick enough to follow a drag. */
  roughModes(link: string): Promise<T.ModeScene>;
  /** An approximation of `estimation`, from the same pairs and prompts but with a cheaper learner. */
  roughEstimation(link: string): Promise<T.Estimation>;

  /** What a link's sweep would cost. Throws if it is past a limit. */
  plan(link: string): Plan;
  /** Runs a link's sweep. Cells that this lab has finished before are reused. */
  run(link: string, options?: RunOptions): Promise<Result>;
  /**
   * The sweep as far as an earlier run had `finished` it, with nothing computed. That is a `Result`,
   * which has `rows`, if no task is left.
   */
  restore(link: string, finished: Finished[]): Progress | Result;
  /** How the run whose link is `ran` compares with the one that `link` records. */
  verdict(link: string, ran: string): T.Verdict | null;
  /** The curves of Figure 2, as the paper's authors published them. */
  published(): T.Curve[];
  /** A name and a link for each job on which to compare the engines, smallest first. */
  engineJobs(): [string, string][];

  /** Ends the workers. Work in progress fails. */
  close(): void;
}

export async function startLab(
  cores: number,
  options: Options & Omit<Platform, "workers">,
): Promise<Lab> {
  const { workers = Math.min(cores || 2, MAX_DEFAULT_WORKERS), startWorker, gpuFiles } = options;
  const platform = { ...options, workers };
  if (!Number.isInteger(workers) || workers < 1 || workers > 256) {
    throw new Error(`workers: found ${workers}, but expected a whole number from 1 to 256.`);
  }
  const module = await WebAssembly.compile(options.wasm ?? (await platform.loadFile("core.wasm")));
  await initCore({ module_or_path: module });

  const remotes: Remote[] = [];
  const worlds = new WorldFiles();
  const remote = (isReplaceable = true): Remote => {
    const created = new Remote(module, () => startWorker(WORKER_SCRIPT), isReplaceable, worlds);
    remotes.push(created);
    return created;
  };
  const extension = <Name extends Extension["name"]>(name: Name, title: string) => {
    const load = onDemand(platform, `${name}.wasm`, title);
    return async (): Promise<Extension<Name>> => ({ name, module: await load() });
  };
  const learning = extension("learning", "The estimators' module");
  // Each kind of live request has its own worker, so that a slow one never holds up a drag.
  const [theory, panels, training, rough] = [remote(), remote(), remote(), remote()];
  const engines: Engines = {
    pool: Array.from({ length: workers }, () => remote()),
    gpu: new Gpu(remote(false), gpuFiles),
    cache: new Cache(),
    running: new Set(),
    learning,
    emoji: extension("emoji", "The emoji"),
    newWorker: remote,
  };

  return {
    settings: core.settings(),
    publicAddress: core.publicAddress(),
    scenes: core.sceneList(),
    platform,
    engines,
    read: core.read,
    pageOptions: (link) => Object.fromEntries(core.pageOptions(link)),
    edit(link, changes) {
      const assignments = Object.entries(changes).map(([name, value]) => `${name}=${value}`);
      return core.edit(link, assignments);
    },
    freshSeed: core.freshSeed,
    loadWorld: (file) => worlds.load(file),
    saveWorld: core.saveWorld,
    scenePicture: core.scenePicture,
    scenePixels: core.scenePixels,
    exact: (link, signal) => theory.call("exact", [link], { signal }),
    confusion: (link, predictor, signal) => theory.call("confusion", [link, predictor], { signal }),
    scene: (link) => panels.call("scene", [link]),
    promptScene: (link) => panels.call("promptScene", [link]),
    flow: (link, image) => panels.call("flow", [link, image]),
    probe: (link, image) => panels.call("probe", [link, image]),
    snapshot: (link, step, image, signal) =>
      training.call("snapshot", [link, step, image], { signal }),
    trial: (link, signal) => training.call("trial", [link], { signal }),
    promptCurve: (link, signal) => training.call("promptCurve", [link], { signal }),
    spectrum: async (link, signal) => theory.call("spectrum", [link, await learning()], { signal }),
    scenePatterns: async (link, signal) =>
      theory.call("scenePatterns", [link, await learning()], { signal }),
    decisions: async (link, signal) =>
      panels.call("decisions", [link, await learning()], { signal }),
    circlePairs: async (link, signal) =>
      panels.call("circlePairs", [link, await learning()], { signal }),
    modes: async (link, signal) => theory.call("modes", [link, await learning()], { signal }),
    kernelCca: async (link, signal) =>
      panels.call("kernelCca", [link, await learning()], { signal }),
    estimation: async (link, signal) =>
      training.call("estimation", [link, await learning()], { signal }),
    race: async (link, step, signal) =>
      training.call("race", [link, await learning(), step], { signal }),
    roughExact: (link) => rough.call("roughExact", [link]),
    roughModes: async (link) => rough.call("roughModes", [link, await learning()]),
    roughEstimation: async (link) => rough.call("roughEstimation", [link, await learning()]),
    remedies: core.remedies,
    compareRemedies: core.compareRemedies,
    plan: planOf,
    run(link, { signal, reuse = true, ...others } = {}) {
      const cache = reuse ? engines.cache : new Cache();
      return runSweep(link, { ...engines, cache }, childController(signal), others);
    },
    restore: restoreSweep,
    verdict: core.verdict,
    published: core.published,
    engineJobs: core.engineJobs,
    close() {
      const error = new Error("The lab was closed.");
      for (const sweep of engines.running) sweep.abort(error);
      engines.gpu.reset(error);
      for (const each of remotes) each.stop(error);
    },
  };
}
