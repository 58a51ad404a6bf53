// Each vendor's art, as pixels.
import { createRequire } from "node:module";
import sharp from "sharp";

const require = createRequire(import.meta.url);

/** The side of a picture, and the pictures in a row of the sheet. `crate/emoji/src/sheet.rs` agrees. */
const SIDE = 32;
const ACROSS = 72;

/** Each vendor's letter in the catalogue, and its package. */
const VENDORS = { t: "twemoji", n: "noto", f: "fluent-emoji-flat" };

/** Vendors disagree on leading zeros, joiners and variation selectors. */
function key(hexcode) {
  const points = hexcode.split("-").map((point) => parseInt(point, 16));
  return points.filter((point) => point !== 0xfe0f && point !== 0x200d).join();
}

const sets = Object.entries(VENDORS).map(([vendor, name]) => {
  const chars = Object.entries(require(`@iconify-json/${name}/chars.json`));
  const names = new Map(chars.map(([hexcode, icon]) => [key(hexcode), icon]));
  return { vendor, names, set: require(`@iconify-json/${name}/icons.json`) };
});

/** The SVG of each vendor that has drawn an emoji, `side` pixels wide. */
export function drawings(hexcode, side) {
  return sets.flatMap(({ vendor, names, set }) => {
    const name = names.get(key(hexcode));
    const icon = set.icons[set.aliases?.[name]?.parent ?? name];
    if (!icon) return [];
    const { left = 0, top = 0, width = 16, height = 16, body } = { ...set, ...icon };
    const svg =
      `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ` +
      `width="${side}" height="${side}" viewBox="${left} ${top} ${width} ${height}">${body}</svg>`;
    return { vendor, svg };
  });
}

/** An SVG image over white, for sharp to write in any format. */
export function onWhite(svg) {
  return sharp(Buffer.from(svg)).flatten({ background: "white" });
}

/** The RGB pixels of each vendor that has drawn an emoji, on white. */
export async function draw(hexcode) {
  const pictures = [];
  for (const { vendor, svg } of drawings(hexcode, SIDE)) {
    pictures.push({ vendor, pixels: await onWhite(svg).raw().toBuffer() });
  }
  return pictures;
}

/** All pictures in one WebP, row by row. */
export function sheet(pictures) {
  const [width, height] = [ACROSS * SIDE, Math.ceil(pictures.length / ACROSS) * SIDE];
  const all = Buffer.alloc(3 * width * height, 255);
  for (const [i, { pixels }] of pictures.entries()) {
    const corner = SIDE * (Math.floor(i / ACROSS) * width + (i % ACROSS));
    for (let y = 0; y < SIDE; y++) {
      pixels.copy(all, 3 * (corner + y * width), 3 * SIDE * y, 3 * SIDE * (y + 1));
    }
  }
  const image = sharp(all, { raw: { width, height, channels: 3 } });
  return image.webp({ quality: 70, effort: 6, smartSubsample: true }).toBuffer();
}
