import type { Finished } from "zeroshot-lab";
import { recallAs, remember } from "./storage.js";

/** A hash of the modules that compute: another release's values are not taken over. */
declare const RELEASE: string;

const [NAME, SWEEPS, PAUSE_MS] = [`cells-${RELEASE}`, 4, 2000];

export interface Cells {
  finished: Finished[];
  /** Whether it was not cancelled, and so goes on by itself after a reload. */
  isWanted: boolean;
}

/** The finished cells of the tab's last few sweeps, which outlast a reload. */
export class Kept {
  /** As they were when the page loaded. Later work is in the lab's own cache. */
  readonly before = new Map<string, Cells>(recallAs(NAME, read, "sessionStorage"));
  #now = new Map(this.before);
  #written = 0;

  constructor() {
    addEventListener("pagehide", () => this.#write());
    document.addEventListener("visibilitychange", () => this.#write());
  }

  set(key: string, cells: Cells): void {
    this.#now.delete(key);
    this.#now = new Map([...this.#now.set(key, cells)].slice(-SWEEPS));
    // A tab that crashes gets no last word.
    if (performance.now() - this.#written > PAUSE_MS) this.#write();
  }

  #write(): void {
    this.#written = performance.now();
    const spelled = (name: string, value: unknown): unknown =>
      name === "value" ? String(value) : value;
    remember(NAME, JSON.stringify([...this.#now], spelled), "sessionStorage");
  }
}

/** Values are stored as text, as JSON has no NaN or infinity. */
function read(text: string): Map<string, Cells> {
  return new Map(JSON.parse(text, (name, value) => (name === "value" ? Number(value) : value)));
}
