// The sorted pictures, in words and as a table.
import type { EmojiPicture, EmojiSorting } from "zeroshot-lab";
import type { DataTable } from "../../draw/download.js";
import { clipped } from "../../words.js";

/** A picture is unscored if it has no label, or if it went to a class that the user added. */
export type Outcome = "right" | "wrong" | "unscored";

/** The pictures that one class received. */
export interface Received {
  name: string;
  pictures: { picture: EmojiPicture; outcome: Outcome; description: string }[];
  counts: Record<Outcome, number>;
}

/**
 * What each class received. Pictures of no class, such as hearts, are shown only under names that
 * the user wrote, as they cannot be what a built-in name asks for.
 */
export function receivedBy(sorting: EmojiSorting, areNamesUsed: boolean): Received[] {
  const names = namesOf(sorting);
  return sorting.classes.map(({ label, text }, place) => {
    const isOwn = areNamesUsed && text !== label;
    const all = [...sorting.pictures, ...(isOwn ? sorting.unlabelled : [])];
    const own = all.filter(({ guess }) => guess === place);
    if (isOwn) own.sort((a, b) => b.score - a.score);
    const counts = { right: 0, wrong: 0, unscored: 0 };
    const pictures = own.map((picture) => {
      const isScored = label !== null && picture.label !== null;
      const outcome: Outcome = !isScored ? "unscored" : picture.label === place ? "right" : "wrong";
      const home = picture.label === null ? "none of the classes" : names[picture.label];
      counts[outcome]++;
      const description =
        outcome === "right" ? picture.name : `${picture.name} (belongs in ${home})`;
      return { picture, outcome, description };
    });
    return { name: names[place] ?? "", pictures, counts };
  });
}

/** A class's label or, if the user added the class, the first name that they typed for it. */
export function nameOf(label: string | null | undefined, text: string): string {
  return label ?? (clipped(text.split(",")[0]?.trim() ?? "", 20) || "new class");
}

function namesOf({ classes }: EmojiSorting): string[] {
  return classes.map(({ label, text }) => nameOf(label, text));
}

/** The three commonest mistakes, as in "person as vehicle (31)". */
export function mistakes(sorting: EmojiSorting): string {
  const names = namesOf(sorting);
  const all = sorting.confusion.flatMap((row, label) =>
    row.map((count, guess) => ({ label, guess, count })),
  );
  return all
    .filter(({ label, guess, count }) => label !== guess && count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, 3)
    .map(({ label, guess, count }) => `${names[label]} as ${names[guess]} (${count})`)
    .join(", ");
}

export function confusionTable(
  sorting: EmojiSorting | undefined,
  areNamesUsed: boolean,
): DataTable {
  if (!sorting) return [];
  const names = namesOf(sorting);
  const rows = sorting.classes.flatMap(({ text, prompts }, label) => {
    const counts = sorting.confusion[label];
    const used = areNamesUsed ? text : `${prompts} real captions`;
    return counts ? [[names[label] ?? "", used, ...counts]] : [];
  });
  return [["true class", "its prompts", ...names.map((name) => `as ${name}`)], ...rows];
}
