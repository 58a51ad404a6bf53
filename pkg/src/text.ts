/** The encodings that a byte-order mark can name besides UTF-8, by the mark's two bytes. */
const MARKS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** The text of a file. It is UTF-8, unless a byte-order mark says that it is UTF-16. */
export function textOf(file: string | Uint8Array): string {
  if (typeof file === "string") return file.replace(/^\ufeff/, "");
  try {
    return new TextDecoder(MARKS[file.subarray(0, 2).join()], { fatal: true }).decode(file);
  } catch (cause) {
    throw new Error("The file is not text in UTF-8. Save it as UTF-8.", { cause });
  }
}
