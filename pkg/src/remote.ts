import type { WorkerHandle } from "./options.js";
import type { Calls, Control, Reply, Request } from "./protocol.js";

interface Pending {
  resolve(value: unknown): void;
  reject(error: unknown): void;
  report: Control["report"];
}

/** How long a replaceable worker may go on with a call that is cancelled. */
const GRACE_MS = 80;

/** One worker, as promises. It starts on the first call, and again on the first after a crash. */
export class Remote {
  #worker: WorkerHandle | undefined;
  #pending = new Map<number, Pending>();
  #cancelled = new Set<number>();
  #nextId = 0;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly spawn: () => WorkerHandle,
    /** Whether it keeps nothing between calls. It is then ended if one fails or ignores a cancel. */
    private readonly isReplaceable = false,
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
      if (!this.isReplaceable) return;
      this.#cancelled.add(id);
      const replace = (): void => {
        if (this.#cancelled.has(id)) this.stop(new Error("it was busy with cancelled work"));
      };
      setTimeout(replace, GRACE_MS);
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
    this.#cancelled.clear();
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
    if (reply.kind === "progress") return pending?.report?.(reply.share);
    this.#cancelled.delete(reply.id);
    if (reply.kind === "result") pending?.resolve(reply.value);
    else if (pending && this.isReplaceable) this.stop(new Error(reply.message));
    else pending?.reject(new Error(reply.message));
  }
}
