// The sample as files, which show the user what to bring.
import { strToU8, zipSync } from "fflate";
import type { Dataset } from "zeroshot-lab/embeddings";
import { npy } from "../npy.js";

/** One archive of all the files, because browsers hold back a burst of downloads. */
export function exampleFiles({
  width,
  images,
  labels = [],
  classes,
  captions = [],
  sets,
}: Dataset): Blob {
  const files: Record<string, Uint8Array> = {
    "images.npy": npy(Float32Array.from(images), [labels.length, width]),
    "labels.npy": npy(Int32Array.from(labels, Number), [labels.length]),
    "captions.npy": npy(Float32Array.from(captions), [labels.length, width]),
    "classes.txt": lines(classes),
  };
  for (const { name, kind, embeddings, classes: owners, texts = [] } of sets) {
    // Templates are stacked by class. Other prompts are a flat list, with a file of their classes.
    const rows = kind ? [owners.length] : [classes.length, texts.length];
    files[`${name}.npy`] = npy(Float32Array.from(embeddings), [...rows, width]);
    files[`${name}.txt`] = lines(texts);
    if (kind) files[`${name}-classes.npy`] = npy(Int32Array.from(owners), rows);
  }
  return new Blob([zipSync(files, { level: 0 }) as BlobPart], { type: "application/zip" });
}

function lines(texts: string[]): Uint8Array {
  return strToU8(texts.map((text) => `${text}\n`).join(""));
}
