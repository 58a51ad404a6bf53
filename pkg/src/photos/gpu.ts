// Moves a job from the CPU to WebGPU, with the same check and fallback as training.
import { GpuRemote } from "../gpu-remote.js";
import { messageOf } from "../protocol.js";
import { MARGIN, WORTH_LOADING_SECONDS } from "../sweep/auto.js";
import { fellBack, onAdapter } from "../sweep/reasons.js";
import type { EngineStatus } from "../sweep/types.js";
import type { PhotoCalls } from "../worker/photos.js";
import type { Lane } from "./engine.js";
import type { Tower } from "./types.js";
import type { Description, Weights } from "./weights.js";
import type { Workers } from "./worker.js";

export interface EngineOptions {
  /** With "auto", the default, a long job moves to WebGPU if that proves faster on this device. */
  engine?: "auto" | "cpu" | "webgpu" | undefined;
  /** Is told when WebGPU takes over, or why it does not. Until then the job runs on the CPU. */
  onEngine?: ((status: EngineStatus) => void) | undefined;
}

interface Job extends EngineOptions {
  workers: Workers;
  weights: Weights;
  description: Description;
  tower: Tower;
  /** How many inputs the job has, and how many lanes share them. */
  inputs: number;
  lanes: number;
  /** Is aborted when the job ends, which frees the device. */
  signal: AbortSignal;
}

type Input = Float32Array | Uint32Array;

/** Embeds the inputs of one job. The first always goes to the CPU, and serves to check a device. */
export class Dispatcher {
  #gpu: GpuRemote<PhotoCalls> | undefined;
  #trial: Promise<void> | undefined;
  /** The least time that a lane has taken for one input. */
  #cpuSeconds = Infinity;

  constructor(private readonly job: Job) {}

  async embed(lane: Lane, input: Input): Promise<Float32Array<ArrayBuffer>> {
    const { engine = "auto", tower, inputs, lanes, signal } = this.job;
    if (engine === "webgpu") await this.#trial;
    if (this.#gpu) {
      // The text lane is kept, because it holds the tokenizer and serves later jobs.
      if (tower === "vision" && lane.hasTower) lane.reset();
      try {
        return await this.#gpu.call("gpuEmbed", [input], { signal });
      } catch (error) {
        signal.throwIfAborted();
        if (this.#gpu) this.#tell("cpu", fellBack(error), true);
        this.#gpu = undefined;
      }
    }
    signal.throwIfAborted();
    const embedding = await lane.embed(input);
    this.#cpuSeconds = Math.min(this.#cpuSeconds, lane.seconds);
    const isLong = (inputs * this.#cpuSeconds) / lanes > WORTH_LOADING_SECONDS;
    if (engine === "webgpu" || (engine === "auto" && isLong)) {
      this.#trial ??= this.#open(input, embedding).catch((error: unknown) => {
        if (engine === "webgpu") this.#tell("cpu", fellBack(error), true);
        else this.#tell("cpu", `WebGPU is not used, as ${messageOf(error)}.`, false);
      });
    }
    return embedding;
  }

  /** Errors finish the sentence "WebGPU did not run, as …". */
  async #open(sample: Input, onCpu: Float32Array): Promise<void> {
    const { engine, workers, weights, description, tower, lanes, signal } = this.job;
    const [files, isForced, control] = [workers.platform.gpuFiles, engine === "webgpu", { signal }];
    if (!files) throw new Error("its module is not available here");
    const gpu = new GpuRemote(await workers.start());
    const close = (): void => gpu.reset(new Error("its job has ended"));
    signal.addEventListener("abort", close);
    try {
      const adapter = await gpu.call("gpuAdapter", [], control);
      if (adapter.isSoftware && !isForced) throw new Error("the only adapter is a software one");
      await gpu.call("gpuBeginTower", [files], control);
      for await (const piece of weights.rounded(description, tower)) {
        await gpu.call("gpuAddPiece", [piece], control);
      }
      await gpu.call("gpuFinishTower", [description.files.config, tower], control);
      const difference = await gpu.call("gpuCheckTower", [sample, onCpu], control);
      if (!isForced) {
        const start = performance.now();
        await gpu.call("gpuEmbed", [sample], control);
        if ((MARGIN * (performance.now() - start)) / 1000 > this.#cpuSeconds / lanes) {
          throw new Error("a short timing on this device showed no clear gain");
        }
      }
      this.#gpu = gpu;
      const checked = `In a check, its embedding was within ${difference.toExponential(0)} of the CPU's.`;
      this.#tell("webgpu", `${onAdapter(adapter)} ${checked}`, false);
    } catch (error) {
      close();
      throw error;
    }
  }

  #tell(name: EngineStatus["name"], reason: string, fellBack: boolean): void {
    if (!this.job.signal.aborted) this.job.onEngine?.({ name, reason, fellBack });
  }
}
