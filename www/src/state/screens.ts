import type { Screen } from "zeroshot-lab";

/** The name of each screen in the navigation. */
export const NAMES: Record<Screen, string> = {
  story: "Story",
  why: "Why",
  prompts: "Prompts",
  data: "Data",
  encoders: "Encoders",
  real: "Real images",
  paper: "Paper",
  workbench: "Workbench",
};

/** The presets of the screens that offer a choice of worlds: for the scenes, and for the other worlds. */
export const WORLD_PRESETS = {
  prompts: ["scene-prompts", "prompts-per-class"],
  data: ["scene-pairs", "pair-rates"],
  encoders: ["scene-widths", "widths"],
} as const;

/** The Data screen on the circle, which no other screen offers. */
export const CIRCLE = "#v=1&experiment=circle-pairs&screen=data";

/** The link that each screen opens on the first visit. */
export const START: Record<Screen, string> = {
  story: "#v=1&experiment=scenes&screen=story",
  why: "#v=1&experiment=figure-2",
  prompts: `#v=1&experiment=${WORLD_PRESETS.prompts[0]}&screen=prompts`,
  data: `#v=1&experiment=${WORLD_PRESETS.data[0]}&screen=data`,
  encoders: `#v=1&experiment=${WORLD_PRESETS.encoders[0]}&screen=encoders`,
  real: "#v=1&screen=real&images=photos",
  paper: "#v=1&screen=paper",
  workbench: "#v=1&screen=workbench",
};
