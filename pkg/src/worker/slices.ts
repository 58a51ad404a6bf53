import type { Trainer } from "../generated/core.js";
import type { Calls, CallsOf } from "../protocol.js";

/** What a call is given besides its arguments. */
export interface Context {
  signal: AbortSignal;
  report(share: number): void;
}

/** The worker's implementations of some calls. */
export type Answers<Names extends keyof Served, Served extends CallsOf<Served> = Calls> = {
  [Name in Names]: (
    context: Context,
    ...args: Parameters<Served[Name]>
  ) => ReturnType<Served[Name]> | Promise<ReturnType<Served[Name]>>;
};

export const SLICE_MS = 20;
const REPORT_MS = 100;

/** Takes a run on the CPU to its end, and gives its weights. */
export async function trained(context: Context, trainer: Trainer): Promise<Float32Array> {
  try {
    await inSlices(context, SLICE_MS, (count) => trainer.step(count));
    return trainer.weights();
  } finally {
    trainer.free();
  }
}

/**
 * Takes steps in slices of about `sliceMs`, and lets a cancel in between them.
 * `step` takes a count of steps, and gives the share that is done.
 */
export async function inSlices(
  { signal, report }: Context,
  sliceMs: number,
  step: (count: number) => number | Promise<number>,
): Promise<void> {
  let count = 1;
  let reported = performance.now();
  for (;;) {
    const start = performance.now();
    const share = await step(count);
    if (share >= 1) return;
    const end = performance.now();
    // Clocks are coarse, so a slice grows by a bounded factor.
    count = Math.max(1, Math.floor(count * Math.min(8, sliceMs / (end - start))));
    if (end - reported > REPORT_MS) {
      report(share);
      reported = end;
    }
    await letMessagesIn();
    signal.throwIfAborted();
  }
}

/** Yields to the event loop without a timer, because browsers throttle timers. */
function letMessagesIn(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
