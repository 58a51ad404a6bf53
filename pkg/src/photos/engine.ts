// The workers that run a tower on the CPU, and how many of them fit in the memory.
import type { Tower } from "./types.js";
import type { Description, Weights } from "./weights.js";
import { type PhotoWorker, end } from "./worker.js";

const MB = 1e6;
/** What all the workers of a model may take together. It keeps a page with 2,500 photos under 1.5 GB. */
const MOST_BYTES = 1000 * MB;
/** What a worker needs besides its weights: activations, and one decoded photo from a phone. */
const WORKING_BYTES = 110 * MB;

/** The memory that a worker with this tower is expected to take. */
export function expectedBytes({ pieces }: Description, tower: Tower): number {
  return pieces[tower].reduce((sum, { rounded }) => sum + rounded, WORKING_BYTES);
}

/** How many workers embed photos: one for each core, as far as the memory allows. */
export function laneCount(description: Description, cores: number): number {
  const { deviceMemory, userAgent = "" } = (globalThis.navigator ?? {}) as {
    deviceMemory?: number;
    userAgent?: string;
  };
  // Only Chromium tells the memory. Phones close a tab long before their memory is full.
  const gigabytes = deviceMemory ?? (userAgent.includes("Mobile") ? 4 : 8);
  const budget = Math.min(MOST_BYTES, gigabytes * 160 * MB);
  const forText = expectedBytes(description, "text") - WORKING_BYTES;
  const fitting = Math.floor((budget - forText) / expectedBytes(description, "vision"));
  return Math.max(1, Math.min(cores, fitting));
}

/** A worker that loads its tower when it first has to embed something. */
export class Lane {
  /** How long its last embedding took, without loading the tower. */
  seconds = 0;
  #loading: Promise<void> | undefined;

  constructor(
    readonly worker: PhotoWorker,
    private readonly weights: Weights,
    private readonly description: Description,
    private readonly tower: Tower,
  ) {}

  get hasTower(): boolean {
    return this.#loading !== undefined;
  }

  /** The embedding of one photo's pixels, or of one text's tokens. */
  async embed(input: Float32Array | Uint32Array): Promise<Float32Array<ArrayBuffer>> {
    try {
      await (this.#loading ??= this.weights.load(this.description, this.tower, this.worker));
      const start = performance.now();
      const embedding = await this.worker.call("embed", [input]);
      this.seconds = (performance.now() - start) / 1000;
      return embedding;
    } catch (error) {
      this.reset();
      throw error;
    }
  }

  /** Ends the worker, which frees its memory. The next call starts another. */
  reset(): void {
    end(this.worker);
    this.#loading = undefined;
  }
}
