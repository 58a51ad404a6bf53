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

/** Files to evaluate. */
export interface Inputs {
  /** The image embeddings, as [image, dim], in one file or in several shards. */
  images: Part | Part[];
  /** Each image's class, by its number from 0 or by its name. */
  labels: Part | Part[];
  /** The 1 to 8 sets of prompts to compare. */
  sets: Prompts[];
  /** The names of the classes, in the order of their numbers. */
  classes?: Part | undefined;
  /** The embedding of each image's own caption, as [image, dim]. */
  captions?: Part | Part[] | undefined;
  /** The chosen answer for the id of each question that these files have raised. */
  answers?: Record<string, string> | undefined;
  settings?: Partial<Settings> | undefined;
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
export interface Dataset {
  /** The number of dimensions of every embedding. */
  width: number;
  /** The image embeddings, one after another. */
  images: ArrayLike<number>;
  /** Each image's class, as a position in `classes`. An image with -1 or `null` is left out. */
  labels: ArrayLike<number | null>;
  /** Each image's file name or id. With them, the order of the rows does not affect the report. */
  keys?: string[] | undefined;
  /** The names of the classes. */
  classes: string[];
  /** The 1 to 8 sets of prompts to compare. */
  sets: PromptEmbeddings[];
  /** The embedding of each image's own caption, one after another. */
  captions?: ArrayLike<number> | undefined;
  settings?: Partial<Settings> | undefined;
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
    labels: pickAll(inputs.labels, "labels"),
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

/** The dataset in typed arrays. Those would round or wrap a bad value silently, so it is checked first. */
export function typedArrays(dataset: Dataset): SentArrays {
  const check = (value: number, least: number, name: string): number => {
    if (Number.isInteger(value) && value >= least && value <= MAX_INTEGER) return value;
    throw new Error(`${name}: found ${value}, but it takes a whole number from ${least}.`);
  };
  const floats = (values: ArrayLike<number>, name: string): Float32Array => {
    if (values instanceof Float32Array) return values;
    if (typeof values?.[0] === "number") return Float32Array.from(values);
    throw new Error(`${name}: it takes one flat array of numbers.`);
  };
  return {
    width: check(dataset.width, 2, "width"),
    images: floats(dataset.images, "images"),
    labels: Int32Array.from(dataset.labels ?? [], (label) => check(label ?? -1, -1, "labels")),
    keys: Array.from(dataset.keys ?? [], String),
    classes: Array.from(dataset.classes ?? [], String),
    captions: dataset.captions && floats(dataset.captions, "captions"),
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
