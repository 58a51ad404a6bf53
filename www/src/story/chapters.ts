// The steps of the opening story. Each opens with its own settings, so a step's link stands alone.
import { START } from "../state/screens.js";

/** Prompts that describe each animal's home, and never name the animal. */
export const HOMES =
  "in the meadow, a meadow by day;in the desert, a desert by day;at the pond, a pond by day;in the snow, snow by day";

/** Each step's short name, and the settings in which it differs from the first. */
export const CHAPTERS = [
  { name: "Zero-shot", settings: "" },
  { name: "Learning", settings: "&chapter=2" },
  { name: "Why it works", settings: "&chapter=3" },
  // With a fixed number of steps, more pairs take no longer to train on.
  { name: "Blind spots", settings: "&question=facing&steps=465&chapter=4" },
  { name: "Backgrounds", settings: "&mention_animal=0.2&mention_place=0.9&chapter=5" },
  { name: "Prompts", settings: `&written_prompts=${HOMES.replaceAll(" ", "_")}&chapter=6` },
  { name: "Three losses", settings: "&mention_animal=0.6&pairs=500&chapter=7" },
];

/** The link with which a step opens. Steps count from 1, and there is no link past either end. */
export function chapterLink(chapter: number): string | undefined {
  const settings = CHAPTERS[chapter - 1]?.settings;
  return settings === undefined ? undefined : START.story + settings;
}
