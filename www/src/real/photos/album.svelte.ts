import type { EmbeddedPhoto, PretrainedModel, SkippedFile } from "zeroshot-lab/photos";
import { renamed } from "../own/dropped.js";

export interface Photo {
  path: string;
  /** What its label is stored under. */
  id: string;
  /** The address of its thumbnail. */
  url: string;
  embedding: Float32Array;
}

/** Each batch of new photos is sorted and drawn, so they are shown only this often. */
const BATCH_MS = 400;

/** The user's files, and the embeddings of those that are done. */
export class Album {
  /** Every file, in the order of their paths. */
  files = $state.raw<File[]>([]);
  /** The estimated seconds until all are embedded, while that is under way. */
  secondsLeft = $state<number>();
  isPaused = $state(false);
  #results = $state.raw<Record<string, Photo | SkippedFile>>(Object.create(null));

  readonly #done = $derived(this.files.flatMap(({ name }) => this.#results[name] ?? []));
  readonly photos = $derived(this.#done.filter((result) => "embedding" in result));
  readonly skipped = $derived(this.#done.filter((result) => "problem" in result));
  readonly waiting = $derived(this.files.filter(({ name }) => !this.#results[name]));
  readonly isComplete = $derived(this.waiting.length === 0);

  /** Adds files. One that is here already is passed over, and another with its path gets a number. */
  add(files: File[]): void {
    const all: Record<string, File> = Object.create(null);
    for (const file of [...this.files, ...files]) {
      const isSame = ({ size, lastModified }: File): boolean =>
        size === file.size && lastModified === file.lastModified;
      let name = file.name;
      for (let copy = 2; all[name] && !isSame(all[name] as File); copy++) {
        name = file.name.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
      }
      all[name] ??= name === file.name ? file : renamed(file, name);
    }
    this.files = Object.values(all).sort((a, b) => (a.name < b.name ? -1 : 1));
    this.isPaused = false;
  }

  /** Embeds the files that are waiting, and shows them as they arrive. */
  async embed(model: PretrainedModel, signal: AbortSignal): Promise<void> {
    const [files, arrived] = [spread(this.waiting), [] as (EmbeddedPhoto | SkippedFile)[]];
    const times: number[] = [];
    const show = (): void => {
      if (arrived.length === 0 || signal.aborted) return;
      const results = Object.assign(Object.create(null), this.#results);
      for (const result of arrived.splice(0)) results[result.file.name] = photoOf(result);
      this.#results = results;
      const recent = times.slice(-40);
      const each = ((recent.at(-1) ?? 0) - (recent[0] ?? 0)) / (recent.length - 1) / 1000;
      this.secondsLeft = recent.length > 4 ? each * (files.length - times.length) : undefined;
    };
    const timer = setInterval(show, BATCH_MS);
    const onPhoto = (result: EmbeddedPhoto | SkippedFile): void => {
      arrived.push(result);
      times.push(performance.now());
    };
    try {
      await model.embedPhotos(files, { signal, onPhoto });
    } finally {
      clearInterval(timer);
      show();
      this.secondsLeft = undefined;
    }
  }

  /** Forgets the embeddings but keeps the files, as another model needs. */
  forget(): void {
    for (const { url } of this.photos) URL.revokeObjectURL(url);
    this.#results = Object.create(null);
  }

  clear(): void {
    this.forget();
    this.files = [];
  }
}

function photoOf(result: EmbeddedPhoto | SkippedFile): Photo | SkippedFile {
  if ("problem" in result) return result;
  const { file, id, embedding, thumbnail } = result;
  return { path: file.name, id, embedding, url: URL.createObjectURL(thumbnail) };
}

/** Takes one file of each folder in turn, so that every class fills from the start. */
function spread(files: File[]): File[] {
  const counts: Record<string, number> = Object.create(null);
  const ranked = files.map((file) => {
    const folder = file.name.replace(/[^/]*$/, "");
    return { file, rank: (counts[folder] = (counts[folder] ?? 0) + 1) };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ file }) => file);
}
