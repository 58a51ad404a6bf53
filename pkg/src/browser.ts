import { type Lab, startLab } from "./lab.js";
import type { Options, WorkerHandle } from "./options.js";

export type * from "./exports.js";

/** Each address is spelled out, so that a bundler finds the file and takes it along. */
const FILES: Record<string, URL> = {
  "core.wasm": new URL("../wasm/core.wasm", import.meta.url),
  "emoji.wasm": new URL("../wasm/emoji.wasm", import.meta.url),
  "learning.wasm": new URL("../wasm/learning.wasm", import.meta.url),
  "evaluate.wasm": new URL("../wasm/evaluate.wasm", import.meta.url),
  "gpu.json": new URL("../wasm/gpu.json", import.meta.url),
  "gpu.js": new URL("../wasm/gpu.js", import.meta.url),
  "gpu.wasm": new URL("../wasm/gpu.wasm", import.meta.url),
  "evaluate-large.wasm": new URL("../wasm/evaluate-large.wasm", import.meta.url),
  "photos.wasm": new URL("../wasm/photos.wasm", import.meta.url),
};

/** Loads the core, and gives a lab. Workers start when they are first needed. */
export async function createLab(options: Options = {}): Promise<Lab> {
  const folder = await folderUnderOldVite();
  const urlOf = (name: string): string =>
    String(folder ? new URL(name, folder) : (FILES[name] ?? name));
  const gpuFiles = {
    manifest: urlOf("gpu.json"),
    script: urlOf("gpu.js"),
    module: urlOf("gpu.wasm"),
  };
  const loadFile = (name: string): Promise<ArrayBuffer> => download(urlOf(name));
  return startLab(navigator.hardwareConcurrency, { loadFile, startWorker, gpuFiles, ...options });
}

/**
 * The dev server of Vite 7 and older copies this module to a folder `deps`, and leaves the addresses
 * above pointing beside that copy. It can be asked where the package's files really are.
 */
async function folderUnderOldVite(): Promise<URL | undefined> {
  const [, base, cache] =
    /^(.*?)\/((?:node_modules|@fs)\/.*)\/deps\/[^/]+$/.exec(import.meta.url) ?? [];
  if (String(FILES["core.wasm"]) !== `${base}/${cache}/wasm/core.wasm`) return undefined;
  const request = `${base}/@id/zeroshot-lab/wasm/core.wasm?import&url`;
  try {
    const { default: path } = await import(/* @vite-ignore */ /* webpackIgnore: true */ request);
    return new URL(".", new URL(path, import.meta.url));
  } catch {
    // Vite 5 and older cannot be asked, so the package must be in the app's own node_modules.
    return new URL(`${base}/node_modules/zeroshot-lab/wasm/`);
  }
}

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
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
