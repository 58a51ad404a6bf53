// The sample as files, which show the user what to bring.
import { strToU8, zipSync } from "fflate";
import type { Dataset } from "zeroshot-lab/embeddings";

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

/** An array in NumPy's format 1.0. Every platform that runs WebAssembly is little-endian. */
function npy(values: Float32Array | Int32Array, shape: number[]): Uint8Array {
  const type = values instanceof Float32Array ? "<f4" : "<i4";
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`;
  // With the 10 bytes before it, the header fills 128.
  const header = strToU8(`${fields.padEnd(117)}\n`);
  const bytes = new Uint8Array(128 + values.byteLength);
  bytes.set([0x93, ...strToU8("NUMPY"), 1, 0, header.length, 0, ...header]);
  bytes.set(new Uint8Array(values.buffer), 128);
  return bytes;
}

function lines(texts: string[]): Uint8Array {
  return strToU8(texts.map((text) => `${text}\n`).join(""));
}
