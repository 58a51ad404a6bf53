// Writes arrays in NumPy's format.
import { strToU8 } from "fflate";

/** An array in NumPy's format 1.0. Every platform that runs WebAssembly is little-endian. */
export function npy(items: Float32Array | Int32Array | string[], shape: number[]): Uint8Array {
  const [type, values] = Array.isArray(items)
    ? codePoints(items)
    : [items instanceof Float32Array ? "<f4" : "<i4", items];
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`;
  // With the 10 bytes before it, the header fills 128.
  const header = strToU8(`${fields.padEnd(117)}\n`);
  const bytes = new Uint8Array(128 + values.byteLength);
  bytes.set([0x93, ...strToU8("NUMPY"), 1, 0, header.length, 0, ...header]);
  bytes.set(new Uint8Array(values.buffer), 128);
  return bytes;
}

/** NumPy stores texts as UTF-32, each padded with zeros to the length of the longest. */
function codePoints(texts: string[]): [string, Int32Array] {
  const rows = texts.map((text) => Array.from(text, (letter) => letter.codePointAt(0) ?? 0));
  const width = rows.reduce((longest, { length }) => Math.max(longest, length), 1);
  const values = new Int32Array(rows.length * width);
  rows.forEach((row, at) => values.set(row, at * width));
  return [`<U${width}`, values];
}
