// `zeroshot-lab/embeddings`: zero-shot prediction with any model's embeddings, read from files.
import type { ArrayPick, Kind, Outline, Report, Request, Settings } from "./generated/report.js";
import type { Lab } from "./lab.js";
import { onDemand } from "./modules.js";
import type { Platform, WorkerHandle } from "./options.js";
import { type Control, messageOf } from "./protocol.js";
import { Remote } from "./remote.js";
import type { EvaluateCalls, Sent } from "./worker/evaluate.js";

export type * from "./generated/report.js";

declare const EVALUATE_SCRIPT: string;

/** A file, or one array, list or column in it. */
export type Part = File | { file: File; array?: string | undefined };

/** Prompts that are pooled into one classifier. */
export interface Prompts {
  /** One [class, prompt, dim] array, a [class, dim] array for each template, or a flat [prompt, dim] list. */
  prompts: Part | Part[];
  /** The class of each prompt in a flat list. */
  classes?: Part | undefined;
  /** The words of each template, or of each prompt. */
  texts?: Part | undefined;
  /** By default templates, unless the classes have unequal numbers of prompts. */
  kind?: Kind | undefined;
  /** By default that of its file. */
  name?: string | undefined;
}

/** What to evaluate. */
export interface Inputs {
  /** [image, dim]. */
  images: Part;
  /** Each image's class, by its number from 0 or by its name. */
  labels: Part;
  /** The prompts to compare: 1 to 8 sets. */
  sets: Prompts[];
  /** The classes' names, in the order of their numbers. */
  classes?: Part | undefined;
  /** [image, dim]: each image's own caption. */
  captions?: Part | undefined;
  settings?: Partial<Settings> | undefined;
}

const STAGES = ["read", "score", "varyPrompts", "probe"] as const;

/** The stages of an evaluation, in order. Each adds to the report. */
export type Stage = (typeof STAGES)[number];

export interface EvaluateOptions {
  /** Ends the work at once, and frees its memory. */
  signal?: AbortSignal | undefined;
  /** The last stage to run. By default, all of them run. */
  until?: Stage | undefined;
  /** Told the share of a stage that is done. */
  onProgress?: ((stage: Stage, share: number) => void) | undefined;
  /** Given the report so far, after each stage. */
  onReport?: ((report: Report) => void) | undefined;
}

export interface Evaluated {
  report: Report;
  /** The same, as `zslab evaluate` prints it. */
  json: string;
}

/** What a file holds, or why it cannot be read. */
export type Contents = { arrays: Outline[] } | { problem: string };

/** Looks at the files' headers, and reads none of their data. */
export function outline(lab: Lab, files: File[], signal?: AbortSignal): Promise<Contents[]> {
  return withWorker(lab, async (worker) => {
    const contents: Contents[] = [];
    for (const file of files) {
      try {
        contents.push({ arrays: await worker.call("outline", [await sent(file)], { signal }) });
      } catch (error) {
        signal?.throwIfAborted();
        contents.push({ problem: messageOf(error) });
      }
    }
    return contents;
  });
}

/** Evaluates some prompts. Bad input throws an `Error` that names the file and the position. */
export function evaluate(
  lab: Lab,
  inputs: Inputs,
  { signal, until = "probe", onProgress, onReport }: EvaluateOptions = {},
): Promise<Evaluated> {
  return withWorker(lab, async (worker) => {
    if (!STAGES.includes(until)) {
      throw new Error(`until: found ${until}, but it takes ${STAGES.join(", ")}.`);
    }
    const [files, request] = requestOf(inputs);
    const begin = (stage: Stage): Control => {
      onProgress?.(stage, 0);
      return { signal, report: (share: number) => onProgress?.(stage, share) };
    };
    const given = await Promise.all(files.map(sent));
    let report = await worker.call("read", [given, request], begin("read"));
    onReport?.(report);
    for (const stage of STAGES.slice(1, STAGES.indexOf(until) + 1) as Exclude<Stage, "read">[]) {
      report = await worker.call("advance", [stage], begin(stage));
      onReport?.(report);
    }
    return { report, json: await worker.call("saved", [], { signal }) };
  });
}

/** Each file once, and a request that names them by position. */
function requestOf({
  images,
  labels,
  classes,
  captions,
  sets,
  settings,
}: Inputs): [File[], Request] {
  const files: File[] = [];
  const pick = (part: Part, role: string): ArrayPick => {
    const { file, array } = part instanceof File ? { file: part, array: undefined } : { ...part };
    if (!(file instanceof File)) throw new Error(`${role}: it takes a File, or { file, array }.`);
    if (!files.includes(file)) files.push(file);
    return { file: files.indexOf(file), array };
  };
  const request: Request = {
    images: pick(images, "images"),
    labels: pick(labels, "labels"),
    classes: classes && pick(classes, "classes"),
    captions: captions && pick(captions, "captions"),
    sets: (sets ?? []).map(({ prompts, classes, texts, ...others }) => ({
      ...others,
      prompts: [prompts].flat().map((part) => pick(part, "prompts")),
      classes: classes && pick(classes, "classes"),
      texts: texts && pick(texts, "texts"),
    })),
    // The module fills in what is left out.
    settings: { ...settings } as Settings,
  };
  return [files, request];
}

/** A browser's worker reads a file piece by piece. Node's cannot, so it is given the bytes. */
async function sent(file: File): Promise<Sent> {
  const content = "FileReader" in globalThis ? file : new Uint8Array(await file.arrayBuffer());
  return { name: file.name, size: file.size, content };
}

const modules = new WeakMap<Platform, () => Promise<WebAssembly.Module>>();

/** A module's memory never shrinks, so each job has a worker that ends with it. */
async function withWorker<T>(
  { platform }: Lab,
  job: (worker: Remote<EvaluateCalls>) => Promise<T>,
): Promise<T> {
  const load = modules.get(platform) ?? onDemand(platform, "evaluate.wasm", "The files’ reader");
  modules.set(platform, load);
  const start = (): WorkerHandle => platform.startWorker(EVALUATE_SCRIPT);
  const worker = new Remote<EvaluateCalls>(await load(), start, false);
  try {
    return await job(worker);
  } finally {
    worker.stop(new Error("The evaluation has ended."));
  }
}
