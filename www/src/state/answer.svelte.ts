import { messageOf } from "../words.js";
import type { Address } from "./address.svelte.js";
import { watch } from "./watch.svelte.js";

/** A request is aborted if it is still running this long after its key has changed. */
const PATIENCE_MS = 60;

/** A drag has come to rest after this long, which is more than the gap between two of its moves. */
const REST_MS = 200;

/** Waits for a drag to come to rest, so that slow work does not compete with the panels that follow it. */
export async function atRest(late: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, REST_MS));
  late.throwIfAborted();
}

/** Calls `work` once a drag has come to rest, unless `stale` is aborted first. */
export function whenAtRest(stale: AbortSignal, work: () => void): void {
  atRest(stale).then(work, () => undefined);
}

/**
 * A value that a worker computes again whenever a key changes. One request is out at a time, so a
 * drag builds no queue, and the last value stays until the next arrives.
 */
export class Answer<T> {
  value = $state.raw<T>();
  error = $state<string>();
  /** Whether `value` was computed for an earlier key. */
  isStale = $state(true);
  #request: AbortController | undefined;
  /** Whether the component that owns this value is gone, so that nothing more is requested. */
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

/**
 * An answer that is too slow to follow a drag. While a slider moves, the value is a quick
 * approximation, which counts as stale. The full value is asked for once the drag comes to rest.
 *
 * `approximate` gives the request for the approximation, or nothing if the full value is quick.
 */
export function approximatedInDrags<T>(
  address: Address,
  key: () => string,
  ask: (late: AbortSignal) => Promise<T>,
  approximate: () => (() => Promise<T>) | undefined,
): Answer<T> {
  let isDragged = false;
  watch(key, () => (isDragged = address.isSliding && approximate() !== undefined));
  const full = new Answer(key, async (late) => {
    if (isDragged) await atRest(late);
    return ask(late);
  });
  // An approximation that fails is dropped, and the full request then reports the error.
  new Answer(key, async () => {
    const value = isDragged ? await approximate()?.() : undefined;
    if (value !== undefined && full.isStale) [full.value, full.error] = [value, undefined];
  });
  return full;
}
