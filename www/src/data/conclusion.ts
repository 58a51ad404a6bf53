// The core's comparison of the remedies, in words.
import type { Change, Comparison, Effect, RemedyResult } from "zeroshot-lab";
import { percent, short } from "../words.js";

export const CHANGES: Record<Change, string> = {
  nothing: "No change",
  pairs: "4 × the pairs",
  prompts: "4 × the prompts",
  unbiased: "Unbiased prompts",
  captions: "Better captions",
};

/** The changes as the subject or object of a sentence. */
const PHRASES: Record<Change, string> = {
  nothing: "no change",
  pairs: "four times the pairs",
  prompts: "four times the prompts",
  unbiased: "unbiased prompts",
  captions: "better captions",
};

export function conclusion({ results, best, seeds }: Comparison): string {
  const changed = results.filter(({ change }) => change !== "nothing");
  const having = (effect: Effect): RemedyResult[] =>
    changed.filter((each) => each.effect === effect);
  const [helping, harming] = [having("helps"), having("harms")];
  if (having("negligible").length === changed.length) return "None of these makes much difference.";
  const listed = (some: RemedyResult[]): string =>
    new Intl.ListFormat("en").format(some.map(withSize));
  const sentences = [
    best && `The error falls most with ${listed(helping.filter(({ change }) => change === best))}.`,
    !best &&
      helping.length > 0 &&
      `The error falls with ${listed(helping)}${helping.length > 1 ? ", and there is no clear winner" : ""}.`,
    helping.length === 0 && `None of these clearly helps over ${seeds} runs.`,
    harming.length > 0 && `The error grows with ${listed(harming)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function withSize({ change, ratio }: RemedyResult): string {
  // No change removes the whole error, so a gain is never rounded up to 100%.
  const share = ratio < 0.005 ? "over 99%" : percent(Math.abs(1 - ratio));
  return `${PHRASES[change]} (by ${ratio < 2 ? share : `a factor of ${short(Number(ratio.toPrecision(2)))}`})`;
}
