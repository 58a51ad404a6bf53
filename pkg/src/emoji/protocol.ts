import type * as T from "../generated/types.js";

/** A finished run: its link, and the weights that either engine ended it with. */
export interface Trained {
  link: string;
  weights: Float32Array;
}

/** What the emoji's worker can be asked. A call brings all that it needs, so a new worker will do. */
export interface EmojiCalls {
  sheet(): Uint8Array<ArrayBuffer>;
  summary(link: string): T.EmojiSummary;
  features(link: string): Float32Array;
  pretrain(link: string): Float32Array;
  sort(link: string, trained: Trained): T.EmojiSorting;
  figure(link: string, trained: Trained): T.EmojiRow[];
  supervised(link: string): T.EmojiRow;
  sample(link: string, trained: Trained): T.EmojiSample;
}
