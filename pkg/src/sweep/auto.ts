// `engine=auto`: start on the CPU, and move only if a measurement on this device says so.
import { messageOf } from "../protocol.js";
import { childController } from "../signals.js";
import { type Sweep, emojiOf, onCpu } from "./schedule.js";

/** A sweep that ends sooner than this would be over before the module had loaded and compiled. */
export const WORTH_LOADING_SECONDS = 20;
const WORTH_TIMING_SECONDS = 3;
/** Moving costs the fits underway and the promise of identical bits, so WebGPU must win clearly. */
export const MARGIN = 1.5;
const LOOK_MS = 250;

/** Works on the CPU until the sweep is done, or until WebGPU proves faster. Says whether it did. */
export async function raceEngines(sweep: Sweep): Promise<boolean> {
  const decided = childController(sweep.signal);
  const racing = { ...sweep, signal: decided.signal };
  const cpu = onCpu(racing, sweep.tracker.unfinished).then(() => false);
  const explain = (why: string): void => {
    if (racing.signal.aborted) return;
    sweep.tracker.engine = { ...sweep.tracker.engine, reason: `${base} ${why}` };
  };
  const base = sweep.tracker.engine.reason;
  explain("This is too short a job to be worth loading WebGPU.");
  const gpu = gpuIsFaster(racing, explain).catch((error: unknown) => {
    explain(`WebGPU is not used, as ${messageOf(error)}.`);
    return false;
  });
  try {
    return await Promise.race([cpu, gpu.then((isFaster) => isFaster || cpu)]);
  } finally {
    decided.abort();
  }
}

async function gpuIsFaster(sweep: Sweep, explain: (why: string) => void): Promise<boolean> {
  const { link, tracker, gpu, signal } = sweep;
  if (tracker.unfinishedFits.length === 0) return false;
  if ((await gpu.adapter(signal)).isSoftware) throw new Error("the only adapter is a software one");

  const worthIt = gpu.isLoaded ? WORTH_TIMING_SECONDS : WORTH_LOADING_SECONDS;
  while ((tracker.secondsLeft() ?? 0) < worthIt) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    signal.throwIfAborted();
  }
  explain("WebGPU is being timed, in case it is faster.");
  await gpu.load(await emojiOf(sweep), { signal });

  let seconds = 0;
  const timed = new Map<string | null | undefined, number>();
  for (const ensemble of await gpu.ensembles(link, tracker.unfinishedFits, signal)) {
    const shape = ensemble[0]?.shape;
    if (!timed.has(shape)) {
      await gpu.check(link, ensemble, signal);
      timed.set(shape, await gpu.time(link, ensemble, signal));
    }
    seconds += timed.get(shape) ?? 0;
    if (seconds * MARGIN > (tracker.secondsLeft() ?? 0)) {
      throw new Error("a short timing on this device showed no clear gain");
    }
  }
  return true;
}
