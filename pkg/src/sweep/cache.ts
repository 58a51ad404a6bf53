import type { Estimate, Task } from "../generated/types.js";
import type { Outcome } from "../protocol.js";
import type { EngineStatus } from "./types.js";

type EngineName = EngineStatus["name"];

const MAX_BYTES = 32_000_000;
const ENTRY_BYTES = 400;

/** Finished work, by the settings that it read. A full cache drops its oldest entries first. */
export class Cache {
  #entries = new Map<string, Estimate | Float32Array>();
  #bytes = 0;

  values(engine: EngineName, task: Task): Estimate[] | undefined {
    const values = task.row_keys.map((key) => this.#entries.get(`${engine} ${key}`));
    return values.includes(undefined) ? undefined : (values as Estimate[]);
  }

  /** A fit's trained weights, with which new prompts or test images need no training. */
  weights(engine: EngineName, task: Task): Float32Array | undefined {
    return this.#entries.get(`${engine} ${task.key}`) as Float32Array | undefined;
  }

  /** The weights of every run that is kept, from the oldest to the newest. */
  allWeights(): Float32Array[] {
    return [...this.#entries.values()].filter((entry) => entry instanceof Float32Array);
  }

  keep(engine: EngineName, task: Task, { values, weights }: Outcome): void {
    this.#set(`${engine} ${task.key}`, weights);
    values.forEach((value, row) => this.#set(`${engine} ${task.row_keys[row]}`, value));
    for (const [key, oldest] of this.#entries) {
      if (this.#bytes <= MAX_BYTES) break;
      this.#entries.delete(key);
      this.#bytes -= bytesOf(oldest);
    }
  }

  #set(key: string, entry: Estimate | Float32Array): void {
    if (!this.#entries.has(key)) this.#bytes += bytesOf(entry);
    this.#entries.set(key, entry);
  }
}

function bytesOf(entry: Estimate | Float32Array): number {
  return ENTRY_BYTES + (entry instanceof Float32Array ? entry.byteLength : 0);
}
