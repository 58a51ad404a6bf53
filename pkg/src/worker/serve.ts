import { type Reply, type Request, messageOf } from "../protocol.js";
import type { Context } from "./slices.js";

type Call = (context: Context, ...args: unknown[]) => unknown;

/** Makes this worker answer `calls`, and stop those that are cancelled. */
export function serve(
  calls: object,
  start: (module: WebAssembly.Module) => void,
  takeWorld?: (file: Uint8Array) => void,
): void {
  const running = new Map<number, AbortController>();
  const reply = (message: Reply): void => self.postMessage(message);

  async function answer({ id, name, args }: Request & { kind: "call" }): Promise<void> {
    const controller = new AbortController();
    running.set(id, controller);
    const context: Context = {
      signal: controller.signal,
      report: (share) => reply({ kind: "progress", id, share }),
    };
    try {
      const call = Reflect.get(calls, name) as Call;
      reply({ kind: "result", id, value: await call(context, ...args) });
    } catch (error) {
      reply({ kind: "error", id, message: messageOf(error) });
    } finally {
      running.delete(id);
    }
  }

  self.addEventListener("message", (event) => {
    const request = (event as MessageEvent<Request>).data;
    if (request.kind === "start") start(request.module);
    else if (request.kind === "cancel") running.get(request.id)?.abort();
    else if (request.kind === "call") void answer(request);
    else takeWorld?.(request.file);
  });
}
