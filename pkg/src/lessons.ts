// Reads and writes lessons, as files and in links. Every later release reads what this one writes.
import { type Stored, readStored } from "./stored.js";

export interface Lesson {
  title: string;
  steps: Step[];
}

/** One state of the page, and the words that go with it. All text is plain, and unused fields are empty. */
export interface Step {
  /** The settings that the step shows. */
  link: string;
  caption: string;
  /** The name of the panel or control that it points at. */
  panel: string;
  /** The step's question. Until it is answered, `link` and `result` are hidden. */
  question: string;
  /** The answers to choose from. If there are none, the reader writes an answer. */
  choices: string[];
  /** The right choice, counting from 1; 0 if none is marked. */
  answer: number;
  /** What is said once the question is answered. */
  result: string;
  /** The settings that are shown until the question is answered. If empty, the screen is hidden. */
  from: string;
}

export const LIMITS = { steps: 100, choices: 8, text: 4000, link: 16_000, packed: 6000 };

const FORMAT = "zeroshot-lab-lesson";
const PACKED = "z-";

/** A lesson as JSON, without its empty fields. */
export function writeLesson({ title, steps }: Lesson, indent = 2): string {
  const given = (_: string, value: unknown): unknown =>
    value === "" || value === 0 || (Array.isArray(value) && value.length === 0) ? undefined : value;
  return JSON.stringify({ format: FORMAT, version: 1, title, steps }, given, indent);
}

/** Reads a lesson's file. If it is invalid, this throws an `Error` that names the step and the field. */
export function readLesson(file: string | Uint8Array): Lesson {
  const { title, steps } = readStored(file, FORMAT, "a lesson");
  if (!Array.isArray(steps) || steps.length === 0) throw new Error('It has no list of "steps".');
  if (steps.length > LIMITS.steps) {
    throw new Error(`It has ${steps.length} steps, and the limit is ${LIMITS.steps}.`);
  }
  return {
    title: textOf(title, 'Its "title"'),
    steps: steps.map((step, position) => stepOf(step, `Step ${position + 1}`)),
  };
}

function stepOf(stored: Stored | null, name: string): Step {
  const text = (field: keyof Step, limit?: number): string =>
    textOf(stored?.[field], `${name}'s "${field}"`, limit);
  const link = text("link", LIMITS.link);
  if (!stored || !link) throw new Error(`${name} has no "link".`);

  const choices = stored.choices ?? [];
  if (!Array.isArray(choices) || choices.length > LIMITS.choices) {
    throw new Error(`${name}'s "choices" must be a list of at most ${LIMITS.choices}.`);
  }
  const answer = stored.answer ?? 0;
  const position = typeof answer === "number" || typeof answer === "string" ? Number(answer) : NaN;
  if (!Number.isInteger(position) || position < 0 || position > choices.length) {
    throw new Error(
      `${name}'s "answer" must be the number of one of its ${choices.length} choices.`,
    );
  }
  const step = {
    link,
    caption: text("caption"),
    panel: text("panel"),
    question: text("question"),
    choices: choices.map((choice, i) => textOf(choice, `${name}'s choice ${i + 1}`)),
    answer: position,
    result: text("result"),
    from: text("from", LIMITS.link),
  };
  // A misspelt field would otherwise vanish without a word.
  const stray = Object.keys(stored).find((field) => !Object.hasOwn(step, field));
  if (stray === undefined) return step;
  throw new Error(
    `${name} has a field "${stray.slice(0, 40)}", and takes only ${Object.keys(step).join(", ")}.`,
  );
}

function textOf(value: unknown, name: string, limit = LIMITS.text): string {
  const text = typeof value === "number" ? String(value) : (value ?? "");
  if (typeof text !== "string") throw new Error(`${name} is not text.`);
  if (text.length <= limit) return text;
  throw new Error(`${name} has ${text.length} characters, and the limit is ${limit}.`);
}

/** Packs a lesson into the value of `lesson` in a link. The result is undefined if it is too long. */
export async function packLesson(lesson: Lesson): Promise<string | undefined> {
  const bytes = await through(new CompressionStream("deflate"), writeLesson(lesson, 0));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const packed = PACKED + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return packed.length <= LIMITS.packed ? packed : undefined;
}

/** Reverses `packLesson`. The limit on the packed length also bounds the unpacked size. */
export async function unpackLesson(packed: string): Promise<Lesson> {
  if (!packed.startsWith(PACKED)) throw new Error("This release has no lesson of that name.");
  if (packed.length > LIMITS.packed) {
    throw new Error(`It is longer than the limit of ${LIMITS.packed} characters.`);
  }
  let file: Uint8Array;
  try {
    const base64 = packed.slice(PACKED.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    file = await through(new DecompressionStream("deflate"), bytes);
  } catch (cause) {
    throw new Error("Its link is damaged. Was it cut short?", { cause });
  }
  return readLesson(file);
}

async function through(
  stream: CompressionStream | DecompressionStream,
  data: string | Uint8Array<ArrayBuffer>,
): Promise<Uint8Array> {
  return new Uint8Array(
    await new Response(new Blob([data]).stream().pipeThrough(stream)).arrayBuffer(),
  );
}
