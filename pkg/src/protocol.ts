// The messages between a lab and its workers.
import type * as T from "./generated/types.js";
import type { GpuFiles } from "./options.js";

/** A finished task: its rows' values, and the weights behind them if it trained. */
export interface Outcome {
  values: T.Estimate[];
  weights: Float32Array;
}

export interface Adapter {
  name: string;
  isSoftware: boolean;
}

/** A module besides the core. Each call that needs one brings it, so any worker can answer. */
export interface Extension<Name extends "learning" | "emoji" = "learning" | "emoji"> {
  name: Name;
  module: WebAssembly.Module;
}

/** The calls that need the module of estimators and spectra. */
export interface LearningCalls {
  spectrum(link: string, module: Extension<"learning">): number[];
  kernelCca(link: string, module: Extension<"learning">): number[];
  modes(link: string, module: Extension<"learning">): T.ModeScene;
  estimation(link: string, module: Extension<"learning">): T.Estimation;
  roughModes(link: string, module: Extension<"learning">): T.ModeScene;
  roughEstimation(link: string, module: Extension<"learning">): T.Estimation;
  scenePatterns(link: string, module: Extension<"learning">): T.ScenePatterns;
  decisions(link: string, module: Extension<"learning">): T.Decisions;
  circlePairs(link: string, module: Extension<"learning">): T.CirclePairs;
  race(link: string, module: Extension<"learning">, step: number): T.Standing;
}

/** The calls that need the emoji's module. */
export interface EmojiCalls {
  sheet(module: Extension<"emoji">): Uint8Array<ArrayBuffer>;
  summary(link: string, module: Extension<"emoji">): T.EmojiSummary;
  sort(link: string, module: Extension<"emoji">, weights: Float32Array): T.EmojiSorting;
  figure(link: string, module: Extension<"emoji">, weights: Float32Array): T.EmojiRow[];
  sample(link: string, module: Extension<"emoji">, weights: Float32Array): T.EmojiSample;
  supervised(link: string, module: Extension<"emoji">): T.EmojiRow;
}

/** What a worker can be asked. A link always comes first. */
export interface Calls extends LearningCalls, EmojiCalls {
  exact(link: string): T.Population;
  roughExact(link: string): Partial<T.Population>;
  confusion(link: string, predictor: T.Predictor): T.Confusion;
  scene(link: string): T.Scene;
  promptScene(link: string): T.PromptScene;
  flow(link: string, image: number): T.Flow;
  probe(link: string, image: T.Point): T.Probe;
  snapshot(link: string, step: number, image: T.Point): T.Snapshot;
  trial(link: string): T.Trial;
  promptCurve(link: string): T.PromptCurve;
  /** Trains, unless it is given weights, and scores. It uses `module` if the core is not enough. */
  task(
    link: string,
    task: number,
    weights: Float32Array | undefined,
    module: Extension | undefined,
  ): Outcome;
  gpuAdapter(): Adapter;
  gpuLoad(files: GpuFiles, emoji: Extension<"emoji"> | undefined): undefined;
  gpuCapacity(link: string, task: number): number;
  /** Gives the largest relative difference from the CPU's losses. */
  gpuCheck(link: string, tasks: number[]): number;
  /** Gives the seconds that training these tasks together would take. */
  gpuTime(link: string, tasks: number[]): number;
  gpuTrain(link: string, tasks: number[]): Float32Array[];
}

/** Any set of calls that a worker answers. */
export type CallsOf<Served> = Record<keyof Served, (...args: never[]) => unknown>;

/** How to stop a call, and to hear what share of it is done. */
export interface Control {
  signal?: AbortSignal | undefined;
  report?: (share: number) => void;
}

export type Request =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "world"; file: Uint8Array }
  | { kind: "call"; id: number; name: string; args: unknown[] }
  | { kind: "cancel"; id: number };

export type Reply =
  | { kind: "progress"; id: number; share: number }
  | { kind: "result"; id: number; value: unknown }
  | { kind: "error"; id: number; message: string };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
