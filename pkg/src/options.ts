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

/** All that a lab needs of the place where it runs. */
export interface Platform {
  /** Gives the bytes of a file in the package's folder `wasm/`, such as `core.wasm`, when it is first needed. */
  loadFile: (name: string) => Promise<BufferSource>;
  /** Starts a worker that runs the classic script `source`. */
  startWorker: (source: string) => WorkerHandle;
  /** Where the WebGPU module is, if anywhere. */
  gpuFiles?: GpuFiles | undefined;
  /** Whether `evaluate.wasm` is left out. `evaluate-large.wasm` then scores all embeddings. */
  hasOnlyLargeReaders?: boolean | undefined;
  /** Runs at once on the CPU. The rows do not depend on it. Default: one for each core, up to 16. */
  workers: number;
}

/** How to start a lab. Each has a default that suits the platform. */
export interface Options extends Partial<Platform> {
  /** The bytes of `wasm/core.wasm`, if they are at hand already. */
  wasm?: BufferSource;
}
