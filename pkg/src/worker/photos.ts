// The whole script of a worker for a pretrained model. It reads photos, rounds weights or holds a tower.
import * as bindings from "../generated/photos.js";
import type { FolderLabels, ModelFiles, Piece, Tower } from "../photos/types.js";
import { messageOf } from "../protocol.js";
import { type GpuTowerCalls, gpuTowerCalls } from "./gpu-tower.js";
import { serve } from "./serve.js";
import type { Answers } from "./slices.js";

/** The start of each file of weights, by the file's name. */
export type Headers = [string, Uint8Array][];

export interface Prepared {
  id: string;
  pixels: Float32Array;
  thumbnail: Uint8Array<ArrayBuffer>;
  /** The size of the worker's memory, which never shrinks. */
  memory: number;
}

export interface PhotoCalls extends GpuTowerCalls {
  revisions(): { weights: number; pixels: number };
  areIgnored(paths: string[]): boolean[];
  labelsFromFolders(paths: string[], classes: string[]): FolderLabels;
  /** Throws unless the model is supported, and gives the width of its embeddings. */
  check(files: Partial<ModelFiles> & Pick<ModelFiles, "config">): number;
  headerLength(firstBytes: Uint8Array): number;
  shardNames(index: string): string[];
  pieces(config: string, headers: Headers, tower: Tower): Piece[];
  round(
    config: string,
    headers: Headers,
    tower: Tower,
    piece: number,
    bytes: Uint8Array,
  ): Uint8Array<ArrayBuffer>;
  /** A file that cannot be used is a result. The call throws only if the module has crashed. */
  prepare(file: Blob, preprocessor: string): Prepared | { problem: string };
  setTokenizer(files: ModelFiles): undefined;
  tokenize(text: string): { ids: Uint32Array; isCut: boolean };
  beginTower(config: string): undefined;
  addPiece(rounded: Uint8Array): undefined;
  finishTower(tower: Tower): undefined;
  embed(input: Float32Array | Uint32Array): Float32Array<ArrayBuffer>;
}

const THUMBNAIL_SIDE = 320;

let memory: WebAssembly.Memory;
let tokenizer: bindings.Model;
let network: bindings.Model;

/** Uses an object of the module, and then frees it. */
function using<Held extends { free(): void }, T>(held: Held, work: (held: Held) => T): T {
  try {
    return work(held);
  } finally {
    held.free();
  }
}

function withHeaders<T>(config: string, headers: Headers, work: (model: bindings.Model) => T): T {
  return using(new bindings.Model(config), (model) => {
    for (const [file, header] of headers) model.addHeader(file, header);
    return work(model);
  });
}

function readTokenizer(model: bindings.Model, file: ModelFiles["tokenizer"], config: string): void {
  if (typeof file === "string") model.setTokenizer(file, config);
  else model.setSentencePiece(Uint8Array.from(file), config);
}

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

const calls: Answers<keyof PhotoCalls, PhotoCalls> = {
  ...gpuTowerCalls,
  revisions() {
    const [weights = 0, pixels = 0] = bindings.revisions();
    return { weights, pixels };
  },
  areIgnored: (_, paths) => paths.map((path) => bindings.isIgnored(path)),
  labelsFromFolders: (_, paths, classes) => JSON.parse(bindings.labelsFromFolders(paths, classes)),
  check: (_, { config, preprocessor, tokenizer, tokenizerConfig = "{}" }) =>
    using(new bindings.Model(config), (model) => {
      if (preprocessor !== undefined) model.checkPreprocessor(preprocessor);
      if (tokenizer !== undefined) readTokenizer(model, tokenizer, tokenizerConfig);
      return model.width();
    }),
  headerLength: (_, firstBytes) => bindings.headerLength(firstBytes),
  shardNames: (_, index) => bindings.shardNames(index),
  pieces: (_, config, headers, tower) =>
    withHeaders(config, headers, (model) => JSON.parse(model.pieces(tower))),
  round: (_, config, headers, tower, piece, bytes) =>
    withHeaders(config, headers, (model) => model.round(tower, piece, bytes).slice()),

  async prepare(_, file, preprocessor) {
    try {
      bindings.checkFormat(await bytesOf(file.slice(0, 64)));
      const prepared = bindings.prepare(await bytesOf(file), preprocessor, THUMBNAIL_SIDE);
      return using(prepared, ({ id, pixels, thumbnail }) => {
        return { id, pixels, thumbnail: thumbnail.slice(), memory: memory.buffer.byteLength };
      });
    } catch (error) {
      const problem = messageOf(error);
      if (error instanceof WebAssembly.RuntimeError || problem.startsWith("panicked")) throw error;
      const isUnread = error instanceof DOMException;
      return { problem: isUnread ? "It could not be read. It may have been moved." : problem };
    }
  },

  setTokenizer(_, files) {
    tokenizer = new bindings.Model(files.config);
    readTokenizer(tokenizer, files.tokenizer, files.tokenizerConfig);
    return undefined;
  },
  tokenize: (_, text) => using(tokenizer.tokenize(text), ({ ids, isCut }) => ({ ids, isCut })),
  beginTower: (_, config) => void (network = new bindings.Model(config)),
  addPiece: (_, rounded) => void network.addPiece(rounded),
  finishTower: (_, tower) => void network.finish(tower),
  embed: (_, input) =>
    (input instanceof Float32Array
      ? network.embedPixels(input)
      : network.embedTokens(input)
    ).slice(),
};

serve(calls, (module) => ({ memory } = bindings.initSync({ module })));
