// Emoji so alike that testing on one after training on another would flatter the model.

/** Two pictures by one vendor are near twins under this root mean square difference, of 255. */
const TWINS = 20;

const VARIANT_WORDS = new RegExp(
  String.raw`\b(wom[ae]n|m[ae]n|person|people|boy|girl|adult|child|female|male|and|holding hands|` +
    String.raw`(left|right|up|down)(wards)?|facing)\b`,
  "g",
);

/** Its name, less gender and direction. */
function nameKey({ label }) {
  const rest = label.replaceAll(VARIANT_WORDS, " ").replaceAll(/[\s,:-]+/g, " ");
  return `name ${rest.trim()}`;
}

/** Its code points, less the same. This finds "merman" and "mermaid". */
function codeKey({ hexcode }) {
  const plain = hexcode.replaceAll(/-FE0F|-200D-(2640|2642|27A1)/g, "");
  return `code ${plain.replaceAll(/1F46[89]/g, "1F9D1")}`;
}

function areTwins(a, b) {
  if (a.vendor !== b.vendor) return false;
  let room = TWINS ** 2 * a.pixels.length;
  for (let i = 0; i < a.pixels.length && room > 0; i++) room -= (a.pixels[i] - b.pixels[i]) ** 2;
  return room > 0;
}

/** For each emoji, the position of the first of its family. */
export function families(emoji) {
  const parents = emoji.map((_, i) => i);
  const root = (i) => (parents[i] === i ? i : (parents[i] = root(parents[i])));
  const join = (i, j) => (parents[Math.max(root(i), root(j))] = Math.min(root(i), root(j)));
  const firstWith = new Map();
  for (const [i, each] of emoji.entries()) {
    for (const key of [nameKey(each), codeKey(each)]) {
      if (firstWith.has(key)) join(i, firstWith.get(key));
      else firstWith.set(key, i);
    }
    for (const [j, earlier] of emoji.slice(0, i).entries()) {
      if (each.pictures.some((a) => earlier.pictures.some((b) => areTwins(a, b)))) join(i, j);
    }
  }
  return emoji.map((_, i) => root(i));
}
