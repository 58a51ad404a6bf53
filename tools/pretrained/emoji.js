// The emoji of the page's sample, and the paper's Figures 3 and 4 on Unicode's groups of emoji.
// The group of flags is left out, because Noto's package has no countries' flags.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createEmoji } from "zeroshot-lab/emoji";
import { seeded } from "../../tests/random.js";
import { drawings } from "../emoji/draw.js";
import { SIDE, embedPictures, evaluate } from "./zslab.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const require = createRequire(new URL("../emoji/", import.meta.url));
const hexcodes = new Map(
  require("emojibase-data/en/data.json").map((own) => [own.label, own.hexcode]),
);
const { descriptions } = JSON.parse(read("descriptions.json"));

/** The lab's emoji that Noto has drawn, with one of each family, so that no two look alike. */
const EMOJI = read("../../crate/emoji/data/catalogue.tsv")
  .trimEnd()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"))
  .map(([group, subgroup, family, , name, keywords]) => {
    const svg = drawings(hexcodes.get(name), SIDE).find(({ vendor }) => vendor === "n")?.svg;
    const caption = [...new Set(`${name} ${keywords}`.toLowerCase().match(/[\p{L}\d]+/gu))].join(
      " ",
    );
    return { group, subgroup, family, name, caption, svg };
  })
  .filter(({ svg }) => svg)
  .filter(({ family }, at, all) => all.findIndex((other) => other.family === family) === at);

function shuffled(items) {
  const { next } = seeded(0);
  const keyed = items.map((item) => [next(), item]);
  return keyed.sort((a, b) => a[0] - b[0]).map(([, item]) => item);
}

/** The sample's classes, and how the names of their subgroups start. */
const SAMPLE = {
  animal: /^animal-(mammal|bird|marine|reptile)/,
  plant: /^plant-/,
  food: /^food-(fruit|prepared|sweet)/,
  vehicle: /^transport-(ground|water|air)/,
  building: /^place-(building|religious)/,
  "musical instrument": /^musical-instrument/,
};

/** Twelve random emoji of each class. */
export function sampleEmoji() {
  const pictures = Object.entries(SAMPLE).flatMap(([label, subgroups]) =>
    shuffled(EMOJI.filter(({ subgroup }) => subgroups.test(subgroup)))
      .slice(0, 12)
      .map((emoji) => ({ ...emoji, label })),
  );
  return { classes: Object.keys(SAMPLE), pictures };
}

const [TESTED, CAPTIONS] = [30, 50];

/** Accuracy against prompts per class. The captions belong to other emoji than the tested ones. */
export async function figures(lab) {
  const names = Object.keys(descriptions);
  const groups = names.map((name) =>
    shuffled(EMOJI.filter(({ group }) => group === name.replace(" & ", "-"))),
  );
  const tested = groups.map((emoji) => emoji.slice(0, TESTED));
  const labels = tested.flatMap((emoji, label) => emoji.map(() => label));
  const pictures = await embedPictures(tested.flat().map(({ svg }) => svg));
  const curve = (kind, byClass) =>
    evaluate(pictures, labels, byClass, kind, "--full", "--draws", "20").curve.points;
  const captions = groups.map((emoji) =>
    emoji.slice(TESTED, TESTED + CAPTIONS).map((own) => own.caption),
  );
  // These are the templates that the lab's tiny CLIP uses in its own Figure 3.
  const { templates } = await createEmoji(lab).summary("#v=1&experiment=emoji");
  const filled = names.map((name) => templates.map((template) => template.replace("{}", name)));
  return {
    pictures: labels.length,
    classes: names.length,
    captions: curve("real-captions", captions),
    descriptions: curve("class-conditional", Object.values(descriptions)),
    templates: curve("templates", filled),
  };
}
