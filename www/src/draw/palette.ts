// Charts write these colours into their SVG, so that a download needs no style sheet.
// Colour is never the only cue: classes also differ in shape, and predictors in dash or marker.
import { interpolateLab, piecewise } from "d3-interpolate";
import { CLASSES } from "../words.js";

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
  owl: "#2e9147",
  fox: "#d1343c",
  frog: "#0f9fb0",
  bee: "#b08f00",
  crab: "#d65aa8",
  swan: "#6c7a89",
  mole: "#8a5a36",
  newt: "#7a9c16",
  unsure: "#d9d7d2",
  indirect: "#8040c8",
  density: "#c2256e",
  rule: "#3553c9",
  clip: "#007f6b",
  vicreg: "#8c6d00",
  spectral: "#b8420f",
  barlow: "#0b6fa4",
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
  owl: "#63c97c",
  fox: "#ff7078",
  frog: "#52d3e2",
  bee: "#ead04a",
  crab: "#f598d2",
  swan: "#aab6c3",
  mole: "#c79a76",
  newt: "#b2d455",
  unsure: "#5a5f68",
  indirect: "#c6a1ff",
  density: "#ff8ab8",
  rule: "#94a9ff",
  clip: "#3fd0b6",
  vicreg: "#dcc553",
  spectral: "#ff9468",
  barlow: "#66c2f5",
};

/** A finite world may have more labels than there are colours, which then repeat. */
export function classColour(palette: Palette, label: number): string {
  return palette[CLASSES[label % CLASSES.length] ?? "ink"];
}

/** A class's colour, faded towards the background. A `strength` of 1 is the full colour. */
export function tint(palette: Palette, label: number, strength: number): string {
  return interpolateLab(palette.card, classColour(palette, label))(strength);
}

/**
 * The probability at a position from 0 to 1 along a colour scale. With many classes, probabilities
 * stay near one in `classes`, so the scale has its middle there and is twice as steep.
 */
export function probabilityAt(position: number, classes: number): number {
  if (classes <= 2) return position;
  const [towards, against] = [Math.sqrt(position), Math.sqrt(1 - position) * (classes - 1)];
  return towards / (towards + against);
}

/** The position of a probability along that scale. */
export function positionOf(probability: number, classes: number): number {
  if (classes <= 2) return probability;
  const [towards, against] = [(probability * (classes - 1)) ** 2, (1 - probability) ** 2];
  return towards / (towards + against);
}

/** The colour at a position on the scale of class 1's probability. Its opposite is class 0, or all the others. */
export function probabilityColours(
  palette: Palette,
  classes: number,
): (position: number) => string {
  return piecewise(interpolateLab, [
    classes === 2 ? palette.cat : palette.muted,
    palette.unsure,
    palette.dog,
  ]);
}

/** The same colour scale, pale enough to lie behind points. */
export function paleProbabilityColours(
  palette: Palette,
  classes: number,
): (position: number) => string {
  const pale = (end: number): string =>
    interpolateLab(palette.card, probabilityColours(palette, classes)(end))(0.3);
  return piecewise(interpolateLab, [pale(0), palette.card, pale(1)]);
}
