// Reads the package's files in the one-file build, where each is gzipped, in base64, in its own tag.
import type { Options } from "zeroshot-lab";

async function loadFile(name: string): Promise<ArrayBuffer> {
  const base64 = document.getElementById(name)?.textContent;
  if (!base64) throw new Error(`${name} is missing from this file, which may have been cut short`);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

export const PACKED: Options = { loadFile, gpuFiles: undefined };
