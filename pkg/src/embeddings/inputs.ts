// What can be evaluated, files or plain arrays, and the form in which each crosses to the worker.
import type { ArrayPick, Kind, Request, Settings } from "../generated/report.js";
import type { SentArrays } from "../worker/evaluation.js";

/** A file, or one array, list or column in it. */
export type Part = File | { file: File; array?: string | undefined };

/** Files of prompts that are pooled into one classifier. */
export interface Prompts {
  /** One [class, prompt, dim] array, a [class, dim] array for each template, or a flat [prompt, dim] list. */
  prompts: Part | Part[];
  /** The class of each prompt in a flat list. */
  classes?: Part | undefined;
  /** The text of each template, or of each prompt. */
  texts?: Part | undefined;
  /** By default they are templates, unless the classes have unequal numbers of prompts. */
  kind?: Kind | undefined;
  /** What the report calls the set. By default it is the name of its file. */
  name?: string | undefined;
}

/** What can change without reading the inputs again. */
export interface Adjustments {
  settings?: Partial<Settings> | undefined;
  /** The accuracy that is needed, from 0 to 1. The outlook names the cheapest step that reaches it. */
  target?: number | undefined;
  /** Labels for images that came without one: pairs of an image's position and its class's. */
  addedLabels?: [image: number, label: number][] | undefined;
}

/** Files to evaluate. */
export interface Inputs extends Adjustments {
  /** The image embeddings, as [image, dim], in one file or in several shards. */
  images: Part | Part[];
  /** Each image's class, by its number from 0 or by its name. Without labels, the images are only classified. */
  labels?: Part | Part[] | undefined;
  /** The 1 to 8 sets of prompts to compare. */
  sets: Prompts[];
  /** The names of the classes, in the order of their numbers. */
  classes?: Part | undefined;
  /** The embedding of each image's own caption, as [image, dim]. */
  captions?: Part | Part[] | undefined;
  /** The embeddings of separate images, from which the outlook learns what labels gain. */
  trainImages?: Part | Part[] | undefined;
  /** The labels of the training images. */
  trainLabels?: Part | Part[] | undefined;
  /** A column that names each image's group, such as its session. Folds keep a group together. */
  imageGroups?: Part | undefined;
  /** A table from classes to groups, for the accuracy by group. */
  classGroups?: Part | undefined;
  /** The chosen answer for the id of each question that these files have raised. */
  answers?: Record<string, string> | undefined;
}

/** Embeddings of prompts that are pooled into one classifier. */
export interface PromptEmbeddings {
  /** What the report calls the set. */
  name?: string | undefined;
  /** By default they are templates, unless the classes have unequal numbers of prompts. */
  kind?: Kind | undefined;
  /** The embeddings, one after another. The nth prompt of each class is of the nth template. */
  embeddings: ArrayLike<number>;
  /** Each prompt's class, as a position in the dataset's `classes`. */
  classes: ArrayLike<number>;
  /** The text of each template, or of each prompt. */
  texts?: string[] | undefined;
}

/** Plain arrays to evaluate. The embeddings need not have length 1. */
export interface Dataset extends Adjustments {
  /** The number of dimensions of every embedding. */
  width: number;
  /** The image embeddings, one after another. */
  images: ArrayLike<number>;
  /** Each image's class, as a position in `classes`. An image with -1 or `null` is only classified. */
  labels?: ArrayLike<number | null> | undefined;
  /** Each image's file name or id. With them, the order of the rows does not affect the report. */
  keys?: string[] | undefined;
  /** The names of the classes. */
  classes: string[];
  /** The 1 to 8 sets of prompts to compare. */
  sets: PromptEmbeddings[];
  /** The embedding of each image's own caption, one after another. */
  captions?: ArrayLike<number> | undefined;
  /** The embeddings of separate images to learn from, one after another. */
  trainImages?: ArrayLike<number> | undefined;
  /** The class of each training image. */
  trainLabels?: ArrayLike<number | null> | undefined;
  /** Each image's group, such as its session. Folds keep a group together. */
  imageGroups?: string[] | undefined;
  /** Each class's group, for the accuracy by group. */
  classGroups?: string[] | undefined;
}

/** Each file once, and a request that refers to them by position. The settings are sent separately. */
export function requestOf(inputs: Inputs): [File[], Request] {
  const files = new Map<File, number>();
  const pick = (part: Part, role: string): ArrayPick => {
    const { file, array } = part instanceof File ? { file: part, array: undefined } : { ...part };
    if (!(file instanceof File)) throw new Error(`${role}: it takes a File, or { file, array }.`);
    if (!files.has(file)) files.set(file, files.size);
    return { file: files.get(file) ?? 0, array };
  };
  const pickAll = (parts: Part | Part[], role: string): ArrayPick[] =>
    [parts].flat().map((part) => pick(part, role));
  const request: Request = {
    images: pickAll(inputs.images, "images"),
    labels: pickAll(inputs.labels ?? [], "labels"),
    train_images: pickAll(inputs.trainImages ?? [], "trainImages"),
    train_labels: pickAll(inputs.trainLabels ?? [], "trainLabels"),
    image_groups: inputs.imageGroups && pick(inputs.imageGroups, "imageGroups"),
    class_groups: inputs.classGroups && pick(inputs.classGroups, "classGroups"),
    classes: inputs.classes && pick(inputs.classes, "classes"),
    captions: pickAll(inputs.captions ?? [], "captions"),
    sets: (inputs.sets ?? []).map(({ prompts, classes, texts, ...others }) => ({
      ...others,
      prompts: pickAll(prompts, "prompts"),
      classes: classes && pick(classes, "classes"),
      texts: texts && pick(texts, "texts"),
    })),
    answers: { ...inputs.answers },
    settings: {} as Settings,
  };
  return [[...files.keys()], request];
}

const KINDS: (Kind | undefined)[] = [undefined, "templates", "class-conditional", "real-captions"];
const MAX_INTEGER = 2 ** 31 - 1;

/** A typed array would round or wrap a bad value silently, so each is checked first. */
function check(value: number, least: number, name: string): number {
  if (Number.isInteger(value) && value >= least && value <= MAX_INTEGER) return value;
  throw new Error(`${name}: found ${value}, but it takes a whole number from ${least}.`);
}

/** The added labels, as one flat array of pairs. */
export function flatLabels({ addedLabels = [] }: Adjustments): Uint32Array {
  const pairs = addedLabels.flatMap(([image, label]) => [image, label]);
  return Uint32Array.from(pairs, (value) => check(value, 0, "addedLabels"));
}

/** The dataset in typed arrays. */
export function typedArrays(dataset: Dataset): SentArrays {
  const labels = (values: Dataset["labels"], name: string): Int32Array =>
    Int32Array.from(values ?? [], (label) => check(label ?? -1, -1, name));
  const floats = (values: ArrayLike<number>, name: string): Float32Array => {
    if (values instanceof Float32Array) return values;
    if (typeof values?.[0] === "number") return Float32Array.from(values);
    throw new Error(`${name}: it takes one flat array of numbers.`);
  };
  return {
    width: check(dataset.width, 2, "width"),
    images: floats(dataset.images, "images"),
    labels: labels(dataset.labels, "labels"),
    keys: Array.from(dataset.keys ?? [], String),
    classes: Array.from(dataset.classes ?? [], String),
    captions: dataset.captions && floats(dataset.captions, "captions"),
    trainImages: dataset.trainImages?.length
      ? floats(dataset.trainImages, "trainImages")
      : new Float32Array(),
    trainLabels: labels(dataset.trainLabels, "trainLabels"),
    imageGroups: Array.from(dataset.imageGroups ?? [], (name) => String(name ?? "")),
    classGroups: Array.from(dataset.classGroups ?? [], (name) => String(name ?? "")),
    sets: (dataset.sets ?? []).map(({ name = "prompts", kind, embeddings, classes, texts }) => {
      if (!KINDS.includes(kind)) {
        throw new Error(`kind: found ${kind}, but it takes ${KINDS.slice(1).join(", ")}.`);
      }
      return {
        name: String(name),
        kind,
        embeddings: floats(embeddings, "embeddings"),
        classes: Uint32Array.from(classes ?? [], (own) => check(own, 0, "a set's classes")),
        texts: Array.from(texts ?? [], String),
      };
    }),
  };
}
