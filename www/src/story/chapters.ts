// The steps of the opening story. Each opens with its own settings, so a step's link stands alone.
import { START } from "../state/screens.js";

/** Prompts that describe each animal's home, and never name the animal. A link writes _ for a space. */
export const HOMES = "in_the_meadow;in_the_desert;at_the_pond;in_the_snow";

/** Each step's short name, and the settings in which it differs from the first. */
export const CHAPTERS = [
  { name: "Zero-shot", settings: "" },
  { name: "Learning", settings: "&chapter=2" },
  { name: "Why it works", settings: "&chapter=3" },
  // With a fixed number of steps, more pairs take no longer to train on.
  { name: "Blind spots", settings: "&question=facing&steps=750&chapter=4" },
  { name: "Backgrounds", settings: "&mention_animal=0.2&mention_place=0.9&chapter=5" },
  { name: "Prompts", settings: `&written_prompts=${HOMES}&chapter=6` },
  {
    name: "Sources of error",
    settings: `&mention_animal=0.6&written_prompts=${HOMES}&pairs=100&chapter=7`,
  },
];

/** The link with which a step opens. Steps count from 1, and there is no link past either end. */
export function chapterLink(chapter: number): string | undefined {
  const settings = CHAPTERS[chapter - 1]?.settings;
  return settings === undefined ? undefined : START.story + settings;
}
