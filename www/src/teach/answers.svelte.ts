import type { Lesson, Step } from "zeroshot-lab/lessons";
import type { DataTable } from "../draw/download.js";
import { StoredValue } from "../state/stored.svelte.js";

export interface Answer {
  /** Empty if a presenter showed the result without choosing an answer. */
  text: string;
  /** The settings that were on the page when the answer was given. */
  link: string;
}

type ByStep = Record<number, Answer | undefined>;

/** What a reader has typed but not sent: an answer under its step's position, and their name. */
type Unsent = Partial<Record<number | "name", string>>;

/** One store for each lesson lasts the whole visit, because the browser may refuse to keep it. */
const stores: Record<string, { given: StoredValue<ByStep>; unsent: StoredValue<Unsent> }> = {};

/** A reader's answers to a lesson. They stay on this device. */
export class Answers {
  readonly #given: StoredValue<ByStep>;
  readonly #unsent: StoredValue<Unsent>;
  readonly #steps: Step[];

  /** `id` is the lesson's part of the names in storage. */
  constructor(lesson: Lesson, id: string) {
    const { given, unsent } = (stores[id] ??= {
      given: new StoredValue(`answers-${id}`, parseGiven, {}),
      unsent: new StoredValue<Unsent>(`unsent-${id}`, JSON.parse, {}),
    });
    [this.#given, this.#unsent, this.#steps] = [given, unsent, lesson.steps];
  }

  get isStored(): boolean {
    return this.#given.isStored;
  }

  get count(): number {
    return Object.keys(this.#given.value).length;
  }

  of(position: number): Answer | undefined {
    return this.#given.value[position];
  }

  give(position: number, answer: Answer): void {
    this.#given.update((given) => ({ ...given, [position]: answer }));
    this.#unsent.update((unsent) => ({ ...unsent, [position]: undefined }));
  }

  typed(field: keyof Unsent): string {
    return this.#unsent.value[field] ?? "";
  }

  type(field: keyof Unsent, text: string): void {
    this.#unsent.update((unsent) => ({ ...unsent, [field]: text }));
  }

  clear(): void {
    this.#given.update(() => ({}));
    this.#unsent.update(() => ({}));
  }

  /** A row for each question. Its links start with `home`, and name the lesson as `lesson`. */
  table(home: string, lesson: string): DataTable {
    const rows = this.#steps.flatMap((step, position) => {
      const answer = this.of(position);
      const row = [
        position + 1,
        step.question,
        answer?.text ?? this.typed(position),
        step.answer && answer ? (isRight(step, answer) ? "yes" : "no") : "",
        answer ? home + answer.link : "",
        `${home}#v=1&lesson=${lesson}&step=${position + 1}`,
      ];
      return step.question ? [row] : [];
    });
    return [
      ["step", "question", "answer", "right", "page when answering", "link to the step"],
      ...rows,
    ];
  }
}

export function isRight(step: Step, { text }: Answer): boolean {
  return step.choices[step.answer - 1] === text;
}

/** The first release stored a blank answer whenever a presenter showed a result. No reader gave it. */
function parseGiven(text: string): ByStep {
  const entries = Object.entries<Answer>(JSON.parse(text));
  return Object.fromEntries(entries.filter(([, answer]) => answer.text));
}
