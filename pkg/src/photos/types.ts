// What `zeroshot-lab/photos` takes and gives.

/** The half of a model that embeds photos, or the half that embeds texts. */
export type Tower = "vision" | "text";

/** The texts of a model's small files. */
export interface ModelFiles {
  config: string;
  preprocessor: string;
  /** The text of `tokenizer.json`, or else the bytes of `spiece.model`. */
  tokenizer: string | number[];
  tokenizerConfig: string;
}

/** A range of a file of weights, which is fetched, rounded and stored as one. */
export interface Piece {
  file: string;
  start: number;
  end: number;
  /** Its size after rounding. */
  rounded: number;
}

/** The size of a tower, in bytes. */
export interface TowerStatus {
  /** Its whole download. */
  bytes: number;
  /** What is still to be downloaded. The tower is ready when this is 0. */
  missing: number;
  /** What its rounded weights take, once all of them are there. */
  rounded: number;
}

export interface ModelStatus extends Record<Tower, TowerStatus> {
  /** The number of dimensions of an embedding. */
  width: number;
  /** False if the browser has refused to store some weights. They then last until the page closes. */
  isStored: boolean;
}

export interface JobOptions {
  /** Cancels the job. Its promise is then rejected with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Is told the share of the job that is done. */
  onProgress?: ((share: number) => void) | undefined;
}

export interface EmbeddedText {
  embedding: Float32Array;
  /** Whether the text was too long for the model, which saw only its start. */
  isCut: boolean;
}

export interface EmbeddedPhoto {
  file: File;
  /** The SHA-256 of the file. */
  id: string;
  embedding: Float32Array;
  /** An upright JPEG, at most 320 pixels long. */
  thumbnail: Blob;
}

export interface SkippedFile {
  file: File;
  /** Why it cannot be used, as a sentence. */
  problem: string;
}

export interface FolderLabels {
  classes: string[];
  /** Each photo's class as a position in `classes`, or `null`. */
  labels: (number | null)[];
  /** The folders that hold photos and match no class. */
  unmatched: string[];
}
