// Saves the embeddings of the user's photos, in a file that NumPy and "Your own embeddings" both read.
import { zipSync } from "fflate";
import { npy } from "../npy.js";
import { type Session, joined } from "./session.svelte.js";

/** The arrays `images` and `files`, as `zslab embed` writes them, and the labels and prompts if there are any. */
export function embeddingsFile({ photos, sorted, analysis }: Session): Blob {
  const paths = photos.map(({ path }) => path);
  const width = photos[0]?.embedding.length ?? 0;
  const files: Record<string, Uint8Array> = {
    "images.npy": npy(joined(photos.map(({ embedding }) => embedding)), [photos.length, width]),
    "files.npy": npy(paths, [paths.length]),
  };
  const [set] = sorted?.dataset.sets ?? [];
  if (sorted && set) {
    const { classes, texts, owners, templates } = sorted.prompts;
    const rows = templates ? [classes.length, templates.length] : [texts.length];
    files["classes.npy"] = npy(classes, [classes.length]);
    files["prompts.npy"] = npy(Float32Array.from(set.embeddings), [...rows, width]);
    if (templates) files["templates.npy"] = npy(templates, [templates.length]);
    else {
      files["prompt_classes.npy"] = npy(Int32Array.from(owners), rows);
      files["prompt_texts.npy"] = npy(texts, rows);
    }
    const { predictions } = analysis;
    const byPath = new Map(predictions?.names.map((path, row) => [path, predictions.label[row]]));
    const labels = Int32Array.from(paths, (path) => byPath.get(path) ?? -1);
    if (labels.some((own) => own >= 0)) files["labels.npy"] = npy(labels, [labels.length]);
  }
  return new Blob([zipSync(files, { level: 0 }) as BlobPart], { type: "application/zip" });
}
