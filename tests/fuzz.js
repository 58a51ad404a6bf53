// Seeded damage to text. ZSLAB_FUZZ sets how many cases each test tries.
import { seeded } from "./random.js";

const CASES = Number(process.env.ZSLAB_FUZZ ?? 600);
const PIECES = [
  ...'{}[]",:&=#%\\-.019\0\n\ud800é😀',
  ...[
    "null",
    "true",
    "[]",
    "{}",
    "1e999",
    "-1",
    "0:1:1e9",
    "NaN",
    "__proto__",
    "toString",
    "%00",
    "%ff",
  ],
  ...["<img src=x>", '{"toString":0}', "9".repeat(400), "[".repeat(3000), "1,".repeat(3000)],
];

/** Copies of `texts` with parts cut, repeated or put in, or with a whole value replaced. */
export function* damaged(texts) {
  const { below, pick } = seeded(7);
  for (let count = 0; count < CASES; count++) {
    let text = pick(texts);
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const at = below(text.length);
      const [head, tail] = [text.slice(0, at), text.slice(at)];
      text = pick([
        () => head + tail.slice(1 + below(12)),
        () => head + pick(PIECES) + tail,
        () => head + tail.slice(0, below(60)) + tail,
        () =>
          head +
          tail.replace(/(?<=: ?)("[^"]*"|[\w.]+|\[[^\]]*\])|(?<==)[^&]*/, () => pick(PIECES)),
        () => head + tail.replace(/\d+/, () => String(below(10 ** below(8)))),
      ])();
    }
    yield text;
  }
}
