import { type Lab, startLab } from "./lab.js";
import type { Options, WorkerHandle } from "./options.js";

export type * from "./exports.js";

/** Loads the core, and gives a lab. Workers start when they are first needed. */
export async function createLab(options: Options = {}): Promise<Lab> {
  const gpuFiles = {
    manifest: new URL("../wasm/gpu.json", import.meta.url).href,
    script: new URL("../wasm/gpu.js", import.meta.url).href,
    module: new URL("../wasm/gpu.wasm", import.meta.url).href,
  };
  const wasm = options.wasm ?? (await download(new URL("../wasm/core.wasm", import.meta.url)));
  const loadLearning = (): Promise<ArrayBuffer> =>
    download(new URL("../wasm/learning.wasm", import.meta.url));
  return startLab(wasm, navigator.hardwareConcurrency, {
    startWorker,
    gpuFiles,
    loadLearning,
    ...options,
  });
}

async function download(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url} gave the status ${response.status}.`);
  return response.arrayBuffer();
}

let scriptUrl: string | undefined;

function startWorker(source: string): WorkerHandle {
  scriptUrl ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(scriptUrl);
  return {
    post: (message) => worker.postMessage(message),
    listen(onMessage, onCrash) {
      worker.onmessage = (event) => onMessage(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        onCrash(new Error(event.message || "a worker could not start"));
      };
    },
    terminate: () => worker.terminate(),
  };
}
