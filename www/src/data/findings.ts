// Claims about data in the Gaussian world, each with settings that demonstrate it.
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
