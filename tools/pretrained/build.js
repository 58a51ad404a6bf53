// Recomputes all that the page shows as precomputed with the default pretrained model. It needs a
// built package, and `zslab` on the path or in the variable ZSLAB:
//   npm ci --prefix tools/emoji && node tools/pretrained/build.js
import { readFileSync, writeFileSync } from "node:fs";
import { createLab } from "zeroshot-lab";
import { DEFAULT_MODEL, createPhotos } from "zeroshot-lab/photos";
import { onWhite } from "../emoji/draw.js";
import { figures, sampleEmoji } from "./emoji.js";
import { TEMPLATE, scenes } from "./scenes.js";
import { embedPictures, embedTexts } from "./zslab.js";

/** The default templates of `zslab evaluate --photos`. */
const TEMPLATES = readFileSync(
  new URL("../../crate/photos/src/templates.txt", import.meta.url),
  "utf8",
)
  .trimEnd()
  .split(/\r?\n/);

function write(name, data) {
  const path = new URL(`../../www/src/real/photos/precomputed/${name}.json`, import.meta.url);
  writeFileSync(path, `${JSON.stringify({ model: DEFAULT_MODEL, ...data })}\n`);
}

/** An embedding as 8-bit numbers in base64. A cosine does not depend on the scale. */
function packed(row) {
  const scale = 127 / Math.max(...row.map(Math.abs));
  return Buffer.from(Int8Array.from(row, (value) => Math.round(value * scale)).buffer).toString(
    "base64",
  );
}

const lab = await createLab();
const { text, vision } = await createPhotos(lab).model().lookUp();

const { embeddings, traits, facing } = await scenes(lab);
write("scenes", {
  traits: traits.map(({ trait, prompts, accuracy }) => ({ trait, prompts, accuracy })),
  facing,
});

const { classes, pictures } = sampleEmoji();
const { rows } = await embedPictures(pictures.map(({ svg }) => svg));
const texts = [
  ...classes.flatMap((name) => TEMPLATES.map((template) => template.replace("{}", name))),
  ...traits.flatMap(({ prompts }) => prompts),
];
const embeddedTexts = embedTexts(texts).rows;
const shown = async ({ name, label, svg }, at) => {
  const webp = await onWhite(svg).resize(160).webp({ quality: 60, effort: 6 }).toBuffer();
  return { name, label, webp: webp.toString("base64"), embedding: packed(rows[at]) };
};
write("samples", {
  sizes: { text, vision },
  templates: TEMPLATES,
  texts: Object.fromEntries(texts.map((text, at) => [text, packed(embeddedTexts[at])])),
  emoji: { classes, pictures: await Promise.all(pictures.map(shown)) },
  scenes: {
    template: TEMPLATE,
    classes: Object.fromEntries(traits.map(({ trait, lines }) => [trait, lines])),
    embeddings: embeddings.map(packed),
  },
});

write("figures", await figures(lab));
lab.close();
