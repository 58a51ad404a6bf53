// Settings that each make one point. The page computes the numbers; these only say what to look at.
import type { Finding } from "../shell/Findings.svelte";

export const OF_THEOREM_1: Finding[] = [
  {
    claim: "Unbiased prompts cannot mend poor captions.",
    reason: "What no caption says of the class, no prompt can recover.",
    changes: { theta: 0.2, prompts: "unbiased", map: "prompt_shift" },
  },
  {
    claim: "Perfect captions cannot mend biased prompts.",
    reason: "The captions carry all that matters, and the prompts then misread them.",
    changes: { theta: 1, prompts: "class-conditional", prompt_shift: 1.5, map: "prompt_shift" },
  },
  {
    claim: "The bound is no floor.",
    reason:
      "Vague captions make the model timid, and narrow prompts make it bold. The two can cancel.",
    changes: {
      theta: 0.5,
      prompts: "class-conditional",
      prompt_shift: 0,
      prompt_spread: 0.5,
      map: "prompt_spread",
    },
  },
];

export const OF_NAMING: Finding[] = [
  {
    claim: "The zero-shot rule ignores how common a class is.",
    reason:
      "It averages each class’s prompts, so a rare class gets as much room as a common one. Even with perfect captions and prompts, it names too many dogs.",
    changes: { theta: 1, prior: 0.3, prompts: "unbiased", predictor: "rule" },
  },
  {
    claim: "Shifted pre-training leaves the indirect route alone.",
    reason:
      "It asks only which captions an image gets. The density predictor and the rule also ask how rare each caption was in pre-training, so they move.",
    changes: { theta: 0.7, image_shift: 0.4, prompts: "unbiased", predictor: "density" },
  },
  {
    claim: "With many classes, most mistakes are near misses.",
    reason:
      "The classes lie on a circle, and an image is taken for its neighbours’. Counting the top three forgives that.",
    changes: { classes: 8, separation: 1.6, top_k: 3, prompts: "unbiased", predictor: "indirect" },
  },
];
