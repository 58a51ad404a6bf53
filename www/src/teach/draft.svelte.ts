import type { Lesson, Step } from "zeroshot-lab/lessons";
import { StoredValue } from "../state/stored.svelte.js";

const MAX_EARLIER_LESSONS = 10;

interface State {
  lesson: Lesson;
  /** The steps that were deleted from the lesson, oldest first. */
  deleted: { step: Step; position: number }[];
  /** The lessons that another one replaced, newest first. */
  earlier: Lesson[];
  /** Whether the lesson has been left unedited since it replaced `earlier[0]`. */
  isUnedited: boolean;
  /** Whether the lesson has been saved as a file since its last change. */
  isSaved: boolean;
}

const EMPTY: State = {
  lesson: { title: "", steps: [] },
  deleted: [],
  earlier: [],
  isUnedited: false,
  isSaved: false,
};

/** The lesson that is being written. It is stored after every change, even if it is incomplete. */
class LessonDraft {
  readonly #stored = new StoredValue("lesson-draft", parse, EMPTY);

  get state(): State {
    return this.#stored.value;
  }

  get isStored(): boolean {
    return this.#stored.isStored;
  }

  get canUndo(): boolean {
    return this.state.deleted.length > 0 || this.state.isUnedited;
  }

  rename(title: string): void {
    this.#edit(({ lesson }) => ({ lesson: { ...lesson, title } }));
  }

  add(link: string): void {
    const blank = { caption: "", panel: "", question: "", choices: [], answer: 0, result: "" };
    this.#editSteps((steps) => [...steps, { link, ...blank, from: "" }]);
  }

  change(position: number, changes: Partial<Step>): void {
    this.#editSteps((steps) =>
      steps.map((step, i) => (i === position ? { ...step, ...changes } : step)),
    );
  }

  move(position: number, to: number): void {
    this.#editSteps((steps) =>
      steps[position] && steps[to]
        ? steps.with(to, steps[position]).with(position, steps[to])
        : steps,
    );
  }

  remove(position: number): void {
    this.#edit(({ lesson, deleted }) => {
      const step = lesson.steps[position];
      const steps = lesson.steps.toSpliced(position, 1);
      return step
        ? { lesson: { ...lesson, steps }, deleted: [...deleted, { step, position }] }
        : {};
    });
  }

  /** Starts work on another lesson, and keeps the present one among the earlier lessons. */
  replace(next: Lesson): void {
    this.#stored.update(({ lesson, earlier }) => {
      const kept = lesson.steps.length > 0 ? [lesson] : [];
      const others = earlier.filter((each) => each !== next);
      return {
        ...EMPTY,
        lesson: next,
        earlier: [...kept, ...others].slice(0, MAX_EARLIER_LESSONS),
        isUnedited: kept.length > 0,
      };
    });
  }

  /** Brings back the last deleted step, or the lesson that was just replaced. No edit is lost. */
  undo(): void {
    const { isUnedited, earlier } = this.state;
    if (isUnedited && earlier[0]) return this.replace(earlier[0]);
    this.#edit(({ lesson, deleted }) => {
      const last = deleted.at(-1);
      const steps = last ? lesson.steps.toSpliced(last.position, 0, last.step) : lesson.steps;
      return { lesson: { ...lesson, steps }, deleted: deleted.slice(0, -1) };
    });
  }

  markSaved(): void {
    this.#stored.update((state) => ({ ...state, isSaved: true }));
  }

  #editSteps(change: (steps: Step[]) => Step[]): void {
    this.#edit(({ lesson }) => ({ lesson: { ...lesson, steps: change(lesson.steps) } }));
  }

  #edit(change: (state: State) => Partial<State>): void {
    this.#stored.update((old) => ({ ...old, ...change(old), isUnedited: false, isSaved: false }));
  }
}

/** The first release stored only `lesson`, and in `before` the version that Undo returned to. */
function parse(text: string): State {
  const { before, ...state } = JSON.parse(text);
  if (!Array.isArray(state.lesson.steps)) return EMPTY;
  return { ...EMPTY, ...state, ...(before && { earlier: [before], isUnedited: true }) };
}

export const draft = new LessonDraft();
