// The sorted pictures, in words and as a table.
import type { EmojiPicture, EmojiSorting } from "zeroshot-lab";
import type { DataTable } from "../../draw/download.js";

export function isWrong({ label, guess }: EmojiPicture): boolean {
  return guess !== label;
}

export function describe(picture: EmojiPicture, labels: string[]): string {
  return isWrong(picture) ? `${picture.name} (belongs in ${labels[picture.label]})` : picture.name;
}

/** A class's label or, if the user added it, its place. */
export function nameAt(labels: (string | null)[], place: number): string {
  return labels[place] ?? `class ${place + 1}`;
}

function namesOf({ classes }: EmojiSorting): string[] {
  return classes.map((_, place) =>
    nameAt(
      classes.map(({ label }) => label),
      place,
    ),
  );
}

/** The commonest few, as in "person as vehicle (31)". */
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

export function confusionTable(sorting: EmojiSorting | undefined): DataTable {
  if (!sorting) return [];
  const names = namesOf(sorting);
  const rows = sorting.confusion.map((row, label) => [
    names[label] ?? "",
    sorting.classes[label]?.text ?? "",
    ...row,
  ]);
  return [["true class", "its prompts", ...names.map((name) => `as ${name}`)], ...rows];
}
