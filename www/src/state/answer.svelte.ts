import { messageOf } from "../words.js";
import { watch } from "./watch.svelte.js";

/** An answer that is this late after its question changed is no longer waited for. */
const PATIENCE_MS = 60;

/** Longer than the gap between two moves of a drag. */
const REST_MS = 200;

/** Waits for a drag to come to rest, so that slow work leaves the cores to what follows it. */
export async function atRest(late: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, REST_MS));
  late.throwIfAborted();
}

/**
 * A worker's answer to a question that keeps changing. One request is out at a time, so a drag
 * builds no queue, and the last answer stays until the next arrives.
 */
export class Answer<T> {
  value = $state.raw<T>();
  error = $state<string>();
  /** Whether `value` answers an earlier question. */
  isStale = $state(true);
  #request: AbortController | undefined;
  /** Its screen has been left, so nothing more is asked. */
  #isOver = false;

  /** `ask` may stop when its signal says that it is late, by throwing an `AbortError`. */
  constructor(key: () => string, ask: (late: AbortSignal) => Promise<T>) {
    watch(key, () => {
      const request = this.#request;
      if (request) setTimeout(() => request.abort(), PATIENCE_MS);
      else void this.#catchUp(key, ask);
    });
    $effect(() => () => {
      this.#isOver = true;
      this.#request?.abort();
    });
  }

  async #catchUp(key: () => string, ask: (late: AbortSignal) => Promise<T>): Promise<void> {
    this.isStale = true;
    for (let answered; !this.#isOver && answered !== key();) {
      this.#request = new AbortController();
      answered = key();
      try {
        [this.value, this.error] = [await ask(this.#request.signal), undefined];
      } catch (error) {
        if (error instanceof DOMException && error.name === "AbortError") answered = undefined;
        else [this.value, this.error] = [undefined, messageOf(error)];
      }
    }
    [this.#request, this.isStale] = [undefined, false];
  }
}
