// How the outlook was estimated, in words, for the page and for the saved report.
import type { Outlook, Report, Suggestion, Validation } from "zeroshot-lab/embeddings";
import { counted } from "../../words.js";

export const HEADLINES: Record<Suggestion, string> = {
  "more-prompts": "Write more prompts",
  "other-prompts": "Use the best wording at hand",
  labels: "Label some images",
  neither: "Neither prompts nor labels would gain much",
  inconclusive: "These images show no clear gain",
};

const VALIDATIONS: Record<Validation, string> = {
  "training-images": "It learned from your separate training images.",
  groups: "It was tested in five folds, each of which keeps your groups of images together.",
  "near-copies":
    "It was tested in five folds. Your images look independent, and any near copies stay in one fold.",
  clusters:
    "Your images may include near copies, which make cross-validation look too good. So each interval covers two tests: an optimistic one, and a pessimistic one that holds out whole clusters of similar images. To narrow the interval, add a separate training set, or a table that gives each image’s group.",
};

export function caveat({ understood }: Report, { images }: Outlook): string {
  const sample =
    images < understood.images
      ? ` The later rows of the chart were tested on ${images.toLocaleString("en")} of them.`
      : "";
  return `The bars are 95% intervals. Every number is an estimate from ${counted(understood.images, "labelled image")}, so other images would give somewhat different results.${sample}`;
}

/** Each kind of step, how it was estimated, and the term of the paper that it stands in for. */
export function explanations({ validation }: Outlook): [string, string][] {
  return [
    [
      "Unlimited prompts",
      "This extrapolates from the gain between half of your prompts and all of them. This gain corresponds to the paper’s prompt variance, which is the error from having only a few prompts.",
    ],
    [
      "The best wording at hand",
      "The lab picks the best of all your prompts on half of the images, and tests them on the other half. This gain is related to the paper’s prompt bias, which is the error from prompts that differ from real captions. Wording that you have not tried may do better.",
    ],
    [
      "Labelled images",
      `A linear classifier starts from your prompts and relies on them less as labels are added. It approximates the paper’s direct predictor, so its gain includes what captions omit (residual dependence) and any prompt bias that is left. ${validation ? VALIDATIONS[validation] : ""}`,
    ],
  ];
}
