// Bytes as text with seven bits to a character, which is a seventh smaller than base64.

/** HTML would alter NUL and CR, and "<" could end the tag. Such a code is written 256 higher. */
const UNSAFE = /[\0\r<]/g;

/** Regroups the bits of some numbers of `from` bits into `count` numbers of `to` bits. */
function regroup(
  values: Uint8Array,
  from: number,
  to: number,
  count: number,
): Uint8Array<ArrayBuffer> {
  const groups = new Uint8Array(count);
  let [held, bits, next] = [0, 0, 0];
  for (let group = 0; group < count; group++) {
    for (; bits < to; bits += from) held = (held << from) | (values[next++] ?? 0);
    bits -= to;
    groups[group] = (held >> bits) & ((1 << to) - 1);
  }
  return groups;
}

export function packSevenBits(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(regroup(bytes, 8, 7, Math.ceil((8 * bytes.length) / 7)));
  return text.replaceAll(UNSAFE, (letter) => String.fromCharCode(256 + letter.charCodeAt(0)));
}

export function unpackSevenBits(text: string): Uint8Array<ArrayBuffer> {
  const codes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return regroup(codes, 7, 8, Math.floor((7 * text.length) / 8));
}
