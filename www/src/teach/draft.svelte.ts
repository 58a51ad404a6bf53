import type { Lesson, Step } from "zeroshot-lab/lessons";
import { recallAs, remember } from "../state/storage.js";

const NAME = "lesson-draft";

interface Versions {
  lesson: Lesson;
  /** As it was before a step was deleted, or another lesson took its place. */
  before?: Lesson | undefined;
}

/** The lesson that is being written. It is stored as it stands, whole or not. */
class Draft {
  /** Whether it will outlast the visit. */
  isStored = $state(true);
  #versions = $state.raw<Versions>(recallAs(NAME, read) ?? { lesson: { title: "", steps: [] } });

  get lesson(): Lesson {
    return this.#versions.lesson;
  }

  get canUndo(): boolean {
    return this.#versions.before !== undefined;
  }

  rename(title: string): void {
    this.#set({ ...this.#versions, lesson: { ...this.lesson, title } });
  }

  add(link: string): void {
    const step = {
      link,
      caption: "",
      panel: "",
      question: "",
      choices: [],
      answer: 0,
      result: "",
      from: "",
    };
    this.#setSteps([...this.lesson.steps, step]);
  }

  change(position: number, changes: Partial<Step>): void {
    this.#setSteps(
      this.lesson.steps.map((step, i) => (i === position ? { ...step, ...changes } : step)),
    );
  }

  move(position: number, to: number): void {
    const { steps } = this.lesson;
    if (steps[position] && steps[to])
      this.#setSteps(steps.with(to, steps[position]).with(position, steps[to]));
  }

  remove(position: number): void {
    this.replace({ ...this.lesson, steps: this.lesson.steps.toSpliced(position, 1) });
  }

  replace(lesson: Lesson): void {
    this.#set({
      lesson,
      before: this.lesson.steps.length > 0 ? this.lesson : this.#versions.before,
    });
  }

  /** Swaps the two versions, so that it undoes itself. */
  undo(): void {
    if (this.#versions.before) this.#set({ lesson: this.#versions.before, before: this.lesson });
  }

  #setSteps(steps: Step[]): void {
    this.#set({ ...this.#versions, lesson: { ...this.lesson, steps } });
  }

  #set(versions: Versions): void {
    this.#versions = versions;
    this.isStored = remember(NAME, JSON.stringify(versions));
  }
}

function read(text: string): Versions | undefined {
  const versions = JSON.parse(text);
  return Array.isArray(versions.lesson.steps) ? versions : undefined;
}

export const draft = new Draft();
