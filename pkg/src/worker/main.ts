// A worker's whole script: it answers calls, and stops those that are cancelled.
import { initSync, loadWorld } from "../generated/core.js";
import { type Reply, type Request, messageOf } from "../protocol.js";
import { cpuCalls } from "./cpu.js";
import { gpuCalls, keepWorld } from "./gpu.js";
import { learningCalls, offerWorld } from "./learning.js";
import type { Context } from "./slices.js";

const calls = { ...cpuCalls, ...learningCalls, ...gpuCalls };
const running = new Map<number, AbortController>();

function reply(message: Reply): void {
  self.postMessage(message);
}

async function answer({ id, name, args }: Request & { kind: "call" }): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  const context: Context = {
    signal: controller.signal,
    report: (share) => reply({ kind: "progress", id, share }),
  };
  const call = calls[name] as (context: Context, ...args: unknown[]) => unknown;
  try {
    reply({ kind: "result", id, value: await call(context, ...args) });
  } catch (error) {
    reply({ kind: "error", id, message: messageOf(error) });
  } finally {
    running.delete(id);
  }
}

self.addEventListener("message", (event) => {
  const request = (event as MessageEvent<Request>).data;
  if (request.kind === "start") initSync({ module: request.module });
  else if (request.kind === "cancel") running.get(request.id)?.abort();
  else if (request.kind === "call") void answer(request);
  else {
    loadWorld(request.file);
    keepWorld(request.file);
    offerWorld(request.file);
  }
});
