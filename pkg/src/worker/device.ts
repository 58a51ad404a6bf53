// A worker's WebGPU module and device. Errors here finish the sentence "WebGPU did not run, as …".
import type { GpuFiles } from "../options.js";
import { type Adapter, messageOf } from "../protocol.js";
import type { Context } from "./slices.js";

/** This is the module of `crate/gpu-wasm`. Its own types are not used, so that the package builds before it does. */
interface Module {
  default(options: { module_or_path: BufferSource }): Promise<unknown>;
  loadWorld(file: Uint8Array): void;
  loadEmoji(features: (seed: number) => Float32Array): void;
  Pieces: new () => Pieces;
  Gpu: { open(): Promise<Device> };
}

export interface Device {
  readonly browser: GPUDevice;
  capacity(link: string, task: number): number;
  check(link: string, tasks: number[]): Promise<number>;
  start(link: string, tasks: number[]): Runs;
  release(): void;
  tower(config: string, tower: string, pieces: Pieces): Tower;
}

export interface Runs {
  step(count: number): Promise<number>;
  weights(): Promise<Float32Array[]>;
  free(): void;
}

export interface Pieces {
  add(rounded: Uint8Array): void;
}

export interface Tower {
  check(sample: Float32Array | Uint32Array, onCpu: Float32Array): Promise<number>;
  embed(input: Float32Array | Uint32Array): Promise<Float32Array<ArrayBuffer>>;
}

const ERROR_KINDS: GPUErrorFilter[] = ["validation", "out-of-memory", "internal"];

let loaded: { module: Module; device: Device } | undefined;
let loading: Promise<unknown> = Promise.resolve();
let failure: Error | undefined;
const waiting = new Set<(error: Error) => void>();

/** After a lost device or a panic, the module's promises never settle, so this fails them. */
function fail(reason: string): void {
  failure ??= new Error(reason);
  for (const reject of waiting) reject(failure);
}

function catchErrors(device: GPUDevice): void {
  for (const kind of ERROR_KINDS) device.pushErrorScope(kind);
}

/**
 * Throws if the device has ever reported an error. After one, reads give zeros or stale numbers.
 * An event for an error may arrive after such a read, so error scopes are asked instead.
 */
export async function expectNoErrors({ browser }: Device): Promise<void> {
  const reports = ERROR_KINDS.map(() => browser.popErrorScope());
  catchErrors(browser);
  const error = (await Promise.all(reports)).find(Boolean);
  if (error) fail(`the device reported an error (${error.message.trim().split("\n")[0]})`);
  if (failure) throw failure;
}

/** Gives the result of `work` only if the device was sound until the work ended. */
export function guarded<T>(work: (device: Device) => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    if (failure || !loaded) return reject(failure ?? new Error("its module is not loaded"));
    const { device } = loaded;
    waiting.add(reject);
    void work(device)
      .finally(() => expectNoErrors(device))
      .then(resolve, reject)
      .finally(() => waiting.delete(reject));
  });
}

async function download(url: string, bytes: number, context: Context): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal: context.signal });
  if (!response.ok) throw new Error(`status ${response.status}`);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      context.report(Math.min(1, received / bytes));
      output.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
}

async function load(context: Context, files: GpuFiles): Promise<NonNullable<typeof loaded>> {
  const manifest = await fetch(files.manifest).catch(() => undefined);
  if (manifest?.status === 404) {
    // A bundler renames the files that it finds. If one is missing, a new release replaced it.
    throw new Error(
      files.manifest.endsWith("/gpu.json")
        ? "this copy of the lab was built without its module"
        : "a new release has replaced its module. Reload the page to get that release",
    );
  }
  let module: Module;
  try {
    if (!manifest) throw new Error("no connection");
    const { bytes } = (await manifest.json()) as { bytes: number };
    module = (await import(files.script)) as Module;
    await module.default({ module_or_path: await download(files.module, bytes, context) });
  } catch (error) {
    throw new Error(`its module could not be loaded (${messageOf(error)})`, { cause: error });
  }
  self.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    fail(`it failed (${messageOf(event.reason)})`);
  });
  const device = await module.Gpu.open();
  void device.browser.lost.then(() => fail("the device was lost"));
  catchErrors(device.browser);
  return { module, device };
}

/** Loads the module and opens a device, once. `prepare` is then given the new module. */
export async function loadOnce(
  context: Context,
  files: GpuFiles,
  prepare?: (module: Module) => void,
): Promise<Module> {
  // A load that was cancelled may still be opening the device, so loads take turns.
  const turn = loading.then(async () => {
    if (!loaded) {
      loaded = await load(context, files);
      prepare?.(loaded.module);
    }
    return loaded.module;
  });
  loading = turn.catch(() => undefined);
  return turn;
}

export async function gpuAdapter(): Promise<Adapter> {
  const gpu = (globalThis.navigator as Partial<WorkerNavigator> | undefined)?.gpu;
  if (!gpu) throw new Error("it is not available here");
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("this browser offers no adapter");
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
  const name = description || `${vendor} ${architecture}`.trim() || "an unnamed adapter";
  const isSoftware = isFallbackAdapter || /swiftshader|llvmpipe|basic render/i.test(name);
  return { name, isSoftware };
}
