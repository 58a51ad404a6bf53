import type { Preset } from "zeroshot-lab";

const RATES = "How fast does the error fall with more data?";
const SIZES = "How do the embedding width and the batch size affect each objective?";

/** The title of each preset's figure, and its name on the workbench if it is offered there. */
export const PRESETS: Record<Preset, { title: string; name?: string }> = {
  custom: { title: "Your experiment", name: "the defaults" },
  "figure-2": { title: "The paper’s Figure\u00a02, computed here", name: "Figure 2" },
  "prompts-per-class": {
    title: "How many prompts does it take?",
    name: "accuracy against prompts",
  },
  "pair-rates": { title: RATES, name: "error against pairs" },
  "prompt-rates": { title: RATES, name: "error against prompts" },
  widths: { title: SIZES, name: "embedding widths" },
  "batch-sizes": { title: SIZES, name: "batch sizes" },
  scenes: { title: "A small CLIP on the scenes", name: "the scenes" },
  emoji: { title: "A tiny CLIP on emoji", name: "the emoji" },
  "embedding-dims": { title: SIZES },
  batches: { title: "Batch sizes at equal epochs, where larger batches take fewer steps" },
};
