import { type Lab, startLab } from "./lab.js";
import type { Options, WorkerHandle } from "./options.js";

export type * from "./exports.js";

/** Each address is spelled out, so that a bundler finds the file and takes it along. */
const FILES: Record<string, URL> = {
  "core.wasm": new URL("../wasm/core.wasm", import.meta.url),
  "emoji.wasm": new URL("../wasm/emoji.wasm", import.meta.url),
  "learning.wasm": new URL("../wasm/learning.wasm", import.meta.url),
  "evaluate.wasm": new URL("../wasm/evaluate.wasm", import.meta.url),
};

/** Loads the core, and gives a lab. Workers start when they are first needed. */
export async function createLab(options: Options = {}): Promise<Lab> {
  const gpuFiles = {
    manifest: new URL("../wasm/gpu.json", import.meta.url).href,
    script: new URL("../wasm/gpu.js", import.meta.url).href,
    module: new URL("../wasm/gpu.wasm", import.meta.url).href,
  };
  return startLab(navigator.hardwareConcurrency, { loadFile, startWorker, gpuFiles, ...options });
}

async function loadFile(name: string): Promise<ArrayBuffer> {
  const response = await fetch(FILES[name] ?? name);
  if (!response.ok) throw new Error(`${response.url} gave the status ${response.status}.`);
  return response.arrayBuffer();
}

const scriptUrls = new Map<string, string>();

function startWorker(source: string): WorkerHandle {
  const url =
    scriptUrls.get(source) ?? URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  scriptUrls.set(source, url);
  const worker = new Worker(url);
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
