// Starts workers with the pretrained model's module, which is loaded when it is first needed.
import { onDemand } from "../modules.js";
import type { Platform } from "../options.js";
import { Remote } from "../remote.js";
import type { PhotoCalls } from "../worker/photos.js";

declare const PHOTOS_SCRIPT: string;

export type PhotoWorker = Remote<PhotoCalls>;

export class Workers {
  readonly #module: () => Promise<WebAssembly.Module>;

  constructor(readonly platform: Platform) {
    this.#module = onDemand(platform, "photos.wasm", "The module that runs pretrained models");
  }

  async start(): Promise<PhotoWorker> {
    return new Remote(await this.#module(), () => this.platform.startWorker(PHOTOS_SCRIPT), false);
  }

  /** Does one job in a worker of its own, whose memory is then freed. */
  async once<T>(job: (worker: PhotoWorker) => Promise<T>): Promise<T> {
    const worker = await this.start();
    try {
      return await job(worker);
    } finally {
      end(worker);
    }
  }
}

export function end(worker: PhotoWorker): void {
  worker.stop(new DOMException("The worker was ended.", "AbortError"));
}
