// A set of prompts keeps one colour and one shape in every card.
import type { Report } from "zeroshot-lab/embeddings";
import type { Key } from "../../draw/keys.js";
import type { Palette } from "../../draw/palette.js";
import { shapes } from "../../draw/plane.js";

const COLOURS = [
  "indirect",
  "clip",
  "spectral",
  "barlow",
  "density",
  "vicreg",
  "rule",
  "mole",
  "swan",
] as const;

/** A long name without its middle, because the names of sets often differ only at their ends. */
export function shortened(name: string): string {
  const letters = [...name];
  return letters.length <= 36
    ? name
    : `${letters.slice(0, 14).join("")}…${letters.slice(-21).join("")}`;
}

/** A class's name. A bare number would read as a count. */
export function className({ understood }: Report, position: number): string {
  const name = understood.classes[position] ?? "";
  return name === String(position) ? `class ${position}` : name;
}

export function setKey(palette: Palette, position: number, name: string): Key {
  const colour = palette[COLOURS[position] ?? "ink"];
  return { label: shortened(name), colour, dash: "none", mark: shapes(position, [[11, 7]], 3.4) };
}

export function probeKey(palette: Palette): Key {
  return { label: "linear probe, with labels", colour: palette.ink, dash: "6 3" };
}
