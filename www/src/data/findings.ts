// Claims about data in the Gaussian world and on the circle, each with settings that demonstrate it.
import type { Finding } from "../shell/Findings.svelte";

export const FINDINGS: Finding[] = [
  {
    claim: "With few pairs, more pairs help most.",
    reason: "The learned predictor is still rough, so most of its error is estimation error.",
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
    claim: "Tikhonov’s filter saturates, and the cut-off does not.",
    reason:
      "When the data are much smoother than the kernel, only the cut-off turns that smoothness into a faster rate.",
    changes: { ...ON_CIRCLE, pair_decay: 3, image_decay: 1.2 },
  },
  {
    claim: "The rate fails without the assumption.",
    reason:
      "Mirroring an arc changes no exponent, but the kernel now treats unrelated images as similar. The error falls much more slowly than predicted.",
    changes: { ...ON_CIRCLE, pair_decay: 2, misalignment: 0.7 },
  },
  {
    claim: "A caption that says much is slow to learn.",
    reason:
      "With little noise, there is more fine detail to learn, so the slope comes closer to −½.",
    changes: { ...ON_CIRCLE, pair_decay: 0.6, image_decay: 1.2, caption_decay: 1.2 },
  },
];
