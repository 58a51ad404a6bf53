// What all of the lab's own files share: they are JSON, with a `format` and a `version`.
import { messageOf } from "./protocol.js";
import { textOf } from "./text.js";

export type Stored = Record<string, unknown>;

/** Enough for the largest finite world beside the largest sweep. */
const MAX_BYTES = 50_000_000;

/** The object in a file of a `format`, which errors call by its `name`. */
export function readStored(file: string | Uint8Array, format: string, name: string): Stored {
  if (file.length > MAX_BYTES)
    throw new Error(`It is larger than the limit of ${MAX_BYTES / 1e6} MB.`);
  const text = textOf(file);
  if (!text.trim()) throw new Error("It is empty.");
  let stored: Stored | null;
  try {
    stored = JSON.parse(text);
  } catch (cause) {
    throw new Error(`It is not valid JSON (${messageOf(cause)}). Was it cut short?`, { cause });
  }
  if (stored?.format !== format)
    throw new Error(`It is not ${name}, whose "format" is "${format}".`);
  const { version } = stored;
  if (version === 1 || version === "1") return stored;
  throw new Error(
    typeof version === "number"
      ? `It has format version ${version}, but this release reads version 1. It may come from a newer lab.`
      : 'It has no "version", which is 1 in this release.',
  );
}
