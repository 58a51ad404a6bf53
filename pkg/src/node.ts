import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type Lab, startLab } from "./lab.js";
import type { Options, WorkerHandle } from "./options.js";

/** Loads the core, and gives a lab. Workers start when they are first needed. */
export async function createLab(options: Options = {}): Promise<Lab> {
  return startLab(availableParallelism(), { loadFile, startWorker, ...options });
}

function loadFile(name: string): Promise<BufferSource> {
  return readFile(new URL(`../wasm/${name}`, import.meta.url));
}

function startWorker(source: string): WorkerHandle {
  // Node's port has the two methods of a worker's scope that the script uses.
  const prelude = `globalThis.self = process.getBuiltinModule("node:worker_threads").parentPort;`;
  const worker = new Worker(prelude + source, { eval: true });
  return {
    post: (message) => worker.postMessage(message),
    listen(onMessage, onCrash) {
      worker.on("message", onMessage).on("error", onCrash);
      worker.on("exit", (code) => onCrash(new Error(`a worker ended with code ${code}`)));
    },
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}
