// One worker for users' embeddings, and the files that it has opened.
import type { Outline } from "../generated/report.js";
import { onDemand } from "../modules.js";
import type { Platform } from "../options.js";
import { type Control, messageOf } from "../protocol.js";
import { Remote } from "../remote.js";
import type { EvaluateCalls } from "../worker/evaluation.js";

declare const EVALUATE_SCRIPT: string;
declare const EVALUATE_LARGE_SCRIPT: string;

/** What a file holds, or why it cannot be read. */
export type Contents = { arrays: Outline[] } | { problem: string };

type Loader = () => Promise<WebAssembly.Module>;

const loaders = new WeakMap<Platform, { small: Loader; large: Loader }>();

export class EvaluationWorker {
  /** Identifies the inputs that the worker holds, if it holds any. */
  loaded: unknown;

  #remote: Remote<EvaluateCalls> | undefined;
  #hasLargeReaders: boolean;
  #opened = new WeakMap<File, { id: number; contents: Contents }>();
  /** A file that crashed a reader is not opened again. */
  readonly #crashes = new WeakMap<File, Contents>();
  #nextId = 0;

  constructor(private readonly platform: Platform) {
    this.#hasLargeReaders = platform.hasOnlyLargeReaders ?? false;
  }

  /** Calls the worker, which starts if it has to. An abort or a crash ends it. */
  async call<Name extends keyof EvaluateCalls>(
    name: Name,
    args: Parameters<EvaluateCalls[Name]>,
    control: Control,
  ): Promise<ReturnType<EvaluateCalls[Name]>> {
    const remote = await this.#started();
    control.signal?.throwIfAborted();
    try {
      return await remote.call(name, args, control);
    } catch (error) {
      if (remote === this.#remote) this.close();
      throw error;
    }
  }

  /** Opens those files that are not open yet. Gives each one's number in the worker, and its contents. */
  async open(files: File[], control: Control): Promise<{ id: number; contents: Contents }[]> {
    const results = [];
    for (const file of files) {
      const crash = this.#crashes.get(file);
      const known = crash ? { id: -1, contents: crash } : this.#opened.get(file);
      const result = known ?? (await this.#openOne(file, control));
      // A new worker has taken over, and knows none of the earlier files.
      if (!result) return this.open(files, control);
      results.push(result);
    }
    return results;
  }

  /** Ends the worker, which frees its memory. The next call starts another. */
  close(): void {
    this.#remote?.stop(new DOMException("The evaluation has ended.", "AbortError"));
    this.#remote = this.loaded = undefined;
    this.#opened = new WeakMap();
  }

  async #openOne(
    file: File,
    control: Control,
  ): Promise<{ id: number; contents: Contents } | undefined> {
    await this.#started();
    // A browser's worker reads a file piece by piece. Node's cannot, so it is given the bytes.
    const content = "FileReader" in globalThis ? file : new Uint8Array(await file.arrayBuffer());
    const [id, { name, size }] = [this.#nextId++, file];
    let contents;
    try {
      contents = await this.call("open", [{ id, name, size, content }], control);
    } catch (error) {
      if (error instanceof DOMException || control.signal?.aborted) throw error;
      const problem = `${name}: It is damaged, or too large for the memory (${messageOf(error)}).`;
      this.#crashes.set(file, { problem });
      return undefined;
    }
    if ("needsLargeReaders" in contents) {
      await this.#loaders().large();
      this.#hasLargeReaders = true;
      this.close();
      return undefined;
    }
    this.#opened.set(file, { id, contents });
    return { id, contents };
  }

  async #started(): Promise<Remote<EvaluateCalls>> {
    const { small, large } = this.#loaders();
    const [load, script] = this.#hasLargeReaders
      ? [large, EVALUATE_LARGE_SCRIPT]
      : [small, EVALUATE_SCRIPT];
    const module = await load();
    return (this.#remote ??= new Remote(module, () => this.platform.startWorker(script), false));
  }

  #loaders(): { small: Loader; large: Loader } {
    const found = loaders.get(this.platform) ?? {
      small: onDemand(this.platform, "evaluate.wasm", "The evaluation of embeddings"),
      large: onDemand(
        this.platform,
        "evaluate-large.wasm",
        "The reader of Parquet, Arrow, Excel and JSON Lines",
      ),
    };
    loaders.set(this.platform, found);
    return found;
  }
}
