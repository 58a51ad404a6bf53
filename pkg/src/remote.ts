import type { WorkerHandle } from "./options.js";
import type { Calls, CallsOf, Control, Reply, Request } from "./protocol.js";
import type { WorldFiles } from "./worlds.js";

interface Pending {
  request: Request;
  resolve(value: unknown): void;
  reject(error: unknown): void;
  report: Control["report"];
}

/** How long a replaceable worker may go on with a call that is cancelled. */
const GRACE_MS = 80;

/** A promise-based proxy for one worker, which starts on the first call and after a crash. */
export class Remote<Served extends CallsOf<Served> = Calls> {
  #worker: WorkerHandle | undefined;
  #pending = new Map<number, Pending>();
  #cancelled = new Set<number>();
  #nextId = 0;
  /** The last world's file that the worker was given. */
  #file: Uint8Array | undefined;

  constructor(
    private readonly module: WebAssembly.Module,

    private readonly spawn: () => WorkerHandle,
    /** Whether a new worker can take over its calls, when one fails or ignores a cancel. */
    private readonly isReplaceable: boolean,
    private readonly worlds?: WorldFiles,
  ) {}

  async call<Name extends keyof Served & string>(
    name: Name,
    args: Parameters<Served[Name]>,
    { signal, report }: Control = {},
  ): Promise<ReturnType<Served[Name]>> {
    signal?.throwIfAborted();
    const id = this.#nextId++;
    const cancel = (): void => this.#cancel(id, signal?.reason);
    signal?.addEventListener("abort", cancel);
    try {
      return (await new Promise((resolve, reject) => {
        const request: Request = { kind: "call", id, name, args };
        this.#pending.set(id, { request, resolve, reject, report });
        this.#post(request);
      })) as ReturnType<Served[Name]>;
    } finally {
      signal?.removeEventListener("abort", cancel);
      this.#pending.delete(id);
      this.#worker?.setBusy?.(this.#pending.size > 0);
    }
  }

  /** Ends the worker, and fails its pending calls with `error`. */
  stop(error: Error): void {
    for (const id of this.#pending.keys()) this.#take(id)?.reject(error);
    this.#replace();
  }

  #cancel(id: number, reason: unknown): void {
    const pending = this.#take(id);
    if (!pending) return;
    pending.reject(reason);
    this.#post({ kind: "cancel", id });
    if (!this.isReplaceable) return;
    this.#cancelled.add(id);
    setTimeout(() => this.#cancelled.has(id) && this.#replace(), GRACE_MS);
  }

  #replace(): void {
    this.#worker?.terminate();
    this.#worker = this.#file = undefined;
    this.#cancelled.clear();
    for (const { request } of this.#pending.values()) this.#post(request);
  }

  #post(request: Request): void {
    this.#worker ??= this.#start();
    this.#worker.setBusy?.(true);
    const file = request.kind === "call" ? this.worlds?.of(request.args[0]) : undefined;
    if (file && file !== this.#file) {
      this.#worker.post({ kind: "world", file } satisfies Request);
      this.#file = file;
    }
    this.#worker.post(request);
  }

  #start(): WorkerHandle {
    const worker = this.spawn();
    worker.listen(
      (message) => worker === this.#worker && this.#receive(message as Reply),
      (error) => worker === this.#worker && this.stop(error),
    );
    worker.post({ kind: "start", module: this.module } satisfies Request);
    return worker;
  }

  #receive(reply: Reply): void {
    if (reply.kind === "progress") return this.#pending.get(reply.id)?.report?.(reply.share);
    this.#cancelled.delete(reply.id);
    const pending = this.#take(reply.id);
    if (reply.kind === "result") return pending?.resolve(reply.value);
    pending?.reject(new Error(reply.message));
    // After a panic, a module's memory cannot be trusted.
    if (pending && this.isReplaceable) this.#replace();
  }

  #take(id: number): Pending | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    return pending;
  }
}
