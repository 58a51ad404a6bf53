import type { Lab } from "zeroshot-lab";
import {
  type Dataset,
  Evaluator,
  type ImageResults,
  type Inputs,
  type Outlook,
  type Predictions,
  type Question,
  QuestionError,
  type Report,
  type Stage,
} from "zeroshot-lab/embeddings";
import { messageOf } from "../../words.js";
import { PageLabels } from "./labels.svelte.js";

/** While the user is labelling, only the accuracy follows. The slow steps wait for a pause of this length. */
const PAUSE_MS = 1500;

export interface RunOptions {
  /** A lasting id for each image, under which its label is stored. By default it comes from its name and embedding. */
  ids?: string[] | undefined;
  /** The last stage to run. By default, all of them run. */
  until?: Stage | undefined;
}

/** The evaluation of some embeddings, with the labels and the target that the user gives on the page. */
export class Analysis {
  report = $state.raw<Report>();
  images = $state.raw<ImageResults>();
  /** The last complete outlook. Its later steps stay in view while new ones are computed. */
  lastOutlook = $state.raw<Outlook>();
  /** The report as it is saved, once it is complete. */
  json = $state.raw<string>();
  progress = $state.raw<{ stage: Stage; share: number }>();
  /** Whether the work was cancelled before its end. */
  isStopped = $state(false);
  /** Whether the report is of earlier inputs. */
  isStale = $state(false);
  error = $state<string>();
  /** A question that the files raised. There are no results until it is answered. */
  question = $state.raw<Question>();
  labels = $state.raw<PageLabels>();
  /** The accuracy that the user needs, from 0 to 1. */
  target = $state<number>();

  readonly evaluator: Evaluator;
  #job: { inputs: Inputs | Dataset; options: RunOptions; isNew: boolean } | undefined;
  #work = new AbortController();
  #runs = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(lab: Lab) {
    this.evaluator = new Evaluator(lab);
  }

  /** The first set's predictions, once the images have been scored. */
  get predictions(): Predictions | undefined {
    return this.images?.sets[0];
  }

  /** Evaluates new inputs. The earlier results stay until the first new ones arrive. */
  run(inputs: Inputs | Dataset, options: RunOptions = {}): Promise<void> {
    this.#job = { inputs, options, isNew: true };
    this.isStale = true;
    return this.resume();
  }

  /** Evaluates the latest inputs again, as after a cancel. */
  resume(): Promise<void> {
    return this.#evaluate(this.#job?.options.until);
  }

  /** Gives an image a class, or takes the label that it was given away. */
  label(image: number, label?: number): void {
    this.labels?.set(image, label);
    void this.#evaluate("score");
    this.#timer = setTimeout(() => this.resume(), PAUSE_MS);
  }

  setTarget(target: number | undefined): Promise<void> {
    this.target = target;
    return this.resume();
  }

  /** Stops the work. What has been found so far stays. */
  cancel(): void {
    clearTimeout(this.#timer);
    this.#work.abort();
    this.#work = new AbortController();
    this.#runs++;
    this.isStopped = true;
    this.progress = undefined;
  }

  /** Stops the work, and forgets the inputs and the results. */
  forget(): void {
    this.cancel();
    this.#job = this.error = this.question = undefined;
    this.#dropResults();
  }

  /** The same, and it ends the worker, which frees its memory. */
  clear(): void {
    this.forget();
    this.evaluator.close();
  }

  #dropResults(): void {
    this.report = this.images = this.lastOutlook = this.json = this.labels = undefined;
  }

  async #evaluate(until: Stage = "probe"): Promise<void> {
    clearTimeout(this.#timer);
    const [job, { signal }, run] = [this.#job, this.#work, ++this.#runs];
    if (!job) return;
    const isLatest = (): boolean => run === this.#runs;
    const onProgress = (stage: Stage, share: number): void => {
      if (isLatest()) this.progress = { stage, share };
    };
    const onReport = (report: Report, images: ImageResults): void => {
      // Until the images are scored, an earlier report says more than the new one.
      if (!isLatest() || (images.sets.length === 0 && this.predictions)) return;
      [this.report, this.images, this.isStale] = [report, images, false];
    };
    this.json = this.error = this.question = undefined;
    this.isStopped = false;
    onProgress(job.isNew ? "read" : "score", 0);
    try {
      if (job.isNew) {
        const { report, images } = await this.evaluator.evaluate(job.inputs, {
          signal,
          onProgress,
          until: "read",
        });
        if (!isLatest()) return;
        const ids =
          job.options.ids ?? images.names.map((name, at) => `${images.fingerprints[at]}:${name}`);
        [this.labels, job.isNew] = [new PageLabels(ids, report.understood.classes), false];
      }
      const inputs = { ...job.inputs, target: this.target, addedLabels: this.labels?.pairs };
      const { report, json } = await this.evaluator.evaluate(inputs, {
        signal,
        onProgress,
        onReport,
        until,
      });
      if (isLatest() && until === "probe") [this.json, this.lastOutlook] = [json, report.outlook];
    } catch (cause) {
      if (!isLatest()) return;
      this.#dropResults();
      job.isNew = true;
      if (cause instanceof QuestionError) this.question = cause.question;
      else this.error = messageOf(cause);
    }
    if (isLatest()) this.progress = undefined;
  }
}
