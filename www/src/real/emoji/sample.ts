// The emoji model's held-out embeddings, as the files that a researcher would bring.
import type { Lab } from "zeroshot-lab";
import { createEmoji } from "zeroshot-lab/emoji";

/** The default split, on the CPU: the same files on every device. */
const LINK = "#v=1&engine=cpu";

export async function sampleFiles(lab: Lab, signal: AbortSignal): Promise<File[]> {
  const emoji = createEmoji(lab);
  try {
    const sample = await (await emoji.pretrain(LINK, { signal })).sample(LINK, signal);
    const { dim, classes, labels, template_texts, pool_labels } = sample;
    return [
      npy("images.npy", Float32Array.from(sample.images), [labels.length, dim]),
      npy("labels.npy", Int32Array.from(labels), [labels.length]),
      npy("captions.npy", Float32Array.from(sample.captions), [labels.length, dim]),
      npy("templates.npy", Float32Array.from(sample.templates), [
        classes.length,
        template_texts.length,
        dim,
      ]),
      npy("real-captions.npy", Float32Array.from(sample.pool), [pool_labels.length, dim]),
      npy("real-captions-classes.npy", Int32Array.from(pool_labels), [pool_labels.length]),
      lines("templates.txt", template_texts),
      lines("real-captions.txt", sample.pool_texts),
      lines("classes.txt", classes),
    ];
  } finally {
    emoji.close();
  }
}

/** NumPy's format 1.0. Every platform that runs WebAssembly is little-endian. */
function npy(
  name: string,
  values: Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer>,
  shape: number[],
): File {
  const type = values instanceof Float32Array ? "<f4" : "<i4";
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`;
  // With the 10 bytes before it, the header fills 128.
  const header = `${fields.padEnd(117)}\n`;
  return new File(
    [Uint8Array.of(0x93), "NUMPY", Uint8Array.of(1, 0, header.length, 0), header, values],
    name,
  );
}

function lines(name: string, texts: string[]): File {
  return new File(
    texts.map((text) => `${text}\n`),
    name,
    { type: "text/plain" },
  );
}
