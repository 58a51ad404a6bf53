import type { FoundPart, Placement, Question, Report } from "../generated/report.js";
import type { Lab } from "../lab.js";
import type { Control } from "../protocol.js";
import type { Checked, Similarities, TableLabels } from "../worker/evaluation.js";
import type { ImageResults } from "./images.js";
import {
  type Dataset,
  type Inputs,
  type Part,
  type PromptEmbeddings,
  flatLabels,
  requestOf,
  typedArrays,
} from "./inputs.js";
import { type Contents, EvaluationWorker } from "./worker.js";

const STAGES = ["read", "score", "varyPrompts", "probe"] as const;

/** The stages of an evaluation, in order. Each adds to the report. */
export type Stage = (typeof STAGES)[number];

export interface EvaluateOptions {
  /** Ends the work at once, and frees its memory. */
  signal?: AbortSignal | undefined;
  /** The last stage to run. By default, all of them run. */
  until?: Stage | undefined;
  /** Is told the share of a stage that is done. */
  onProgress?: ((stage: Stage, share: number) => void) | undefined;
  /** Is given what has been found so far, after each stage. */
  onReport?: ((report: Report, images: ImageResults) => void) | undefined;
}

export interface Evaluated {
  report: Report;
  /** The same report, as `zslab evaluate` prints it. */
  json: string;
  /** What is known of each image. */
  images: ImageResults;
}

/** An array or a table among some files, and the role that is proposed for it. */
export interface AssignedPart extends Omit<FoundPart, "picks"> {
  /** Where it is in each of its files. */
  shards: Exclude<Part, File>[];
}

export interface Assigned {
  parts: AssignedPart[];
  /** If there is a question, the roles that depend on its answer have not been given yet. */
  question?: Question | undefined;
  /** The files that cannot be read, and why. */
  problems: { file: File; problem: string }[];
}

/** The files can be read in more than one way. Evaluate them again, with an answer to `question`. */
export class QuestionError extends Error {
  override name = "QuestionError";

  constructor(readonly question: Question) {
    const { id, text, readings } = question;
    const lines = readings.map(
      (own) => `answers: ${JSON.stringify({ [id]: own.answer })}  ${own.text}`,
    );
    super([`${text} To choose, add:`, ...lines].join("\n  "));
  }
}

/** Evaluates in one worker that it keeps, so that new settings do not read or hash the inputs again. */
export class Evaluator {
  readonly #worker: EvaluationWorker;
  #queue: Promise<unknown> = Promise.resolve();
  #evaluations = 0;

  constructor(lab: Lab) {
    this.#worker = new EvaluationWorker(lab.platform);
  }

  /** Lists the arrays and columns in each file. */
  outline(files: File[], signal?: AbortSignal): Promise<Contents[]> {
    return this.#inTurn(async () =>
      (await this.#worker.open(files, { signal })).map((own) => own.contents),
    );
  }

  /**
   * Proposes a role for each array and table in some files, apart from the roles that are `chosen`, by
   * label. A file's name may be a path. Hidden files and notes in a folder are passed over.
   */
  assign(
    files: File[],
    options: {
      chosen?: Record<string, Placement>;
      answers?: Record<string, string>;
      signal?: AbortSignal;
    } = {},
  ): Promise<Assigned> {
    const { chosen = {}, answers = {}, signal } = options;
    return this.#inTurn(async () => {
      const areData = await this.#worker.call("areDataFiles", [files.map(({ name }) => name)], {
        signal,
      });
      const data = files.filter(({ name }, at) => areData[at] || !name.includes("/"));
      const opened = (await this.#worker.open(data, { signal })).map((own, at) => ({
        ...own,
        file: data[at] as File,
      }));
      const readable = opened.filter(({ contents }) => "arrays" in contents);
      const ids = readable.map(({ id }) => id);
      const { parts, question } = await this.#worker.call("assign", [ids, chosen, answers], {
        signal,
      });
      return {
        parts: parts.map(({ picks, placement: { role, set }, ...part }) => ({
          ...part,
          placement: { role, set: set ?? undefined },
          shards: picks.map(({ file, array }) => ({
            file: readable[file]?.file as File,
            array: array ?? undefined,
          })),
        })),
        question: question ?? undefined,
        problems: opened.flatMap(({ file, contents }) =>
          "problem" in contents ? { file, ...contents } : [],
        ),
      };
    });
  }

  /**
   * Evaluates files or plain arrays. Bad input throws an `Error` that names the file and the position, and
   * files that are ambiguous throw a `QuestionError`. An earlier evaluation ends after its present stage.
   * Arrays are known by their identity, so pass a new array where its numbers have changed.
   */
  evaluate(inputs: Inputs | Dataset, options: EvaluateOptions = {}): Promise<Evaluated> {
    const { signal, until = "probe", onProgress, onReport } = options;
    const number = ++this.#evaluations;
    const begin = (stage: Stage): Control => {
      if (number !== this.#evaluations)
        throw new DOMException("A later evaluation took over.", "AbortError");
      onProgress?.(stage, 0);
      return { signal, report: (share) => onProgress?.(stage, share) };
    };
    return this.#inTurn(async () => {
      if (!STAGES.includes(until))
        throw new Error(`until: found ${until}, but it takes ${STAGES.join(", ")}.`);
      await ("width" in inputs ? this.#load(inputs, begin) : this.#read(inputs, begin));
      const { settings, target } = inputs;
      let found = valid(
        await this.#worker.call("restart", [{ ...settings }, target, flatLabels(inputs)], {
          signal,
        }),
      );
      onReport?.(found.report, found.images);
      for (const stage of STAGES.slice(1, STAGES.indexOf(until) + 1) as Exclude<Stage, "read">[]) {
        found = await this.#worker.call("advance", [stage], begin(stage));
        onReport?.(found.report, found.images);
      }
      return { ...found, json: await this.#worker.call("saved", [], { signal }) };
    });
  }

  /** The latest evaluation's predictions, as the CSV table that `zslab evaluate --predictions` writes. */
  predictionsCsv(): Promise<string> {
    return this.#inTurn(async () => valid(await this.#worker.call("predictionsCsv", [], {})).text);
  }

  /** The latest evaluation's best prompts and their class vectors, as JSON, if it has chosen any. */
  chosenPrompts(): Promise<string | undefined> {
    return this.#inTurn(async () => valid(await this.#worker.call("chosenPrompts", [], {})).text);
  }

  /** Labels the photos at `paths` from a table of file names. Without `classes`, its labels are the classes. */
  labelsOf(table: File, paths: string[], classes: string[] = []): Promise<TableLabels> {
    return this.#inTurn(async () => {
      const [{ id = -1, contents = {} } = {}] = await this.#worker.open([table], {});
      valid(contents);
      return valid(await this.#worker.call("labelsOf", [id, paths, classes], {}));
    });
  }

  /** One image's cosine similarity to each of some prompts, and to each of their classes. */
  similarities(image: ArrayLike<number>, prompts: PromptEmbeddings): Promise<Similarities> {
    const [own, others] = [Float32Array.from(image), Float32Array.from(prompts.embeddings)];
    const classes = Uint32Array.from(prompts.classes);
    return this.#inTurn(async () =>
      valid(await this.#worker.call("similarities", [own, others, classes], {})),
    );
  }

  /** Ends its worker, which frees the memory. It can still be used, and then reads its inputs again. */
  close(): void {
    this.#evaluations++;
    this.#worker.close();
  }

  async #read(inputs: Inputs, begin: (stage: Stage) => Control): Promise<void> {
    const [files, request] = requestOf(inputs);
    const identity = [...files, JSON.stringify(request)];
    if (this.#holds(identity)) return;
    const control = begin("read");
    const opened = await this.#worker.open(files, control);
    opened.forEach(({ contents }) => valid(contents));
    this.#worker.loaded = undefined;
    const { question } = valid(
      await this.#worker.call("read", [opened.map(({ id }) => id), request], control),
    );
    if (question) throw new QuestionError(question);
    this.#worker.loaded = identity;
  }

  async #load(dataset: Dataset, begin: (stage: Stage) => Control): Promise<void> {
    const { width, images, labels, keys, classes, captions, sets } = dataset;
    const extras = [
      dataset.trainImages,
      dataset.trainLabels,
      dataset.imageGroups,
      dataset.classGroups,
    ];
    const ofSets = (sets ?? []).flatMap((set) => [
      set.name,
      set.kind,
      set.embeddings,
      set.classes,
      set.texts,
    ]);
    const identity = [width, images, labels, keys, classes, captions, ...extras, ...ofSets];
    if (this.#holds(identity)) return;
    this.#worker.loaded = undefined;
    valid(await this.#worker.call("load", [typedArrays(dataset)], begin("read")));
    this.#worker.loaded = identity;
  }

  #holds(identity: unknown[]): boolean {
    const { loaded } = this.#worker;
    return (
      Array.isArray(loaded) &&
      loaded.length === identity.length &&
      identity.every((own, at) => own === loaded[at])
    );
  }

  /** The worker holds one evaluation, so each job waits for the one before it. */
  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => {});
    return result;
  }
}

function valid<T extends object>(result: Checked<T>): T {
  if ("problem" in result) throw new Error(result.problem);
  return result;
}
