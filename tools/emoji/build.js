// Writes the emoji's catalogue and sheet from their packages:
//   npm ci --prefix tools/emoji && npm run build --prefix tools/emoji
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { draw, sheet } from "./draw.js";
import { families } from "./families.js";

const require = createRequire(import.meta.url);
const { groups, subgroups } = require("emojibase-data/meta/groups.json");
const write = (name, data) =>
  writeFileSync(new URL(`../../crate/emoji/data/${name}`, import.meta.url), data);

// Skin tones are nested in their emoji, and left out. Regional letters have no group.
const listed = require("emojibase-data/en/data.json")
  .filter(({ group }) => group !== undefined && groups[group] !== "component")
  .toSorted((a, b) => a.order - b.order);
const emoji = [];
for (const each of listed) {
  const pictures = await draw(each.hexcode);
  if (pictures.length > 0) emoji.push({ ...each, pictures });
}

const family = families(emoji);
const rows = emoji.map(({ group, subgroup, pictures, label, tags = [] }, i) => {
  const vendors = pictures.map(({ vendor }) => vendor).join("");
  return [groups[group], subgroups[subgroup], family[i], vendors, label, tags.join(" ")];
});
const header = ["group", "subgroup", "family", "vendors", "name", "keywords"];
write("catalogue.tsv", [header, ...rows].map((row) => `${row.join("\t")}\n`).join(""));

const pictures = emoji.flatMap((each) => each.pictures);
write("sheet.webp", await sheet(pictures));
console.log(`${emoji.length} emoji, ${new Set(family).size} families, ${pictures.length} pictures`);
