import type { Screen } from "zeroshot-lab";

/** The name of each screen in the navigation. */
export const NAMES: Record<Screen, string> = {
  story: "Story",
  why: "Why",
  prompts: "Prompts",
  data: "Data",
  encoders: "Encoders",
  real: "Real images",
  workbench: "Workbench",
};

/** The link that each screen opens on the first visit. */
export const START: Record<Screen, string> = {
  story: "#v=1&experiment=scenes&screen=story",
  why: "#v=1&experiment=figure-2",
  prompts: "#v=1&experiment=prompts-per-class&screen=prompts",
  data: "#v=1&experiment=pair-rates&screen=data",
  encoders: "#v=1&experiment=widths&screen=encoders",
  real: "#v=1&screen=real&images=photos",
  workbench: "#v=1&screen=workbench",
};
