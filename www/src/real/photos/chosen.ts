// Sorts out the files that the user drops or chooses. A file's name is its path.
import type { Photos } from "zeroshot-lab/photos";
import { renamed } from "../own/dropped.js";

/** Whether a file is taken as a table of labels. One inside a folder is not, as with `zslab`. */
export function isTable({ name }: File): boolean {
  return /^[^/]*\.(csv|tsv|xlsx|jsonl?|parquet)$/i.test(name);
}

/**
 * The files that are not ignored. If they all come from one folder, paths start inside it, as with
 * `zslab`. A folder without folders keeps its name, so that classes can be dropped one at a time.
 */
export async function photosIn(files: File[], photos: Photos): Promise<File[]> {
  const [top = ""] = /^[^/]+\//.exec(files[0]?.name ?? "") ?? [];
  const root = files.every(({ name }) => name.startsWith(top)) ? top : "";
  const inner = files.map((file) => renamed(file, file.name.slice(root.length)));
  const kept = await photos.withoutIgnored(inner);
  const isFlat = kept.every(({ name }) => !name.includes("/"));
  return isFlat ? kept.map((file) => renamed(file, root + file.name)) : kept;
}
