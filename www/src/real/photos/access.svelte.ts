import { SvelteMap } from "svelte/reactivity";
import type { EmbeddedText, ModelStatus, PretrainedModel, Tower } from "zeroshot-lab/photos";
import { messageOf } from "../../words.js";

/** A model as the page sees it: what has been downloaded, and which texts have embeddings. */
export class ModelAccess {
  /** It is undefined until the model has been looked up. */
  status = $state.raw<ModelStatus>();
  /** False until the browser's storage has been searched for the model. */
  isChecked = $state(false);
  /** The download that is under way. While the model is looked up, it has no tower. */
  progress = $state.raw<{ tower?: Tower; share: number }>();
  /** Why the last job failed. The model then rests until the user tries again. */
  error = $state<string>();
  readonly texts: SvelteMap<string, EmbeddedText>;
  #work = new AbortController();

  constructor(
    readonly model: PretrainedModel,
    precomputed: [string, EmbeddedText][] = [],
  ) {
    this.texts = new SvelteMap(precomputed);
    void this.refresh();
  }

  isReady(tower: Tower): boolean {
    return !this.error && this.status?.[tower].missing === 0;
  }

  /** Looks the model up, and downloads some towers. Only a click by the user may call this. */
  async download(towers: Tower[]): Promise<void> {
    if (this.progress) return;
    const { signal } = (this.#work = new AbortController());
    [this.progress, this.error] = [{ share: 0 }, undefined];
    try {
      this.status = await this.model.lookUp(signal);
      for (const tower of towers) {
        const onProgress = (share: number): void => void (this.progress = { tower, share });
        await this.model.download(tower, { signal, onProgress });
        await this.refresh();
      }
    } catch (cause) {
      if (!signal.aborted) await this.fail(cause);
    }
    await this.refresh();
    this.progress = undefined;
  }

  cancel(): void {
    this.#work.abort();
  }

  /** Shows a job's failure. The browser may have dropped some weights, so they are counted again. */
  async fail(cause: unknown): Promise<void> {
    if (cause instanceof DOMException && cause.name === "AbortError") return;
    this.error = messageOf(cause);
    await this.refresh();
  }

  async store(): Promise<void> {
    await this.model.store();
    await this.refresh();
  }

  async remove(): Promise<void> {
    this.cancel();
    [this.status, this.error] = [undefined, undefined];
    await this.model.remove();
    await this.refresh();
  }

  async refresh(): Promise<void> {
    try {
      this.status = await this.model.status();
    } catch (cause) {
      this.error = messageOf(cause);
    }
    this.isChecked = true;
  }
}
