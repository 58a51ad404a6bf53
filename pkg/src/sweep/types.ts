import type { Axis, Curve, Estimate, Row, Verdict } from "../generated/types.js";
import type { Extension } from "../protocol.js";
import type { Remote } from "../remote.js";
import type { Cache } from "./cache.js";
import type { Gpu } from "./gpu.js";

/** A sweep, before it runs. */
export interface Plan {
  /** The swept settings: none, one or two. */
  axes: Axis[];
  /** How many pairs of encoders it trains. */
  runs: number;
  /** How many rows it gives. */
  rows: number;
  /** Its cost, in units of the paper's whole Figure 2. */
  work: number;
}

/** Which engine trains, and why. */
export interface EngineStatus {
  name: "cpu" | "webgpu";
  /** Why this engine was chosen, in a sentence for the user. */
  reason: string;
  /** Whether WebGPU was wanted, and failed. */
  fellBack: boolean;
  /** The share of the WebGPU module that has arrived, while it downloads. */
  download?: number;
}

/** A finished task of a sweep: its position, the engine that did it, and its rows' values. */
export type Finished = [task: number, engine: EngineStatus["name"], values: Estimate[]];

/** A sweep in progress. */
export interface Progress {
  /** The share of the work that is done, from 0 to 1. */
  share: number;
  /** How many runs have finished. */
  runs: number;
  /** How many of the finished runs diverged. */
  diverged: number;
  /** The time that the sweep has taken so far. */
  seconds: number;
  /** The estimated time left. It is undefined until enough work has been timed. */
  secondsLeft: number | undefined;
  engine: EngineStatus;
  /** The finished rows, summed up over seeds. */
  curves: Curve[];
  /** What `resume` needs to go on from here. */
  finished: Finished[];
}

/** A finished sweep. */
export interface Result extends Progress {
  /** The link that reproduces it: with the engine that ran and, for the CPU, a fingerprint. */
  link: string;
  rows: Row[];
  /** The rows, as `zslab run` prints them. */
  csv: string;
  /** How it compares with the run that the given link records, if it records one. */
  verdict: Verdict | null;
  /** How many of its runs came from an earlier sweep. */
  reused: number;
}

export interface RunOptions {
  /** Cancels the sweep. Its promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
  /** Whether to use, and add to, the cells that this lab has finished. Default: true. */
  reuse?: boolean;
  /** The `finished` of an earlier run of the same link in the same release, which is not done again. */
  resume?: Finished[] | undefined;
  /** Called a few times a second, and once more when the sweep is cancelled. */
  onProgress?: (progress: Progress) => void;
}

/** The workers, modules and cache that all of a lab's sweeps share. */
export interface Engines {
  pool: Remote[];
  gpu: Gpu;
  cache: Cache;
  /** The controllers of the sweeps in progress, which closing the lab aborts. */
  running: Set<AbortController>;
  /** Loads the module of estimators and spectra. */
  learning: () => Promise<Extension<"learning">>;
  /** Loads the emoji's module. */
  emoji: () => Promise<Extension<"emoji">>;
  /** Adds a worker, which ends when the lab closes. See `Remote` for `isReplaceable`. */
  newWorker: (isReplaceable: boolean) => Remote;
}
