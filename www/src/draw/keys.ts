// The entries of legends. A class or a predictor looks the same wherever it is drawn.
import type { Estimator, Objective, Predictor } from "zeroshot-lab";
import { CLASSES } from "../words.js";
import { type Palette, classColour } from "./palette.js";
import { shapes } from "./plane.js";

/** One entry of a legend. */
export interface Key {
  label: string;
  colour: string;
  /** A line, with this dash pattern; "none" is solid. */
  dash?: string;
  /** A marker, as an SVG path that is centred on (11, 7). */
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

/** The keys of a Gaussian world's classes. */
export function classKeys(palette: Palette, classes: number): Key[] {
  return CLASSES.slice(0, classes).map((name, label) => classKey(palette, label, name));
}

/** The key of a shaded band around a line. */
export function bandKey(label: string, palette: Palette): Key {
  return { label, colour: palette.muted, mark: MARKS.band, opacity: 0.25 };
}

/** All that the page needs to know of a predictor, an objective or an estimator. */
export interface Style {
  label: string;
  colour: keyof Palette;
  dash: string;
  /** The mark of a learner's measured points. */
  marker?: keyof typeof MARKS;
}

/** The objectives. A new one needs only its line here. */
export const OBJECTIVE_STYLES: Record<Objective, Style & { poolsByDensity: boolean }> = {
  clip: { label: "CLIP", colour: "clip", dash: "1.5 3", marker: "circle", poolsByDensity: true },
  vicreg: {
    label: "VICReg",
    colour: "vicreg",
    dash: "7 2.5 1.5 2.5",
    marker: "square",
    poolsByDensity: false,
  },
  spectral: {
    label: "Spectral",
    colour: "spectral",
    dash: "4 2",
    marker: "triangle",
    poolsByDensity: true,
  },
  barlow: {
    label: "Barlow Twins",
    colour: "barlow",
    dash: "10 2 1.5 2 1.5 2",
    marker: "star",
    poolsByDensity: false,
  },
};

export const LEARNER_STYLES: Record<Objective | Estimator, Style> = {
  ...OBJECTIVE_STYLES,
  conditional_mean: { label: "conditional mean", colour: "ink", dash: "none", marker: "circle" },
  information_density: {
    label: "density, paper’s form",
    colour: "density",
    dash: "3 2.5",
    marker: "square",
  },
  all_pairs_density: {
    label: "density, all pairs",
    colour: "rule",
    dash: "11 3",
    marker: "triangle",
  },
  kernel_cca: { label: "kernel CCA", colour: "indirect", dash: "4 2", marker: "circle" },
};

export const STYLES: Record<Predictor | Objective | Estimator, Style> = {
  direct: { label: "direct", colour: "ink", dash: "none" },
  indirect: { label: "indirect", colour: "indirect", dash: "6 3" },
  density: { label: "density", colour: "density", dash: "3 2.5" },
  rule: { label: "ideal rule", colour: "rule", dash: "11 3" },
  ...LEARNER_STYLES,
};

/** The name of each objective. */
export const OBJECTIVES = Object.fromEntries(
  Object.entries(OBJECTIVE_STYLES).map(([objective, { label }]) => [objective, label]),
) as Record<Objective, string>;

export function predictorKey(predictor: keyof typeof STYLES, palette: Palette): Key {
  const { label, colour, dash } = STYLES[predictor];
  return { label, colour: palette[colour], dash };
}
