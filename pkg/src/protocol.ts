// The messages between a lab and its workers.
import type { Estimate, Point, Probe, Quantity, Scene, Snapshot } from "./generated/types.js";
import type { GpuFiles } from "./options.js";

/** A finished task: its rows' values, and the weights behind them if it trained. */
export interface Outcome {
  values: Estimate[];
  weights: Float32Array;
}

export interface Adapter {
  name: string;
  isSoftware: boolean;
}

/** What a worker can be asked. */
export interface Calls {
  exact(link: string): Record<Quantity, Estimate>;
  scene(link: string): Scene;
  probe(link: string, image: Point): Probe;
  snapshot(link: string, step: number, image: Point): Snapshot;
  /** Trains, unless it is given weights, and scores. */
  task(link: string, task: number, weights: Float32Array | undefined): Outcome;
  gpuAdapter(): Adapter;
  gpuLoad(files: GpuFiles): undefined;
  gpuCapacity(link: string, task: number): number;
  /** Gives the largest relative difference from the CPU's losses. */
  gpuCheck(link: string, tasks: number[]): number;
  /** Gives the seconds that training these tasks together would take. */
  gpuTime(link: string, tasks: number[]): number;
  gpuTrain(link: string, tasks: number[]): Float32Array[];
}

/** How to stop a call, and to hear what share of it is done. */
export interface Control {
  signal?: AbortSignal | undefined;
  report?: (share: number) => void;
}

export type Request =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "call"; id: number; name: keyof Calls; args: unknown[] }
  | { kind: "cancel"; id: number };

export type Reply =
  | { kind: "progress"; id: number; share: number }
  | { kind: "result"; id: number; value: unknown }
  | { kind: "error"; id: number; message: string };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
