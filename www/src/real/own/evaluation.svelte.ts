import { SvelteSet } from "svelte/reactivity";
import type { Lab } from "zeroshot-lab";
import {
  type AssignedPart,
  type Dataset,
  type Inputs,
  type Kind,
  type Placement,
  type Question,
} from "zeroshot-lab/embeddings";
import { messageOf } from "../../words.js";
import { Analysis } from "./analysis.svelte.js";
import { renamed } from "./dropped.js";
import { inputsOf, setsOf } from "./parts.js";

/** Each part is a row of controls. */
const MAX_PARTS = 1000;

export interface SetOptions {
  name?: string | undefined;
  kind?: Kind | undefined;
}

export interface Answered {
  question: Question;
  answer: string;
  /** An answer about roles names its files, so it can outlive a change. One about contents cannot. */
  isAboutRoles: boolean;
}

/** The user's files and their evaluation. It outlives the screen, so leaving the screen loses nothing. */
export class OwnEvaluation {
  parts = $state.raw<AssignedPart[]>([]);
  /** The sample's arrays, while the sample is open instead of files. */
  sample = $state.raw<Dataset>();
  /** The names and kinds that the user has given to sets. */
  setOptions = $state.raw<Record<string, SetOptions>>({});
  draws = $state(10);
  /** Why some of the latest files were not loaded. Nothing is evaluated until the user has seen this. */
  problems = $state.raw<string[]>([]);
  answered = $state.raw<Answered[]>([]);
  /** What is being done before the evaluation can start. */
  preparing = $state<string>();
  readonly analysis: Analysis;

  #questionOfRoles = $state.raw<Question>();
  #files: File[] = [];
  #chosen: Record<string, Placement> = {};
  #settings = { seed: 0, draws: 10 };
  #work = new AbortController();
  #isMakingSample = false;
  readonly #lab: Lab;

  constructor(lab: Lab) {
    this.#lab = lab;
    this.analysis = new Analysis(lab);
  }

  /** The question that must be answered before there is any result. */
  get question(): Omit<Answered, "answer"> | undefined {
    const question = this.#questionOfRoles ?? this.analysis.question;
    return question && { question, isAboutRoles: question === this.#questionOfRoles };
  }

  /** The identifiers of the sets of prompts. */
  get sets(): string[] {
    return this.sample?.sets.map(({ name }) => name ?? "") ?? setsOf(this.parts);
  }

  /** What there is to evaluate, unless a role is still open. */
  get inputs(): Inputs | Dataset | undefined {
    const withOptions = <Set extends object>(sets: Set[]): Set[] =>
      sets.map((set, at) => ({ ...set, ...this.setOptions[this.sets[at] ?? ""] }));
    if (this.sample) return { ...this.sample, sets: withOptions(this.sample.sets) };
    const inputs = this.question?.isAboutRoles ? undefined : inputsOf(this.parts);
    return inputs && { ...inputs, sets: withOptions(inputs.sets), answers: this.#answers() };
  }

  /** Adds files. They take the place of the sample, but never that of other files. */
  add(getFiles: () => File[] | Promise<File[]>): Promise<void> {
    if (this.sample || this.#isMakingSample) this.clear();
    return this.#assign(async () => {
      const files = await getFiles();
      const names = new SvelteSet(this.#files.map(({ name }) => name));
      // Files whose names are taken go into a folder of their own, which keeps those of one drop together.
      let folder = "";
      for (let drop = 2; files.some(({ name }) => names.has(folder + name)); drop++)
        folder = `drop ${drop}/`;
      for (const file of files) {
        let name = folder + file.name;
        for (let copy = 2; names.has(name); copy++) name = `${folder}copy ${copy}/${file.name}`;
        names.add(name);
        this.#files.push(name === file.name ? file : renamed(file, name));
      }
    });
  }

  async loadSample(): Promise<void> {
    this.clear();
    const { signal } = this.#work;
    [this.preparing, this.#isMakingSample] = [
      "Training the emoji model, for its embeddings…",
      true,
    ];
    try {
      const { sampleDataset } = await import("../emoji/sample.js");
      const sample = await sampleDataset(this.#lab, signal);
      if (!signal.aborted) this.sample = sample;
    } catch (cause) {
      if (!signal.aborted) this.problems = [messageOf(cause)];
    }
    if (signal.aborted) return;
    [this.preparing, this.#isMakingSample] = [undefined, false];
    await this.run();
  }

  /** Gives a part a role. If only one part can have that role, the part that had it is no longer used. */
  place({ label }: AssignedPart, placement: Placement): Promise<void> {
    const isReplaced = ({ role, set }: Placement): boolean =>
      role !== "prompts" && role === placement.role && set === placement.set;
    // The other parts keep their roles, so that one change does not set off new proposals.
    for (const { label, placement: own } of this.parts) {
      const isUndecided = own.role === "unused" && (this.question?.isAboutRoles || !this.inputs);
      if (!isUndecided) this.#chosen[label] = isReplaced(own) ? { role: "unused" } : own;
    }
    this.#chosen[label] = placement;
    return this.#assign();
  }

  remove({ shards }: AssignedPart): Promise<void> {
    const removed = new SvelteSet(shards.map(({ file }) => file));
    this.#files = this.#files.filter((file) => !removed.has(file));
    for (const { label, shards } of this.parts) {
      if (shards.some(({ file }) => removed.has(file))) Reflect.deleteProperty(this.#chosen, label);
    }
    return this.#assign();
  }

  answer(answer: string): Promise<void> {
    if (!this.question) return Promise.resolve();
    const { isAboutRoles } = this.question;
    this.answered = [...this.answered, { ...this.question, answer }];
    return isAboutRoles ? this.#assign() : this.run();
  }

  /** Takes back an answer and those after it, so that its question is asked again. */
  reconsider(position: number): Promise<void> {
    const isAboutRoles = this.answered[position]?.isAboutRoles;
    this.answered = this.answered.slice(0, position);
    return isAboutRoles ? this.#assign() : this.run();
  }

  changeSet(set: string, options: SetOptions): Promise<void> {
    const merged = Object.entries({ ...this.setOptions[set], ...options }).filter(
      ([, value]) => value,
    );
    this.setOptions = { ...this.setOptions, [set]: Object.fromEntries(merged) };
    return this.run();
  }

  /** Evaluates again if the seed or the number of draws has changed. The files are not read again. */
  follow(seed: number, draws: number): void {
    if (seed === this.#settings.seed && draws === this.#settings.draws) return;
    this.#settings = { seed, draws };
    if (!this.preparing && !this.problems.length && !this.question) void this.run();
  }

  clear(): void {
    this.#forgetResults();
    this.analysis.clear();
    [this.#files, this.#chosen, this.#isMakingSample] = [[], {}, false];
    [this.parts, this.setOptions, this.problems, this.answered] = [[], {}, [], []];
    this.sample = this.preparing = undefined;
  }

  async run(): Promise<void> {
    this.problems = [];
    if (this.question?.isAboutRoles) return;
    const { inputs } = this;
    if (inputs) await this.analysis.run({ ...inputs, settings: this.#settings });
  }

  #forgetResults(): void {
    this.#work.abort();
    this.#work = new AbortController();
    this.#questionOfRoles = undefined;
    this.analysis.forget();
  }

  #answers(): Record<string, string> {
    return Object.fromEntries(this.answered.map(({ question, answer }) => [question.id, answer]));
  }

  /** Makes a change to the files, has the roles given anew, and evaluates the files if they are complete. */
  async #assign(change?: () => Promise<void>): Promise<void> {
    this.#forgetResults();
    const { signal } = this.#work;
    [this.preparing, this.problems] = ["Looking at the files…", []];
    this.answered = this.answered.filter(({ isAboutRoles }) => isAboutRoles);
    const earlierFiles = this.#files.length;
    try {
      await change?.();
      const options = { chosen: this.#chosen, answers: this.#answers(), signal };
      const { parts, question, problems } = await this.analysis.evaluator.assign(
        [...this.#files],
        options,
      );
      signal.throwIfAborted();
      if (parts.length > MAX_PARTS)
        throw new Error(`The page takes up to ${MAX_PARTS} arrays. Stack them into a few.`);
      const unreadable = new SvelteSet(problems.map(({ file }) => file));
      this.#files = this.#files.filter((file) => !unreadable.has(file));
      [this.parts, this.problems] = [parts, problems.map(({ problem }) => problem)];
      this.#questionOfRoles = question;
    } catch (cause) {
      if (signal.aborted) return;
      this.#files = this.#files.slice(0, earlierFiles);
      this.problems = [messageOf(cause)];
    }
    this.preparing = undefined;
    if (this.problems.length === 0) await this.run();
  }
}

let evaluation: OwnEvaluation | undefined;

export function ownEvaluation(lab: Lab): OwnEvaluation {
  return (evaluation ??= new OwnEvaluation(lab));
}
