import type { CallsOf, Control } from "./protocol.js";
import type { Remote } from "./remote.js";

/** A device can hang without being lost. Compiling shaders for a first step can take many seconds. */
const PATIENCE_SECONDS = 120;

/** A worker with a WebGPU device, which is discarded when a call fails or gets no answer. */
export class GpuRemote<Served extends CallsOf<Served>> {
  isLoaded = false;

  constructor(private readonly remote: Remote<Served>) {}

  /** Discards a device that has failed, so that the next use starts afresh. */
  reset(error: Error): void {
    this.isLoaded = false;
    this.remote.stop(error);
  }

  async call<Name extends keyof Served & string>(
    name: Name,
    args: Parameters<Served[Name]>,
    { signal, report }: Control,
  ): Promise<ReturnType<Served[Name]>> {
    const silent = new Error(`the device gave no answer for ${PATIENCE_SECONDS} seconds`);
    const watch = (): ReturnType<typeof setTimeout> =>
      setTimeout(() => this.reset(silent), PATIENCE_SECONDS * 1000);
    let timer = watch();
    const heard = (share: number): void => {
      clearTimeout(timer);
      timer = watch();
      report?.(share);
    };
    try {
      return await this.remote.call(name, args, { signal, report: heard });
    } catch (error) {
      if (!signal?.aborted) this.reset(error as Error);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
