// Reads the package's files in the one-file build, where each is gzipped and stands as text in its own tag.
import type { Options } from "zeroshot-lab";
import { unpackSevenBits } from "./seven-bits.js";

async function loadFile(name: string): Promise<ArrayBuffer> {
  const text = document.getElementById(name)?.textContent;
  if (!text) throw new Error(`${name} is missing from this file, which may have been cut short`);
  const stream = new Blob([unpackSevenBits(text)])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

export const PACKED: Options = { loadFile, gpuFiles: undefined, hasOnlyLargeReaders: true };
