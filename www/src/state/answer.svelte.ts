import { messageOf } from "../words.js";
import { watch } from "./watch.svelte.js";

/**
 * A worker's answer to a question that keeps changing. One request is out at a time, so a drag
 * builds no queue, and the last answer stays until the next arrives.
 */
export class Answer<T> {
  value = $state.raw<T>();
  error = $state<string>();
  /** Whether `value` answers an earlier question. */
  isStale = $state(true);
  #isAsking = false;

  constructor(key: () => string, ask: () => Promise<T>) {
    watch(key, () => void this.#catchUp(key, ask));
  }

  async #catchUp(key: () => string, ask: () => Promise<T>): Promise<void> {
    this.isStale = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    for (let asked; asked !== key();) {
      asked = key();
      try {
        [this.value, this.error] = [await ask(), undefined];
      } catch (error) {
        [this.value, this.error] = [undefined, messageOf(error)];
      }
    }
    this.#isAsking = this.isStale = false;
  }
}
