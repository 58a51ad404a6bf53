/** A running worker, on any platform. */
export interface WorkerHandle {
  post(message: unknown): void;
  listen(onMessage: (message: unknown) => void, onCrash: (error: Error) => void): void;
  /** Told whether work is pending, so that an idle lab lets a process end. */
  setBusy?(busy: boolean): void;
  terminate(): void;
}

/** The addresses of the WebGPU module's files. */
export interface GpuFiles {
  manifest: string;
  script: string;
  module: string;
}

/** How to start a lab. Each has a default that suits the platform. */
export interface Options {
  /** Runs at once on the CPU. The rows do not depend on it. Default: one for each core, up to 16. */
  workers?: number;
  /** The bytes of `wasm/core.wasm`, where it cannot be loaded from beside the package. */
  wasm?: BufferSource;
  /** Gives the bytes of `wasm/learning.wasm`, the estimators and the spectrum, when they are first needed. */
  loadLearning?: () => Promise<BufferSource>;
  /** Starts a worker that runs the classic script `source`. */
  startWorker?: (source: string) => WorkerHandle;
  /** Where the WebGPU module is. */
  gpuFiles?: GpuFiles;
}
