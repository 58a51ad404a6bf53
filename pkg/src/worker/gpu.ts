// The calls that the WebGPU module answers. Errors here finish the sentence "WebGPU did not run, as …".
import { messageOf } from "../protocol.js";
import { type Answers, type Context, inSlices } from "./slices.js";

/** `crate/gpu-wasm`. Its own types are not used, so that the package builds before it does. */
interface Module {
  default(options: { module_or_path: BufferSource }): Promise<unknown>;
  Gpu: { open(onLost: (message: string) => void): Promise<Device> };
}

interface Device {
  loadWorld(file: Uint8Array): void;
  capacity(link: string, task: number): number;
  check(link: string, tasks: number[]): Promise<number>;
  start(link: string, tasks: number[]): Runs;
  startEmoji(link: string, features: Float32Array): EmojiRun;
  release(): void;
}

interface Runs {
  step(count: number): Promise<number>;
  weights(): Promise<Float32Array[]>;
  free(): void;
}

interface EmojiRun extends Omit<Runs, "weights"> {
  check(): Promise<number>;
  weights(): Promise<Float32Array>;
}

/** Each slice ends by waiting for the device, so they are longer than the CPU's. */
const SLICE_MS = 80;
const TIMED_STEPS = 8;

let device: Device | undefined;
let failure: Error | undefined;
const waiting = new Set<(error: Error) => void>();

/** The module has its own copy of the core, which needs a large world's file too. */
export function keepWorld(file: Uint8Array): void {
  device?.loadWorld(file);
}

/** After a lost device or a panic, the module's promises never settle, so this fails them. */
function fail(reason: string): void {
  failure ??= new Error(reason);
  for (const reject of waiting) reject(failure);
}

function guarded<T>(work: (device: Device) => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    if (failure || !device) return reject(failure ?? new Error("its module is not loaded"));
    waiting.add(reject);
    void work(device)
      .then(resolve, reject)
      .finally(() => waiting.delete(reject));
  });
}

function withRuns<R extends { free(): void }, T>(
  start: (device: Device) => R,
  work: (runs: R) => Promise<T>,
): Promise<T> {
  return guarded(async (device) => {
    const runs = start(device);
    try {
      return await work(runs);
    } finally {
      runs.free();
      device.release();
    }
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

export const gpuCalls: Answers<
  "gpuAdapter" | "gpuLoad" | "gpuCapacity" | "gpuCheck" | "gpuTime" | "gpuTrain"
> = {
  async gpuAdapter() {
    const gpu = (globalThis.navigator as Partial<WorkerNavigator> | undefined)?.gpu;
    if (!gpu) throw new Error("it is not available here");
    const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new Error("this browser offers no adapter");
    const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
    const name = description || `${vendor} ${architecture}`.trim() || "an unnamed adapter";
    const isSoftware = isFallbackAdapter || /swiftshader|llvmpipe|basic render/i.test(name);
    return { name, isSoftware };
  },

  async gpuLoad(context, files) {
    if (device) return;
    const manifest = await fetch(files.manifest).catch(() => undefined);
    if (manifest?.status === 404) {
      // A bundler renames the files that it finds. If a renamed one is gone, its release is too.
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
    device = await module.Gpu.open(() => fail("the device was lost"));
  },

  gpuCapacity: (_, link, task) => guarded((device) => Promise.resolve(device.capacity(link, task))),
  gpuCheck: (_, link, tasks) => guarded((device) => device.check(link, tasks)),

  gpuTime: (_, link, tasks) =>
    withRuns(
      (device) => device.start(link, tasks),
      async (runs) => {
        const before = await runs.step(1);
        const start = performance.now();
        const share = (await runs.step(TIMED_STEPS)) - before;
        return (performance.now() - start) / 1000 / (share || 1);
      },
    ),

  gpuTrain: (context, link, tasks) =>
    withRuns(
      (device) => device.start(link, tasks),
      async (runs) => {
        await inSlices(context, SLICE_MS, (count) => runs.step(count));
        return runs.weights();
      },
    ),
};

export const gpuEmoji: Answers<"gpuEmoji">["gpuEmoji"] = (context, link, features) =>
  withRuns(
    (device) => device.startEmoji(link, features),
    async (run) => {
      const difference = await run.check();
      await inSlices(context, SLICE_MS, (count) => run.step(count));
      return { weights: await run.weights(), difference };
    },
  );
