// Claims about prompts, each with settings that demonstrate it. The browser tests check every claim.
import type { Finding } from "../shell/Findings.svelte";

export const THEOREM_1_FINDINGS: Finding[] = [
  {
    claim: "Unbiased prompts cannot make up for poor captions.",
    reason: "A prompt cannot recover what the captions never mention.",
    changes: { theta: 0.2, prompts: "unbiased", map: "prompt_shift" },
  },
  {
    claim: "Perfect captions cannot make up for biased prompts.",
    reason:
      "The captions hold all the information, but the prompts link them to the wrong classes.",
    changes: { theta: 1, prompts: "class-conditional", prompt_shift: 1.5, map: "prompt_shift" },
  },
  {
    claim: "The error can be far below its upper bound.",
    reason:
      "Vague captions make the model underconfident, and narrow prompts make it overconfident. The two effects can cancel.",
    changes: {
      theta: 0.5,
      prompts: "class-conditional",
      prompt_shift: 0,
      prompt_spread: 0.5,
      map: "prompt_spread",
    },
  },
];

export const PREDICTOR_FINDINGS: Finding[] = [
  {
    claim: "The zero-shot rule ignores how common a class is.",
    reason:
      "The rule compares an image with the average prompt of each class, so a rare class counts as much as a common one. When dogs are rare, it predicts “dog” too often, even with perfect captions and prompts.",
    changes: { theta: 1, prior: 0.3, prompts: "unbiased", predictor: "rule" },
  },
  {
    claim: "Pre-training on other images does not change the indirect predictor.",
    reason:
      "That predictor depends only on which captions an image gets. The zero-shot rule and the density predictor, which scores how well an image and a caption go together, also depend on how common each caption was in pre-training. So they do change.",
    changes: { theta: 0.7, image_shift: 0.4, prompts: "unbiased", predictor: "density" },
  },
  {
    claim: "With many classes, most mistakes are near misses.",
    reason:
      "The classes lie on a circle, and an image is usually mistaken for a neighbouring class. Top-3 accuracy counts an image as correct if its class is among the three highest scores.",
    changes: { classes: 8, separation: 1.6, top_k: 3, prompts: "unbiased", predictor: "indirect" },
  },
];

const IN_SCENES = { world: "scenes", written_prompts: "" };

export const SCENE_FINDINGS: Finding[] = [
  {
    claim: "Real captions work as prompts, but it takes many.",
    reason:
      "Most captions do not say whether it is day or night. With many of them, their other details average out.",
    changes: { ...IN_SCENES, question: "time", prompts: "unbiased", prompts_per_class: 128 },
  },
  {
    claim: "A good prompt says what sets its class apart.",
    reason:
      "A template is a fixed sentence with a gap, such as “an animal at …”. Here one template for each class is enough.",
    changes: { ...IN_SCENES, question: "time", prompts: "template", prompts_per_class: 1 },
  },
  {
    claim: "No prompt can ask for what captions never say.",
    reason:
      "No caption said which way an animal faces, so the model never learned what “left” and “right” mean.",
    changes: { ...IN_SCENES, question: "facing", prompts: "template", prompts_per_class: 64 },
  },
];
