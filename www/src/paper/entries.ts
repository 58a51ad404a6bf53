// The index of the paper. The manual's table is its one source, so the two cannot differ.
import manual from "../../../docs/paper.md?raw";

export interface Entry {
  name: string;
  statement: string;
  /** What the experiment shows, or why there is none. */
  shown: string;
  link: string | undefined;
}

const rows = manual.split("\n").filter((line) => line.startsWith("| "));

export const ENTRIES: Entry[] = rows.slice(1).map((row) => {
  const [, name = "", statement = "", shown = "", link] = row.split("|").map((cell) => cell.trim());
  return { name, statement, shown, link: link?.replaceAll("`", "") || undefined };
});
