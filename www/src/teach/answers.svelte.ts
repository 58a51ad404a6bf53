import type { Lesson, Step } from "zeroshot-lab/lessons";
import type { Table } from "../draw/download.js";
import { recallAs, remember } from "../state/storage.js";
import { fingerprintOf } from "./shelf.js";

export interface Answer {
  /** Empty if the result was shown with no answer, as a presenter does. */
  text: string;
  /** What was on the page when it was given. */
  link: string;
}

type ByStep = Record<number, Answer | undefined>;

/** Every lesson's answers in this visit, as storage may refuse them. */
const given: Record<string, ByStep> = {};

/** A reader's answers to a lesson. They stay on this device. */
export class Answers {
  /** Whether they will outlast the visit. */
  isStored = $state(true);
  #all: ByStep;
  readonly #name: string;
  readonly #steps: Step[];

  constructor(lesson: Lesson) {
    [this.#name, this.#steps] = [`answers-${fingerprintOf(lesson)}`, lesson.steps];
    this.#all = $state.raw(
      given[this.#name] ?? recallAs(this.#name, (text) => ({ ...JSON.parse(text) })) ?? {},
    );
  }

  of(position: number): Answer | undefined {
    return this.#all[position];
  }

  give(position: number, answer: Answer): void {
    this.#set({ ...this.#all, [position]: answer });
  }

  clear(): void {
    this.#set({});
  }

  /** Whether a step's answer is its right choice; nothing if it has no answer, or no right choice. */
  isRight(position: number): boolean | undefined {
    const [step, text] = [this.#steps[position], this.of(position)?.text];
    return step?.answer && text ? step.choices[step.answer - 1] === text : undefined;
  }

  /** A row for each question. Its links start with `home`, and name the lesson as `lesson`. */
  table(home: string, lesson: string): Table {
    const rows = this.#steps.flatMap(({ question }, position) => {
      const [answer, isRight] = [this.of(position), this.isRight(position)];
      const row = [
        position + 1,
        question,
        answer?.text ?? "",
        isRight === undefined ? "" : isRight ? "yes" : "no",
        answer ? home + answer.link : "",
        `${home}#v=1&lesson=${lesson}&step=${position + 1}`,
      ];
      return question ? [row] : [];
    });
    return [
      ["step", "question", "answer", "right", "page when answering", "link to the step"],
      ...rows,
    ];
  }

  #set(all: ByStep): void {
    given[this.#name] = this.#all = all;
    this.isStored = remember(this.#name, JSON.stringify(all));
  }
}
