import type { WorkerHandle } from "./options.js";
import type { Calls, Control, Reply, Request } from "./protocol.js";

interface Pending {
  resolve(value: unknown): void;
  reject(error: unknown): void;
  report: Control["report"];
}

/** One worker, as promises. It starts on the first call, and again on the first after a crash. */
export class Remote {
  #worker: WorkerHandle | undefined;
  #pending = new Map<number, Pending>();
  #nextId = 0;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly spawn: () => WorkerHandle,
  ) {}

  async call<Name extends keyof Calls>(
    name: Name,
    args: Parameters<Calls[Name]>,
    { signal, report }: Control = {},
  ): Promise<ReturnType<Calls[Name]>> {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= this.#start());
    const id = this.#nextId++;
    const cancel = (): void => {
      worker.post({ kind: "cancel", id } satisfies Request);
      this.#pending.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    try {
      return (await new Promise((resolve, reject) => {
        this.#pending.set(id, { resolve, reject, report });
        worker.setBusy?.(true);
        worker.post({ kind: "call", id, name, args } satisfies Request);
      })) as ReturnType<Calls[Name]>;
    } finally {
      signal?.removeEventListener("abort", cancel);
      this.#pending.delete(id);
      this.#worker?.setBusy?.(this.#pending.size > 0);
    }
  }

  /** Ends the worker, and fails its pending calls with `error`. */
  stop(error: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const pending of this.#pending.values()) pending.reject(error);
  }

  #start(): WorkerHandle {
    const worker = this.spawn();
    worker.listen(
      (message) => this.#receive(message as Reply),
      (error) => worker === this.#worker && this.stop(error),
    );
    worker.post({ kind: "start", module: this.module } satisfies Request);
    return worker;
  }

  #receive(reply: Reply): void {
    const pending = this.#pending.get(reply.id);
    if (reply.kind === "progress") pending?.report?.(reply.share);
    else if (reply.kind === "result") pending?.resolve(reply.value);
    else pending?.reject(new Error(reply.message));
  }
}
