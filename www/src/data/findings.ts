// Claims about data in the Gaussian world and on the circle, each with settings that demonstrate it.
import type { Finding } from "../shell/Findings.svelte";

export const FINDINGS: Finding[] = [
  {
    claim: "With few pairs, more pairs help most.",
    reason: "The model has seen too little data, so most of its error is estimation error.",
    changes: {
      theta: 0.95,
      pairs: 60,
      prompt_count: 4000,
      prompts: "unbiased",
      learner: "conditional_mean",
    },
  },
  {
    claim: "With many pairs, only better captions help.",
    reason:
      "The model has nearly reached the indirect predictor, so only that predictor’s own error is left.",
    changes: {
      theta: 0.4,
      pairs: 8000,
      prompt_count: 4000,
      prompts: "unbiased",
      learner: "conditional_mean",
    },
  },
  {
    claim: "CLIP learns the indirect predictor.",
    reason:
      "Its probabilities end up far closer to the indirect predictor’s than to the direct predictor’s.",
    changes: { pairs: 8000, prompt_count: 4000, prompts: "unbiased", learner: "clip" },
  },
];

const ON_CIRCLE = { world: "circle", experiment: "circle-pairs", image_decay: 2, caption_decay: 2 };

export const CIRCLE_FINDINGS: Finding[] = [
  {
    claim: "On very smooth data, the cut-off learns faster than Tikhonov regularisation.",
    reason:
      "Tikhonov regularisation gains nothing from smoothness beyond a limit that the kernel sets. The cut-off has no such limit, so its error falls faster.",
    changes: { ...ON_CIRCLE, pair_decay: 3, image_decay: 1.2 },
  },
  {
    claim: "If an assumption is broken, the error falls more slowly than predicted.",
    reason:
      "Mirroring an arc leaves the predicted slope unchanged. But the kernel now treats some images as similar although their captions are very different.",
    changes: { ...ON_CIRCLE, pair_decay: 2, misalignment: 0.7 },
  },
  {
    claim: "The more informative the captions are, the more pairs it takes to learn them.",
    reason:
      "With little noise, the relation between image and caption has more fine detail. The estimation error falls more slowly, with a slope closer to −½.",
    changes: { ...ON_CIRCLE, pair_decay: 0.6, image_decay: 1.2, caption_decay: 1.2 },
  },
];
