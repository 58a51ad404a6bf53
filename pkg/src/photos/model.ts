// A pretrained model, which embeds photos and texts in workers.
import { messageOf } from "../protocol.js";
import { childController } from "../signals.js";
import { Lane, expectedBytes, laneCount } from "./engine.js";
import { Dispatcher, type EngineOptions } from "./gpu.js";
import { HubSource, type Source } from "./source.js";
import { Store } from "./store.js";
import type {
  EmbeddedPhoto,
  EmbeddedText,
  JobOptions,
  ModelStatus,
  SkippedFile,
  Tower,
} from "./types.js";
import { type Description, Weights } from "./weights.js";
import type { Workers } from "./worker.js";

export type TextOptions = JobOptions & EngineOptions;

export interface PhotoOptions extends JobOptions, EngineOptions {
  /** Is given each photo, or the reason that a file was skipped, as soon as it is known. */
  onPhoto?: ((result: EmbeddedPhoto | SkippedFile) => void) | undefined;
}

/** Only `lookUp` and `download` make requests to the hub. */
export class PretrainedModel {
  /** Whether its files come from the hub, and not from a folder. */
  readonly isFromHub: boolean;
  readonly #store: Store;
  readonly #weights: Weights;
  readonly #texts = new Map<string, EmbeddedText>();
  readonly #queues: Record<Tower, Promise<unknown>> = {
    vision: Promise.resolve(),
    text: Promise.resolve(),
  };
  #textLane: Lane | undefined;
  #open = new AbortController();

  /** @internal */
  constructor(
    private readonly workers: Workers,
    source: Source,
    /** Its name on the hub, or the name of its folder. */
    readonly name: string,
    /** What it is stored under. `Photos.model` takes this to open it again. */
    readonly id: string,
  ) {
    this.isFromHub = source instanceof HubSource;
    this.#store = new Store(id);
    this.#weights = new Weights(workers, source, this.#store);
  }

  /** What has been downloaded and what is missing, or undefined if the model has not been looked up. */
  async status(): Promise<ModelStatus | undefined> {
    const description = await this.#weights.known();
    return description && this.#weights.status(description);
  }

  /** Fetches the model's settings and tokenizer, and refuses a model that is not supported. */
  lookUp(signal?: AbortSignal): Promise<ModelStatus> {
    return this.#job("text", signal, "cannot be used", async (signal) =>
      this.#weights.status(await this.#weights.lookUp(signal)),
    );
  }

  /** Fetches a tower, and stores it rounded. After a cancel or a failure, another call resumes. */
  download(tower: Tower, { signal, onProgress }: JobOptions = {}): Promise<void> {
    return this.#job(tower, signal, "was not downloaded", (signal) =>
      this.#weights.download(tower, { signal, onProgress }),
    );
  }

  /** Tries again to store the weights that the browser had no room for. */
  store(): Promise<void> {
    return this.#store.retry();
  }

  /** Embeds texts. A text that this model has embedded already costs nothing. */
  embedTexts(
    texts: string[],
    { signal, onProgress, ...choice }: TextOptions = {},
  ): Promise<EmbeddedText[]> {
    return this.#job("text", signal, "could not embed the texts", async (signal) => {
      const fresh = [...new Set(texts)].filter((text) => !this.#texts.has(text));
      let dispatcher: Dispatcher | undefined;
      for (const [at, text] of fresh.entries()) {
        signal.throwIfAborted();
        onProgress?.(at / fresh.length);
        dispatcher ??= await this.#dispatcher("text", fresh.length, 1, choice, signal);
        this.#texts.set(text, await this.#embedText(text, dispatcher));
      }
      return texts.map((text) => this.#texts.get(text) as EmbeddedText);
    });
  }

  /** Embeds photos in several workers. Embeddings are stored by the file's content, for later visits. */
  embedPhotos(
    files: File[],
    { signal, onProgress, onPhoto, ...choice }: PhotoOptions = {},
  ): Promise<(EmbeddedPhoto | SkippedFile)[]> {
    return this.#job("vision", signal, "could not embed the photos", async (signal) => {
      const description = await this.#described();
      const results: (EmbeddedPhoto | SkippedFile)[] = [];
      const waiting = files.entries();
      const count = Math.min(files.length, laneCount(description, this.workers.platform.workers));
      const dispatcher = await this.#dispatcher("vision", files.length, count, choice, signal);
      let done = 0;
      const work = async (): Promise<void> => {
        const lane = new Lane(await this.workers.start(), this.#weights, description, "vision");
        signal.addEventListener("abort", () => lane.reset());
        try {
          for (const [at, file] of waiting) {
            signal.throwIfAborted();
            const result = await this.#embedPhoto(file, lane, dispatcher, description);
            signal.throwIfAborted();
            results[at] = result;
            onPhoto?.(result);
            onProgress?.(++done / files.length);
          }
        } finally {
          lane.reset();
        }
      };
      await Promise.all(Array.from({ length: count }, work));
      return results;
    });
  }

  /** Removes its weights and its photos' embeddings from the browser. */
  async remove(): Promise<void> {
    this.close();
    await Promise.all(Object.values(this.#queues));
    await this.#weights.remove();
  }

  /** Ends its workers. Work in progress fails, and the next call starts afresh. */
  close(): void {
    this.#open.abort();
    this.#open = new AbortController();
    this.#textLane?.reset();
    this.#textLane = undefined;
  }

  async #dispatcher(
    tower: Tower,
    inputs: number,
    lanes: number,
    choice: EngineOptions,
    signal: AbortSignal,
  ): Promise<Dispatcher> {
    const model = {
      workers: this.workers,
      weights: this.#weights,
      description: await this.#described(),
    };
    return new Dispatcher({ ...choice, ...model, tower, inputs, lanes, signal });
  }

  async #embedText(text: string, dispatcher: Dispatcher): Promise<EmbeddedText> {
    try {
      if (!this.#textLane) {
        const description = await this.#described();
        this.#textLane = new Lane(await this.workers.start(), this.#weights, description, "text");
        await this.#textLane.worker.call("setTokenizer", [description.files]);
      }
      const lane = this.#textLane;
      const { ids, isCut } = await lane.worker.call("tokenize", [text]);
      return { embedding: await dispatcher.embed(lane, ids), isCut };
    } catch (error) {
      this.#textLane?.reset();
      this.#textLane = undefined;
      throw error;
    }
  }

  async #embedPhoto(
    file: File,
    lane: Lane,
    dispatcher: Dispatcher,
    description: Description,
  ): Promise<EmbeddedPhoto | SkippedFile> {
    let prepared;
    try {
      prepared = await lane.worker.call("prepare", [file, description.files.preprocessor]);
    } catch (error) {
      if (error instanceof DOMException) throw error;
      lane.reset();
      return { file, problem: "It is damaged, or too large for the browser’s memory." };
    }
    if ("problem" in prepared) return { file, problem: prepared.problem };
    const { id, pixels, thumbnail, memory } = prepared;
    const key = `photo/${(await lane.worker.call("revisions", [])).pixels}/${id}`;
    const stored = await this.#store.get(key);
    const isWhole = stored?.byteLength === 4 * description.width;
    const embedding = isWhole ? new Float32Array(stored) : await dispatcher.embed(lane, pixels);
    if (!isWhole) await this.#store.offer(key, embedding);
    // A worker's memory never shrinks, so one that has decoded a huge photo is replaced.
    if (memory > 1.5 * expectedBytes(description, "vision")) lane.reset();
    return { file, id, embedding, thumbnail: new Blob([thumbnail], { type: "image/jpeg" }) };
  }

  async #described(): Promise<Description> {
    const description = await this.#weights.known();
    if (!description) throw new Error("it has not been downloaded");
    return description;
  }

  /** Runs a job after the tower's earlier ones, and names the model in its error. */
  #job<T>(
    tower: Tower,
    signal: AbortSignal | undefined,
    failure: string,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const job = childController(this.#open.signal, signal);
    const result = this.#queues[tower].then(async () => {
      try {
        job.signal.throwIfAborted();
        return await work(job.signal);
      } catch (cause) {
        job.signal.throwIfAborted();
        const reason = messageOf(cause).replace(/\.$/, "");
        throw new Error(`The model ${this.name} ${failure}: ${reason}.`, { cause });
      } finally {
        job.abort();
      }
    });
    this.#queues[tower] = result.catch(() => {});
    return result;
  }
}
