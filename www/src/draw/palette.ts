// Charts write these colours into their SVG, so that a download needs no style sheet.
// Nothing is told by colour alone: classes differ in shape, and predictors in dash or marker.
import { interpolateLab, piecewise } from "d3-interpolate";

export const LIGHT = {
  page: "#f6f6f3",
  card: "#ffffff",
  ink: "#1b1f24",
  muted: "#59626e",
  line: "#e3e4e4",
  edge: "#c5c9ce",
  alarm: "#b3261e",
  cat: "#1f6fb8",
  dog: "#e06c00",
  unsure: "#d9d7d2",
  indirect: "#8040c8",
  clip: "#007f6b",
  vicreg: "#8c6d00",
};

export type Palette = typeof LIGHT;

export const DARK: Palette = {
  page: "#111418",
  card: "#1a1e24",
  ink: "#e9ebee",
  muted: "#a2aab6",
  line: "#2d333c",
  edge: "#48505c",
  alarm: "#ff8f85",
  cat: "#5aa9f0",
  dog: "#ffa14f",
  unsure: "#5a5f68",
  indirect: "#c6a1ff",
  clip: "#3fd0b6",
  vicreg: "#dcc553",
};

/** The colour of a probability of class 1. */
export function beliefScale({ cat, unsure, dog }: Palette): (probability: number) => string {
  return piecewise(interpolateLab, [cat, unsure, dog]);
}

/** The same, pale enough to lie behind points. */
export function washScale(palette: Palette): (probability: number) => string {
  const pale = (colour: string): string => interpolateLab(palette.card, colour)(0.3);
  return piecewise(interpolateLab, [pale(palette.cat), palette.card, pale(palette.dog)]);
}
