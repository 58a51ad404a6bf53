// Where the lesson that a link names comes from: the lab, the link itself, or a file.
import {
  type Lesson,
  packLesson,
  readLesson,
  unpackLesson,
  writeLesson,
} from "zeroshot-lab/lessons";
import { type Address, BARE } from "../state/address.svelte.js";
import { recallAs, remember } from "../state/storage.js";
import tour from "./tour.json?raw";

/** Lessons that are too long for a link. They are here too, as storage may refuse them. */
const files = new Map<string, Lesson>();

/** What tells one lesson from another: its FNV-1a hash, which needs no secure page. */
export function fingerprintOf(lesson: Lesson): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(writeLesson(lesson, 0))) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

export function needsFile(name: string): boolean {
  return name.startsWith("file-");
}

/** The lesson of a link; nothing if its file has not been opened here. */
export async function find(name: string): Promise<Lesson | undefined> {
  if (name === "tour") return readLesson(tour);
  if (needsFile(name)) return files.get(name) ?? recallAs(`lesson-${name}`, readLesson);
  return unpackLesson(name);
}

/** Gives the value of `lesson` that stands for a lesson. */
export async function shelve(lesson: Lesson): Promise<string> {
  const packed = await packLesson(lesson);
  if (packed) return packed;
  const name = `file-${fingerprintOf(lesson)}`;
  files.set(name, lesson);
  remember(`lesson-${name}`, writeLesson(lesson, 0));
  return name;
}

export async function play(address: Address, lesson: Lesson): Promise<void> {
  address.turn({ lesson: await shelve(lesson), step: "1", mode: "" }, BARE);
}
