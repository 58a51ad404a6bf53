// A model's files: looking them up, downloading a tower piece by piece, and reading it back.
import type { Headers } from "../worker/photos.js";
import type { Source } from "./source.js";
import type { Store } from "./store.js";
import type { JobOptions, ModelFiles, ModelStatus, Piece, Tower, TowerStatus } from "./types.js";
import type { PhotoWorker, Workers } from "./worker.js";

/** All that is known of a model besides its weights. It is stored as JSON. */
export interface Description {
  files: ModelFiles;
  width: number;
  pieces: Record<Tower, Piece[]>;
  /** The files of weights. */
  shards: string[];
  /** The hub's version of the files, so that a resumed download does not mix two versions. */
  revision: string | undefined;
  /** The version of the format of rounded weights. */
  rounding: number;
}

const DESCRIPTION = "description";
const WEIGHTS_FILE = "model.safetensors";
const INDEX_FILE = "model.safetensors.index.json";

export class Weights {
  #description: Description | undefined;

  constructor(
    private readonly workers: Workers,
    private readonly source: Source,
    private readonly store: Store,
  ) {}

  /** The description, if the model has been looked up in this visit or an earlier one. */
  async known(): Promise<Description | undefined> {
    if (this.#description) return this.#description;
    const stored = await this.store.get(DESCRIPTION);
    if (!stored) return undefined;
    const description = JSON.parse(new TextDecoder().decode(stored)) as Description;
    const { weights } = await this.workers.once((worker) => worker.call("revisions", []));
    if (description.rounding !== weights) return void (await this.store.clear());
    this.source.revision = description.revision;
    return (this.#description = description);
  }

  /** Fetches the small files, and throws if the model is not supported. It fetches no weights. */
  async lookUp(signal: AbortSignal | undefined): Promise<Description> {
    return (await this.known()) ?? this.workers.once((worker) => this.#describe(worker, signal));
  }

  async status({ width, pieces }: Description): Promise<ModelStatus> {
    const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);
    const ofTower = async (tower: Tower): Promise<TowerStatus> => {
      const sizes = pieces[tower].map(({ start, end }) => end - start);
      const stored = await Promise.all(sizes.map((_, at) => this.store.has(`${tower}/${at}`)));
      return {
        bytes: sum(sizes),
        missing: sum(sizes.filter((_, at) => !stored[at])),
        rounded: sum(pieces[tower].map(({ rounded }) => rounded)),
      };
    };
    const [vision, text] = await Promise.all([ofTower("vision"), ofTower("text")]);
    return { width, vision, text, isStored: this.store.isStored };
  }

  /** Fetches, rounds and stores the pieces of a tower that are not stored yet. */
  async download(tower: Tower, { signal, onProgress }: JobOptions): Promise<void> {
    const description = await this.lookUp(signal);
    const { bytes, missing } = (await this.status(description))[tower];
    if (missing === 0) return;
    let done = bytes - missing;
    await this.workers.once(async (worker) => {
      const headers = await this.#headers(worker, description.shards, signal);
      for (const [at, piece] of description.pieces[tower].entries()) {
        signal?.throwIfAborted();
        if (await this.store.has(`${tower}/${at}`)) continue;
        const report = (count: number): void => onProgress?.((done + count) / bytes);
        const original = await this.source.range(piece, signal, report);
        if (!original) throw new Error(`it has no ${piece.file}`);
        const { config } = description.files;
        const rounded = await worker.call("round", [config, headers, tower, at, original]);
        await this.store.put(`${tower}/${at}`, rounded);
        done += original.length;
        report(0);
      }
    });
  }

  /** The rounded pieces of a tower, one at a time. */
  async *rounded({ pieces }: Description, tower: Tower): AsyncGenerator<Uint8Array> {
    for (const at of pieces[tower].keys()) {
      const piece = await this.store.get(`${tower}/${at}`);
      if (!piece) throw new Error(`its ${tower} tower has not been downloaded`);
      yield new Uint8Array(piece);
    }
  }

  /** Loads a tower into a worker. A damaged piece is deleted, so that it is downloaded again. */
  async load(description: Description, tower: Tower, worker: PhotoWorker): Promise<void> {
    await worker.call("beginTower", [description.files.config]);
    let at = 0;
    for await (const piece of this.rounded(description, tower)) {
      await worker.call("addPiece", [piece]).catch(async (error: Error) => {
        if (error.message.includes("damaged")) await this.store.delete(`${tower}/${at}`);
        throw error;
      });
      at++;
    }
    await worker.call("finishTower", [tower]);
  }

  async remove(): Promise<void> {
    this.#description = this.source.revision = undefined;
    await this.store.clear();
  }

  async #describe(worker: PhotoWorker, signal: AbortSignal | undefined): Promise<Description> {
    const text = async (file: string): Promise<string | undefined> =>
      (await this.source.whole(file, signal))?.text();
    const bytes = async (file: string): Promise<number[] | undefined> => {
      const found = await this.source.whole(file, signal);
      return found && [...new Uint8Array(await found.arrayBuffer())];
    };
    const lacks = (file: string): never => {
      throw new Error(`it has no ${file}`);
    };
    const config = (await text("config.json")) ?? lacks("config.json");
    await worker.call("check", [{ config }]);
    const files: ModelFiles = {
      config,
      preprocessor:
        (await text("preprocessor_config.json")) ??
        (await text("processor_config.json")) ??
        lacks("preprocessor_config.json"),
      tokenizer:
        (await text("tokenizer.json")) ?? (await bytes("spiece.model")) ?? lacks("tokenizer.json"),
      tokenizerConfig: (await text("tokenizer_config.json")) ?? "{}",
    };
    const width = await worker.call("check", [files]);

    const isOneFile = await this.source.range({ file: WEIGHTS_FILE, start: 0, end: 8 }, signal);
    const shards = isOneFile
      ? [WEIGHTS_FILE]
      : await worker.call("shardNames", [(await text(INDEX_FILE)) ?? lacks(WEIGHTS_FILE)]);
    const headers = await this.#headers(worker, shards, signal);
    const pieces = {
      vision: await worker.call("pieces", [config, headers, "vision"]),
      text: await worker.call("pieces", [config, headers, "text"]),
    };
    const { weights: rounding } = await worker.call("revisions", []);
    const description = { files, width, pieces, shards, revision: this.source.revision, rounding };
    await this.store.put(DESCRIPTION, JSON.stringify(description));
    return (this.#description = description);
  }

  async #headers(worker: PhotoWorker, shards: string[], signal?: AbortSignal): Promise<Headers> {
    const headers: Headers = [];
    for (const file of shards) {
      const first = async (end: number): Promise<Uint8Array> => {
        const bytes = await this.source.range({ file, start: 0, end }, signal);
        if (!bytes) throw new Error(`it has no ${file}`);
        return bytes;
      };
      headers.push([file, await first(await worker.call("headerLength", [await first(8)]))]);
    }
    return headers;
  }
}
