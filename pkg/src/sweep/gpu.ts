import { GpuRemote } from "../gpu-remote.js";
import type { GpuFiles } from "../options.js";
import type { Adapter, Calls, Control, Extension } from "../protocol.js";
import type { Remote } from "../remote.js";
import type { Job } from "./tracker.js";

/** The WebGPU engine, in its own worker. Errors finish the sentence "WebGPU did not run, as …". */
export class Gpu extends GpuRemote<Calls> {
  constructor(
    remote: Remote,
    private readonly files: GpuFiles | undefined,
  ) {
    super(remote);
  }

  adapter(signal: AbortSignal): Promise<Adapter> {
    return this.call("gpuAdapter", [], { signal });
  }

  async load(emoji: Extension<"emoji"> | undefined, control: Control): Promise<void> {
    if (!this.files) throw new Error("its module is not available here");
    await this.call("gpuLoad", [this.files, emoji], control);
    this.isLoaded = true;
  }

  /** Fits of one shape, in even groups that fit the adapter's buffers. */
  async ensembles(link: string, fits: Job[], signal: AbortSignal): Promise<Job[][]> {
    const ensembles: Job[][] = [];
    for (const shape of new Set(fits.map((fit) => fit.shape))) {
      const alike = fits.filter((fit) => fit.shape === shape);
      const capacity = await this.call("gpuCapacity", [link, alike[0]?.index ?? 0], { signal });
      if (capacity === 0) throw new Error("one run is larger than the adapter's buffers");
      const size = Math.ceil(alike.length / Math.ceil(alike.length / capacity));
      while (alike.length > 0) ensembles.push(alike.splice(0, size));
    }
    return ensembles;
  }

  /** Gives the largest relative difference from the CPU's losses over a few steps. */
  check(link: string, ensemble: Job[], signal: AbortSignal): Promise<number> {
    return this.call("gpuCheck", [link, indices(ensemble)], { signal });
  }

  /** The seconds that training would take, judged by a few steps. */
  time(link: string, ensemble: Job[], signal: AbortSignal): Promise<number> {
    return this.call("gpuTime", [link, indices(ensemble)], { signal });
  }

  train(link: string, ensemble: Job[], control: Control): Promise<Float32Array[]> {
    return this.call("gpuTrain", [link, indices(ensemble)], control);
  }
}

function indices(jobs: Job[]): number[] {
  return jobs.map((job) => job.index);
}
