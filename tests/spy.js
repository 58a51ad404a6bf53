/**
 * Runs in a page before its scripts. Each worker first runs `prelude`, and every call that it gets
 * is listed in `window.calls`, with the times at which it was posted and answered. The call that
 * was answered last is `window.lastAnswered`.
 */
export function spyOnWorkers(prelude = "") {
  const { Blob, Worker } = window;
  window.calls = [];
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [`{${prelude}};`, ...parts] : parts, options);
    }
  };
  window.Worker = class extends Worker {
    #calls = new Map();

    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (data.kind === "progress") return;
        window.lastAnswered = this.#calls.get(data.id);
        Object.assign(window.lastAnswered, { answered: performance.now(), reply: data });
      });
    }

    postMessage(message) {
      if (message.kind === "call") {
        this.#calls.set(message.id, { ...message, posted: performance.now() });
        window.calls.push(this.#calls.get(message.id));
      }
      if (message.kind === "cancel" && this.#calls.has(message.id))
        this.#calls.get(message.id).isCancelled = true;
      super.postMessage(message);
    }
  };
}

/** A prelude that adds to each reply the worker's dispatches so far, and its WebAssembly memory. */
export const METERS = `
  let dispatches = 0;
  const memories = [];
  for (const name of ["dispatchWorkgroups", "dispatchWorkgroupsIndirect"]) {
    const pass = self.GPUComputePassEncoder?.prototype ?? {};
    const dispatch = pass[name];
    pass[name] = function (...sizes) { dispatches++; dispatch.apply(this, sizes); };
  }
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...parts) { super(...parts); memories.push(this.exports.memory); }
  };
  const post = self.postMessage;
  const bytes = () => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
  self.postMessage = (reply) => post({ ...reply, dispatches, bytes: bytes() });
`;
