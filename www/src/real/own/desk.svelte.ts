import type { Lab } from "zeroshot-lab";
import {
  type Inputs,
  type Kind,
  type Report,
  type Stage,
  evaluate,
  outline,
} from "zeroshot-lab/embeddings";
import { messageOf } from "../../words.js";
import { guess } from "./guess.js";
import { type Part, type Role, inputsOf, partOf, setsOf } from "./parts.js";

/** Each is a row of controls. */
const MAX_PARTS = 1000;
const MAKING_SAMPLE = "Training the emoji model, for its embeddings…";

/** The user's files and their evaluation. It outlives the screen, so that leaving that loses nothing. */
export class Desk {
  parts = $state.raw<Part[]>([]);
  /** The kinds that the user chose, by set. */
  kinds = $state.raw<Record<string, Kind>>({});
  draws = $state(10);
  /** The sample's files, while it is what is open. */
  sample = $state.raw<File[]>();
  /** Why some of the last files were not taken. */
  refusals = $state.raw<string[]>([]);
  /** What is being done before any evaluation. */
  chore = $state<string>();
  progress = $state.raw<{ stage: Stage; share: number }>();
  report = $state.raw<Report>();
  /** The report, once it is whole. */
  json = $state.raw<string>();
  error = $state<string>();

  #asked: unknown[] = [];
  #running: AbortController | undefined;
  #opening = new AbortController();
  readonly #lab: Lab;

  constructor(lab: Lab) {
    this.#lab = lab;
  }

  get inputs(): Inputs | undefined {
    return inputsOf(this.parts, this.kinds);
  }

  /** A file takes the place of one with its name, and any take the sample's. */
  add(files: File[]): Promise<void> {
    if (this.sample || this.chore === MAKING_SAMPLE) this.clear();
    return this.#open("Looking at the files…", async () => files);
  }

  loadSample(): Promise<void> {
    this.clear();
    return this.#open(MAKING_SAMPLE, async (signal) => {
      const { sampleFiles } = await import("../emoji/sample.js");
      const files = await sampleFiles(this.#lab, signal);
      signal.throwIfAborted();
      return (this.sample = files);
    });
  }

  /** Whoever had a role that only one can have loses it. */
  assign({ label }: Part, role: Role, set?: string): void {
    const isTaken = (part: Part): boolean =>
      role !== "prompts" && role !== "unused" && part.role === role && part.set === set;
    this.#arrange(
      this.parts.map((part) => {
        if (part.label === label) return { ...part, role, set, isChosen: true };
        // One change must not set off new guesses about the others.
        const isChosen = part.isChosen || part.role !== "unused";
        return isTaken(part)
          ? { ...part, role: "unused", set: undefined, isChosen }
          : { ...part, isChosen };
      }),
    );
  }

  pickColumn({ label }: Part, column: string): void {
    this.parts = this.parts.map((part) => (part.label === label ? { ...part, column } : part));
  }

  remove(file: File): void {
    this.#arrange(this.parts.filter((part) => part.file !== file));
  }

  clear(): void {
    this.#opening.abort();
    this.#opening = new AbortController();
    [this.parts, this.kinds, this.refusals] = [[], {}, []];
    this.sample = this.chore = undefined;
  }

  /** Evaluates the files, unless it has begun on just these before. */
  follow(seed: number): void {
    const asked = [this.parts, this.kinds, this.draws, seed];
    if (asked.some((value, i) => value !== this.#asked[i])) void this.run(seed);
    this.#asked = asked;
  }

  async run(seed: number): Promise<void> {
    this.cancel();
    this.report = this.json = this.error = undefined;
    if (!this.inputs) return;
    const { signal } = (this.#running = new AbortController());
    this.progress = { stage: "read", share: 0 };
    try {
      const inputs = { ...this.inputs, settings: { seed, draws: this.draws } };
      const { json } = await evaluate(this.#lab, inputs, {
        signal,
        onProgress: (stage, share) => signal.aborted || (this.progress = { stage, share }),
        onReport: (report) => (this.report = report),
      });
      this.json = json;
    } catch (cause) {
      if (!signal.aborted) this.error = messageOf(cause);
    }
    if (!signal.aborted) this.progress = undefined;
  }

  /** What has been found stays. */
  cancel(): void {
    this.#running?.abort();
    this.progress = undefined;
  }

  async #open(chore: string, get: (signal: AbortSignal) => Promise<File[]>): Promise<void> {
    const { signal } = this.#opening;
    [this.chore, this.refusals] = [chore, []];
    try {
      const files = await get(signal);
      const contents = await outline(this.#lab, files, signal);
      let parts = this.parts;
      for (const [i, file] of files.entries()) {
        const found = contents[i] ?? { arrays: [] };
        const others = parts.filter((part) => part.file.name !== file.name);
        if ("problem" in found) this.#refuse(found.problem);
        else if (others.length + found.arrays.length > MAX_PARTS) {
          this.#refuse(
            `${file.name}: The page takes up to ${MAX_PARTS} arrays. Stack them into a few.`,
          );
        } else parts = [...others, ...found.arrays.map((array) => partOf(file, array))];
      }
      if (parts !== this.parts) this.#arrange(parts);
    } catch (cause) {
      if (!signal.aborted) this.#refuse(messageOf(cause));
    }
    if (!signal.aborted) this.chore = undefined;
  }

  #refuse(reason: string): void {
    this.refusals = [...this.refusals, reason];
  }

  /** A list whose set has lost its prompts is open to a new guess. */
  #arrange(parts: Part[]): void {
    const sets = setsOf(parts);
    this.parts = guess(
      parts.map((part) =>
        part.set && !sets.includes(part.set) ? { ...part, isChosen: false } : part,
      ),
    );
  }
}

let desk: Desk | undefined;

export function deskOf(lab: Lab): Desk {
  return (desk ??= new Desk(lab));
}
