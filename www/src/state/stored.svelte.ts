import { recall, recallAs, remember } from "./storage.js";

/**
 * A value in local storage that all tabs share. Each change starts from what is stored at that
 * moment, so no tab overwrites another's work.
 */
export class StoredValue<T> {
  /** False while the browser refuses to store the value, which then lasts only for this visit. */
  isStored = $state(true);
  #value: T;
  /** The stored text that this tab last read or wrote. */
  #text: string | undefined;
  readonly #name: string;
  readonly #read: () => T;

  /** `parse` may throw, and the value is then `empty`. */
  constructor(name: string, parse: (text: string) => T, empty: T) {
    [this.#name, this.#text] = [name, recall(name)];
    this.#read = () => recallAs(name, parse) ?? empty;
    this.#value = $state.raw(this.#read());
    // A page that returns from the browser's back-forward cache has missed its storage events.
    for (const event of ["storage", "pageshow"]) addEventListener(event, () => this.#refresh());
  }

  get value(): T {
    return this.#value;
  }

  update(change: (value: T) => T): void {
    this.#refresh();
    this.#value = change(this.#value);
    const text = JSON.stringify(this.#value);
    this.isStored = remember(this.#name, text);
    if (this.isStored) this.#text = text;
  }

  /** Takes up another tab's change. Work that only this tab holds, or that storage lost, is kept. */
  #refresh(): void {
    const text = recall(this.#name);
    if (!this.isStored || text === undefined || text === this.#text) return;
    [this.#value, this.#text] = [this.#read(), text];
  }
}
