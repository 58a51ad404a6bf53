// The calls that train on WebGPU. Errors here finish the sentence "WebGPU did not run, as …".
import { type Device, type Runs, expectNoErrors, gpuAdapter, guarded, loadOnce } from "./device.js";
import { bindings, shareWorlds } from "./extensions.js";
import { type Answers, inSlices } from "./slices.js";

/** Each slice ends by waiting for the device, so slices are longer than on the CPU. */
const SLICE_MS = 80;
const TIMED_STEPS = 8;

function withRuns<T>(
  link: string,
  tasks: number[],
  work: (runs: Runs, device: Device) => Promise<T>,
): Promise<T> {
  return guarded(async (device) => {
    const runs = device.start(link, tasks);
    try {
      return await work(runs, device);
    } finally {
      runs.free();
      device.release();
    }
  });
}

export const gpuCalls: Answers<
  "gpuAdapter" | "gpuLoad" | "gpuCapacity" | "gpuCheck" | "gpuTime" | "gpuTrain"
> = {
  gpuAdapter,

  async gpuLoad(context, files, emoji) {
    const module = await loadOnce(context, files, shareWorlds);
    if (emoji) module.loadEmoji(bindings(emoji).features);
  },

  gpuCapacity: (_, link, task) => guarded((device) => Promise.resolve(device.capacity(link, task))),
  gpuCheck: (_, link, tasks) => guarded((device) => device.check(link, tasks)),

  gpuTime: (_, link, tasks) =>
    withRuns(link, tasks, async (runs) => {
      const before = await runs.step(1);
      const start = performance.now();
      const share = (await runs.step(TIMED_STEPS)) - before;
      return (performance.now() - start) / 1000 / (share || 1);
    }),

  gpuTrain: (context, link, tasks) =>
    withRuns(link, tasks, async (runs, device) => {
      await inSlices(context, SLICE_MS, (count) =>
        runs.step(count).finally(() => expectNoErrors(device)),
      );
      return runs.weights();
    }),
};
