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

/** A run's weights, and the largest relative difference of its first losses from the CPU's. */
export interface Checked {
  weights: Float32Array;
  difference: number;
}

/** What needs the module of estimators and spectra. */
export interface LearningCalls {
  spectrum(link: string, learning: WebAssembly.Module): number[];
  kernelCca(link: string, learning: WebAssembly.Module): number[];
  modes(link: string, learning: WebAssembly.Module): T.ModeScene;
  estimation(link: string, learning: WebAssembly.Module): T.Estimation;
  race(link: string, learning: WebAssembly.Module, step: number): T.Standing;
}

/** What a worker can be asked. A link always comes first. */
export interface Calls extends LearningCalls {
  exact(link: string): T.Population;
  confusion(link: string, predictor: T.Predictor): T.Confusion;
  scene(link: string): T.Scene;
  promptScene(link: string): T.PromptScene;
  flow(link: string, image: number): T.Flow;
  probe(link: string, image: T.Point): T.Probe;
  snapshot(link: string, step: number, image: T.Point): T.Snapshot;
  trial(link: string): T.Trial;
  /** Trains, unless it is given weights, and scores: with `learning`, unless the task is plain. */
  task(
    link: string,
    task: number,
    weights: Float32Array | undefined,
    learning: WebAssembly.Module | undefined,
  ): Outcome;
  gpuAdapter(): Adapter;
  gpuLoad(files: GpuFiles): undefined;
  gpuCapacity(link: string, task: number): number;
  /** Gives the largest relative difference from the CPU's losses. */
  gpuCheck(link: string, tasks: number[]): number;
  /** Gives the seconds that training these tasks together would take. */
  gpuTime(link: string, tasks: number[]): number;
  gpuTrain(link: string, tasks: number[]): Float32Array[];
  gpuEmoji(link: string, features: Float32Array): Checked;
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
