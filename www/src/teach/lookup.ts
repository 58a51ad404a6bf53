// Finds the lesson that a link names: built into the lab, packed into the link, or opened from a file.
import {
  type Lesson,
  packLesson,
  readLesson,
  unpackLesson,
  writeLesson,
} from "zeroshot-lab/lessons";
import { type Address, EMPTY_LINK } from "../state/address.svelte.js";
import { recallAs, remember } from "../state/storage.js";
import storyTour from "./story-tour.json?raw";
import tour from "./tour.json?raw";

/** The built-in lessons, by their names in links. Each keeps its answers' id when it is reworded. */
const BUILT_IN = new Map([
  ["story", { file: storyTour, id: "story" }],
  ["tour", { file: tour, id: "74ae8f70" }],
]);

/** Lessons that are too long for a link are also kept in memory, because storage may refuse them. */
const files = new Map<string, Lesson>();

/** A lesson's FNV-1a hash. The browser's own hashes exist only on pages served over HTTPS. */
function fingerprintOf(lesson: Lesson): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(writeLesson(lesson, 0))) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** What a lesson's answers are stored under. */
export function answersId(name: string, lesson: Lesson): string {
  return BUILT_IN.get(name)?.id ?? fingerprintOf(lesson);
}

/** The lesson of that name. It is undefined if it needs a file that has not been opened here. */
export async function findLesson(name: string): Promise<Lesson | undefined> {
  const builtIn = BUILT_IN.get(name);
  if (builtIn) return readLesson(builtIn.file);
  if (name.startsWith("file-")) return files.get(name) ?? recallAs(`lesson-${name}`, readLesson);
  return unpackLesson(name);
}

/** The value of `lesson` that stands for a lesson in a link. */
export async function nameInLink(lesson: Lesson): Promise<string> {
  for (const [name, { file }] of BUILT_IN) {
    if (writeLesson(lesson) === writeLesson(readLesson(file))) return name;
  }
  return (await packLesson(lesson)) ?? `file-${fingerprintOf(lesson)}`;
}

/** Returns a lesson's name in a link. A lesson that is too long for one is stored for `findLesson`. */
export async function storeLesson(lesson: Lesson): Promise<string> {
  const name = await nameInLink(lesson);
  if (name.startsWith("file-")) {
    files.set(name, lesson);
    remember(`lesson-${name}`, writeLesson(lesson, 0));
  }
  return name;
}

export async function playLesson(address: Address, lesson: Lesson): Promise<void> {
  address.setPageOptions({ lesson: await storeLesson(lesson), step: "1", mode: "" }, EMPTY_LINK);
}
