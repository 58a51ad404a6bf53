// The entries of legends. A class or a predictor looks the same wherever it is drawn.
import type { Estimator, Objective, Predictor } from "zeroshot-lab";
import { CLASSES, OBJECTIVES } from "../words.js";
import { type Palette, classColour } from "./palette.js";
import { shapes } from "./plane.js";

export interface Key {
  label: string;
  colour: string;
  /** A line, with this dash pattern; "none" is solid. */
  dash?: string;
  /** A path around (11, 7). */
  mark?: string;
  isHollow?: boolean;
  opacity?: number;
}

export const MARKS = {
  circle: shapes(0, [[11, 7]], 3.6),
  square: "M8,4h6v6h-6z",
  block: "M6,2h10v10h-10z",
  triangle: shapes(1, [[11, 7.5]], 3.2),
  star: shapes(5, [[11, 7]], 3.4),
  diamond: "M11,2l4.5,5-4.5,5-4.5-5z",
  band: "M1,2h20v10h-20z",
  times: "M7,3l8,8m0-8l-8,8",
};

export function classKey(palette: Palette, label: number, name: string): Key {
  return { label: name, colour: classColour(palette, label), mark: shapes(label, [[11, 7]], 3.6) };
}

/** Those of a Gaussian world's classes. */
export function classKeys(palette: Palette, classes: number): Key[] {
  return CLASSES.slice(0, classes).map((name, label) => classKey(palette, label, name));
}

export function predictorKey(predictor: Predictor | Objective | Estimator, palette: Palette): Key {
  switch (predictor) {
    case "direct":
      return { label: "direct", colour: palette.ink, dash: "none" };
    case "indirect":
      return { label: "indirect", colour: palette.indirect, dash: "6 3" };
    case "density":
      return { label: "density", colour: palette.density, dash: "3 2.5" };
    case "rule":
      return { label: "ideal rule", colour: palette.rule, dash: "11 3" };
    case "clip":
      return { label: OBJECTIVES.clip, colour: palette.clip, dash: "1.5 3" };
    case "vicreg":
      return { label: OBJECTIVES.vicreg, colour: palette.vicreg, dash: "7 2.5 1.5 2.5" };
    case "spectral":
      return { label: OBJECTIVES.spectral, colour: palette.spectral, dash: "4 2" };
    case "barlow":
      return { label: OBJECTIVES.barlow, colour: palette.barlow, dash: "10 2 1.5 2 1.5 2" };
    case "conditional_mean":
      return { label: "conditional mean", colour: palette.ink, dash: "none" };
    case "information_density":
      return { label: "density, paper’s form", colour: palette.density, dash: "3 2.5" };
    case "all_pairs_density":
      return { label: "density, all pairs", colour: palette.rule, dash: "11 3" };
    case "kernel_cca":
      return { label: "kernel CCA", colour: palette.indirect, dash: "4 2" };
  }
}
