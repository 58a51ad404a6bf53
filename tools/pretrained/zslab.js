// Embeds and scores with the command `zslab`, through files in a temporary folder.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { onWhite } from "../emoji/draw.js";

/** The side of the model's pictures. */
export const SIDE = 224;

const folder = mkdtempSync(join(tmpdir(), "zslab-pretrained-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let count = 0;
const freshPath = (ending) => join(folder, `${count++}${ending}`);

function zslab(...args) {
  const options = { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: 1e8 };
  return execFileSync(process.env.ZSLAB ?? "zslab", args, options);
}

function listFile(items) {
  const path = freshPath(".txt");
  writeFileSync(path, items.map((item) => `${item}\n`).join(""));
  return path;
}

/** Gives the array as `zslab evaluate` names it, and its rows. */
function embed(option, input, array, length) {
  const path = freshPath(".npz");
  zslab("embed", option, input, "--out", path);
  const npy = unzipSync(readFileSync(path))[`${array}.npy`];
  const values = new Float32Array(npy.slice(10 + npy[8] + 256 * npy[9]).buffer);
  const width = values.length / length;
  const rows = Array.from({ length }, (_, at) => values.subarray(at * width, (at + 1) * width));
  return { array: `${path}:${array}`, rows };
}

export const embedTexts = (texts) => embed("--texts", listFile(texts), "prompts", texts.length);

/** Draws SVG images over white, and embeds them. */
export async function embedPictures(svgs) {
  const pictures = freshPath("");
  mkdirSync(pictures);
  for (const [at, svg] of svgs.entries()) {
    const path = join(pictures, `${String(at).padStart(4, "0")}.png`);
    await onWhite(svg).resize(SIDE, SIDE).toFile(path);
  }
  return embed("--photos", pictures, "images", svgs.length);
}

/** The report on some embedded pictures and their labels. `byClass` holds each class's prompts. */
export function evaluate(pictures, labels, byClass, kind, ...options) {
  const owners = byClass.flatMap((texts, owner) => texts.map(() => owner));
  const report = zslab(
    ...["evaluate", "--images", pictures.array, "--labels", listFile(labels)],
    ...["--prompts", embedTexts(byClass.flat()).array, "--prompt-classes", listFile(owners)],
    ...["--kind", kind, ...options],
  );
  return JSON.parse(report);
}
