import { untrack } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import type { Lab } from "zeroshot-lab";
import { type Dataset, Evaluator } from "zeroshot-lab/embeddings";
import {
  type FolderLabels,
  type Photos,
  type PretrainedModel,
  type Tower,
  createPhotos,
  isModelFolder,
} from "zeroshot-lab/photos";
import { StoredValue } from "../../state/stored.svelte.js";
import { messageOf } from "../../words.js";
import { Analysis } from "../own/analysis.svelte.js";
import { ModelAccess } from "./access.svelte.js";
import { Album, type Photo } from "./album.svelte.js";
import { isTable, photosIn } from "./chosen.js";
import { type Prompts, type Typed, promptsOf } from "./prompts.js";
import { DEFAULT_TEMPLATES, type Sample, precomputedTexts, samples } from "./samples.js";

/** The value of `source` for the user's own photos. */
export const OWN = "own";

/** A prompt is embedded only once the typing has paused for this long. */
const TYPING_MS = 300;

/** The photos and prompts that were last sent to be sorted. */
export interface Sorted {
  photos: Photo[];
  prompts: Prompts;
  dataset: Dataset;
}

/** What the tab holds. It outlives the screen, so photos go on being embedded behind other screens. */
export class Session {
  /** The name of a sample, or `OWN`. */
  source = $state("emoji");
  seed = $state(0);
  /** The table that labels the user's photos. Without one, their folders do. */
  table = $state.raw<File>();
  /** Why the latest files or model were not taken. */
  problem = $state<string>();
  labelProblem = $state<string>();
  /** The share of the new prompts that have been embedded, while that is under way. */
  textShare = $state<number>();
  sorted = $state.raw<Sorted>();

  readonly samples: Record<string, Sample>;
  readonly album = new Album();
  readonly analysis: Analysis;
  /** It answers small questions at once, while the analysis keeps its own worker busy. */
  readonly evaluator: Evaluator;
  /** The default model, whose embeddings the samples hold. */
  readonly standard: ModelAccess;
  /** Every model that has been chosen in this visit or stored in an earlier one, by its id. */
  readonly models = new SvelteMap<string, ModelAccess>();

  readonly #photos: Photos;
  readonly #kept = new StoredValue<Partial<Typed> & { model?: string }>("photos", readKept, {});
  #chosen = $state.raw<ModelAccess>();
  #edited = $state.raw<Record<string, Partial<Typed>>>({});
  /** The classes that the folders or the table give, and those of the sample that was open before. */
  #found = $state("");
  #carried = $state.raw<Typed>({ classes: "", templates: DEFAULT_TEMPLATES });
  #labels = $state.raw<FolderLabels & { files: File[] }>();

  constructor(lab: Lab) {
    this.#photos = createPhotos(lab);
    this.samples = samples(lab);
    this.analysis = new Analysis(lab);
    this.evaluator = new Evaluator(lab);
    this.standard = new ModelAccess(this.#photos.model(), precomputedTexts());
    this.models.set(this.standard.model.id, this.standard);
    void this.#photos.stored().then((models) => {
      for (const model of models) this.#accessOf(model);
      this.#chosen ??= this.models.get(this.#kept.value.model ?? "");
    });
    $effect.root(() => {
      $effect(() => this.#embedTexts());
      $effect(() => this.#embedPhotos());
      $effect(() => this.#findClasses());
      $effect(() => this.#findLabels());
      $effect(() => this.#sort());
    });
  }

  get sample(): Sample | undefined {
    return this.samples[this.source];
  }

  /** The model that embeds the user's own photos. */
  get chosen(): ModelAccess {
    return this.#chosen ?? this.standard;
  }

  get access(): ModelAccess {
    return this.sample ? this.standard : this.chosen;
  }

  get photos(): Photo[] {
    return this.sample?.photos ?? this.album.photos;
  }

  /** What the fields hold if the user has typed nothing. */
  get untyped(): Typed {
    const found = this.#found && { classes: this.#found, templates: DEFAULT_TEMPLATES };
    return this.sample?.typed ?? (found || this.#carried);
  }

  get typed(): Typed {
    const { classes, templates } =
      (this.sample ? this.#edited[this.source] : this.#kept.value) ?? {};
    return {
      classes: classes ?? this.untyped.classes,
      templates: templates ?? this.untyped.templates,
    };
  }

  readonly prompts: Prompts = $derived(promptsOf(this.typed));
  readonly #classNames: string = $derived(this.prompts.classes.join("\n"));
  readonly #newTexts: string[] = $derived(
    this.prompts.texts.filter((text) => !this.access.texts.has(text)),
  );
  readonly #canEmbedTexts: boolean = $derived(this.access.isReady("text"));
  readonly #canEmbedPhotos: boolean = $derived(
    this.chosen.isReady("vision") && !this.album.isComplete && !this.album.isPaused,
  );

  /** The towers that the prompts and photos are waiting for. */
  get needed(): Tower[] {
    const waits = {
      text: this.#newTexts.length > 0,
      vision: !this.sample && !this.album.isComplete,
    };
    const { status } = this.access;
    return (["text", "vision"] as const).filter(
      (tower) => waits[tower] && status?.[tower].missing !== 0,
    );
  }

  /** The folders or the sample's classes that label photos, but are not among the typed classes. */
  get unmatched(): string[] {
    const answers = this.sample?.answers.filter((name, at, all) => all.indexOf(name) === at);
    return answers?.filter((name) => this.#classOf(name) < 0) ?? this.#labels?.unmatched ?? [];
  }

  /** Takes what the user typed. An undefined field goes back to its untyped text. */
  type(changes: Partial<Record<keyof Typed, string | undefined>>): void {
    const change = <T>(before: T): T => ({ ...before, ...changes });
    if (!this.sample) return this.#kept.update(change);
    this.#edited = { ...this.#edited, [this.source]: change(this.#edited[this.source] ?? {}) };
  }

  /** Takes dropped or chosen files: photos, a table of their labels, or a model's folder. */
  async add(getFiles: () => File[] | Promise<File[]>): Promise<void> {
    await this.#trying(async () => {
      const files = await getFiles();
      if (isModelFolder(files)) return this.choose(files);
      const others = files.filter((file) => !isTable(file));
      const photos = await photosIn(others, this.#photos);
      if (others.length > 0 && photos.length === 0) {
        throw new Error("There were only hidden files and thumbnails, which are ignored.");
      }
      this.table = files.findLast(isTable) ?? this.table;
      this.album.add(photos);
      this.#showOwn();
    });
  }

  /** Changes the model of the user's photos, to one from the hub, from storage or from a folder. */
  async choose(source: string | File[]): Promise<void> {
    await this.#trying(async () => {
      if (Array.isArray(source) && !isModelFolder(source)) {
        throw new Error("That folder holds no config.json with a model.safetensors beside it.");
      }
      const access = this.#accessOf(this.#photos.model(source));
      if (access !== this.chosen) {
        this.chosen.cancel();
        this.chosen.model.close();
        this.album.forget();
      }
      this.#chosen = access;
      this.#kept.update((kept) => ({ ...kept, model: access.model.id }));
      if (access !== this.standard) this.#showOwn();
      // A folder is read at once and whole, because a later visit will not have its files.
      if (Array.isArray(source)) await access.download(["text", "vision"]);
    });
  }

  clear(): void {
    this.album.clear();
    this.table = this.problem = undefined;
  }

  #showOwn(): void {
    if (this.sample) this.#carried = this.typed;
    this.source = OWN;
  }

  async #trying(work: () => Promise<void>): Promise<void> {
    this.problem = undefined;
    await work().catch((cause: unknown) => (this.problem = messageOf(cause)));
  }

  #accessOf(model: PretrainedModel): ModelAccess {
    const known = this.models.get(model.id);
    const access = known?.model === model ? known : new ModelAccess(model);
    this.models.set(model.id, access);
    return access;
  }

  #classOf(answer: string): number {
    return this.prompts.classes.findIndex((name) => name.toLowerCase() === answer.toLowerCase());
  }

  #embedTexts(): (() => void) | undefined {
    const [access, texts, work] = [this.access, this.#newTexts, new AbortController()];
    if (texts.length === 0 || !this.#canEmbedTexts) return undefined;
    const onProgress = (share: number): void => void (this.textShare = share);
    const embed = async (): Promise<void> => {
      const results = await access.model.embedTexts(texts, { signal: work.signal, onProgress });
      results.forEach((result, at) => access.texts.set(texts[at] as string, result));
    };
    const timer = setTimeout(() => embed().catch((cause) => access.fail(cause)), TYPING_MS);
    this.textShare = 0;
    return () => {
      clearTimeout(timer);
      work.abort();
      this.textShare = undefined;
    };
  }

  #embedPhotos(): (() => void) | undefined {
    const [access, work] = [this.chosen, new AbortController()];
    if (!this.#canEmbedPhotos || this.album.files.length === 0) return undefined;
    untrack(() => this.album.embed(access.model, work.signal)).catch((cause) => access.fail(cause));
    return () => work.abort();
  }

  /** The labels of the user's files among `classes`. Without classes, it finds them too. */
  async #labelled(classes: string[]): Promise<FolderLabels> {
    const paths = this.album.files.map(({ name }) => name);
    if (paths.length === 0) return { classes, labels: [], unmatched: [] };
    if (!this.table) return this.#photos.labelsFromFolders(paths, classes);
    return { ...(await this.evaluator.labelsOf(this.table, paths, classes)), unmatched: [] };
  }

  #findClasses(): () => void {
    let isCurrent = true;
    const take = (classes: string[]): void => {
      if (isCurrent) this.#found = classes.length > 1 ? classes.join("\n") : "";
    };
    this.#labelled([]).then(
      ({ classes }) => take(classes),
      () => take([]),
    );
    return () => (isCurrent = false);
  }

  #findLabels(): (() => void) | undefined {
    if (this.sample) return undefined;
    const [classes, files] = [this.#classNames.split("\n"), this.album.files];
    let isCurrent = true;
    const take = (found: FolderLabels, problem?: string): void => {
      if (isCurrent) [this.#labels, this.labelProblem] = [{ ...found, files }, problem];
    };
    this.#labelled(classes).then(take, (cause) =>
      take({ classes, labels: [], unmatched: [] }, messageOf(cause)),
    );
    return () => {
      isCurrent = false;
      this.#labels = undefined;
    };
  }

  /** Each photo's class, or undefined while the labels are being found. */
  #labelsOf(photos: Photo[]): (number | null)[] | undefined {
    if (this.sample) return this.sample.answers.map((name) => this.#classOf(name));
    const found = this.#labels;
    if (!found) return undefined;
    const byPath = Object.fromEntries(found.files.map(({ name }, at) => [name, found.labels[at]]));
    return photos.map(({ path }) => byPath[path] ?? null);
  }

  #sort(): void {
    const { photos, prompts, access, seed } = this;
    const isSettled = this.sample !== undefined || this.album.isComplete || this.album.isPaused;
    const labels = this.#labelsOf(photos);
    if (photos.length === 0 || prompts.problem || this.#newTexts.length > 0 || !labels) {
      // The last sorting stays in view while its prompts are edited, but not for other photos.
      const before = untrack(() => this.sorted?.photos[0]);
      if (before && !photos.includes(before)) untrack(() => this.#unsort());
      return;
    }
    const { classes, texts, owners, templates } = prompts;
    const embeddings = joined(texts.flatMap((text) => access.texts.get(text)?.embedding ?? []));
    const kind = templates ? "templates" : "class-conditional";
    const dataset: Dataset = {
      width: embeddings.length / texts.length,
      images: joined(photos.map(({ embedding }) => embedding)),
      keys: photos.map(({ path }) => path),
      labels,
      classes,
      sets: [{ name: "prompts", kind, embeddings, classes: owners, texts: templates ?? texts }],
      settings: { seed },
    };
    this.sorted = { photos, prompts, dataset };
    const ids = photos.map(({ id }) => id);
    untrack(() => void this.analysis.run(dataset, isSettled ? { ids } : { ids, until: "score" }));
  }

  #unsort(): void {
    this.sorted = undefined;
    this.analysis.clear();
  }
}

export function joined(rows: Float32Array[]): Float32Array {
  const width = rows[0]?.length ?? 0;
  const all = new Float32Array(rows.length * width);
  rows.forEach((row, at) => all.set(row, at * width));
  return all;
}

function readKept(text: string): Record<string, string> {
  const fields = Object.entries(JSON.parse(text) as Record<string, string>);
  return Object.fromEntries(fields.filter(([, value]) => typeof value === "string"));
}

let session: Session | undefined;

export function photoSession(lab: Lab): Session {
  return (session ??= new Session(lab));
}
