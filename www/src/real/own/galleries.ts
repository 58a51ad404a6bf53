// Selects the images behind a class, a confusion, a group or a step of the outlook.
import type {
  GroupScore,
  ImageResults,
  Outlook,
  Predictions,
  Report,
  Step,
} from "zeroshot-lab/embeddings";
import { className } from "./looks.js";

/** A URL of a small picture of the image at a position in the input. */
export type Thumbnail = (image: number) => string | undefined | Promise<string | undefined>;

/** Some results, and the position of the set of prompts that is being looked at. */
export interface Shown {
  report: Report;
  images: ImageResults;
  set: number;
}

export interface Gallery {
  title: string;
  shown: Shown;
  /** Each part lists the positions of its images. No part is empty. */
  parts: { heading: string; images: number[] }[];
}

type Test = (label: number, predicted: number, image: number) => boolean;

function predictionsOf({ images, set }: Shown): Predictions {
  return images.sets[set] as Predictions;
}

function gallery(title: string, shown: Shown, tests: Record<string, Test>): Gallery {
  const { label, predicted } = predictionsOf(shown);
  const part = ([heading, test]: [string, Test]): Gallery["parts"][number] => {
    const images: number[] = [];
    label.forEach((own, image) => test(own, predicted[image] ?? -1, image) && images.push(image));
    return { heading, images };
  };
  return {
    title,
    shown,
    parts: Object.entries(tests)
      .map(part)
      .filter(({ images }) => images.length > 0),
  };
}

export function ofClass(shown: Shown, own: number): Gallery {
  return gallery(className(shown.report, own), shown, {
    "Mistaken for another class": (label, predicted) => label === own && predicted !== own,
    "Classified correctly": (label, predicted) => label === own && predicted === own,
    "Images of other classes that were predicted to be this one": (label, predicted) =>
      label >= 0 && label !== own && predicted === own,
    "Unlabelled images that were predicted to be this class": (label, predicted) =>
      label < 0 && predicted === own,
  });
}

export function ofConfusion(shown: Shown, own: number, other: number): Gallery {
  const [first, second] = [own, other].map((label) => className(shown.report, label));
  return gallery(`${first} → ${second}`, shown, {
    [`Labelled ${first}, but predicted to be ${second}`]: (label, predicted) =>
      label === own && predicted === other,
  });
}

export function ofGroup(shown: Shown, { name, classes }: GroupScore): Gallery {
  const members = new Set(classes);
  return gallery(name, shown, {
    "In the wrong group": (label, predicted) => members.has(label) && !members.has(predicted),
    "In the right group, but the wrong class": (label, predicted) =>
      members.has(label) && members.has(predicted) && label !== predicted,
    "Classified correctly": (label, predicted) => members.has(label) && label === predicted,
  });
}

/** The steps that are known, cheapest first. */
export function stepsOf({ today, unlimited_prompts, best_wording, labels }: Outlook): Step[] {
  return [today, unlimited_prompts ?? [], best_wording ?? [], labels].flat();
}

/** The images that a step changes, among all the classes or in `only` one. */
export function ofStep(shown: Shown, outlook: Outlook, step: Step, only?: number): Gallery {
  const hits = shown.images.steps[stepsOf(outlook).indexOf(step) - 1];
  const where =
    (isRightToday: boolean, test: (hit: number) => boolean): Test =>
    (label, predicted, image) =>
      label >= 0 &&
      (only ?? label) === label &&
      (label === predicted) === isRightToday &&
      test(hits?.[image] ?? NaN);
  const title = step.name + (only === undefined ? "" : `: ${className(shown.report, only)}`);
  if (step === outlook.today) {
    return gallery(title, shown, {
      Misclassified: where(false, () => true),
      "Classified correctly": where(true, () => true),
    });
  }
  if (step === outlook.unlimited_prompts) {
    return gallery(title, shown, {
      "Wrong today, but right with some halves of the prompts": where(false, (hit) => hit < 0),
      "Right today, but wrong with some halves of the prompts": where(true, (hit) => hit > 1.001),
      "Wrong with every half of the prompts": where(false, (hit) => hit === 0),
    });
  }
  return gallery(title, shown, {
    "Wrong today, and usually right after this step": where(false, (hit) => hit >= 0.5),
    "Right today, and usually wrong after this step": where(true, (hit) => hit < 0.5),
    "Still wrong after this step": where(false, (hit) => hit < 0.5),
  });
}

/** The images whose two best classes are closest. */
export function leastCertain(shown: Shown): Gallery {
  const names = shown.report.predicted?.least_certain.map(({ image }) => image) ?? [];
  const images = [...new Set(names.map((name) => shown.images.names.indexOf(name)))];
  return {
    title: "The least certain images",
    shown,
    parts: [{ heading: "Closest first", images }],
  };
}

/** An image's name. A bare number would read as a count. */
export function imageName({ names }: ImageResults, image: number): string {
  const name = names[image] ?? "";
  return name === String(image) ? `row ${image}` : name;
}

/** What the prompts say of an image, and what its label says. */
export function verdict(shown: Shown, image: number): string {
  const { label, predicted, runner_up } = predictionsOf(shown);
  const [own, first, second] = [label, predicted, runner_up].map((classes) =>
    className(shown.report, classes[image] ?? -1),
  );
  if ((label[image] ?? -1) < 0) return `${first}, or else ${second}`;
  return label[image] === predicted[image] ? `${own}` : `${own} → ${first}`;
}
