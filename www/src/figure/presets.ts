import type { Preset } from "zeroshot-lab";

const RATES = "How fast does the error fall?";
const SIZES = "How do sizes matter to each objective?";

/** The title of each preset's figure, and its name on the workbench if it is offered there. */
export const PRESETS: Record<Preset, { title: string; name?: string }> = {
  custom: { title: "Your experiment", name: "nothing" },
  "figure-2": { title: "The paper’s Figure\u00a02, computed here", name: "Figure 2" },
  "prompts-per-class": { title: "How many prompts does it take?", name: "prompts per class" },
  "pair-rates": { title: RATES, name: "rates in pairs" },
  "prompt-rates": { title: RATES, name: "rates in prompts" },
  widths: { title: SIZES, name: "embedding widths" },
  "batch-sizes": { title: SIZES, name: "batch sizes" },
  emoji: { title: "A tiny CLIP on emoji", name: "the emoji" },
  "embedding-dims": { title: SIZES },
  batches: { title: "Batch sizes at equal epochs, where larger batches take fewer steps" },
};
