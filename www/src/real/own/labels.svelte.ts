// The labels that the user gives on the page. They are kept in the browser, for every data set alike.
import { StoredValue } from "../../state/stored.svelte.js";

/**
 * An image's id, and the name of a class that it was given. An image may have several, because the
 * same photos can be sorted by different questions.
 */
type Entry = [id: string, label: string];

function parse(text: string): Entry[] {
  const isEntry = (entry: unknown): entry is Entry =>
    Array.isArray(entry) && typeof entry[0] === "string" && typeof entry[1] === "string";
  return (JSON.parse(text) as unknown[]).filter(isEntry);
}

let stored: StoredValue<Entry[]> | undefined;

/** The labels that the user has given to some images, among some classes. */
export class PageLabels {
  readonly #store = (stored ??= new StoredValue("image-labels", parse, []));
  readonly #ids: string[];
  /** A repeated class name is told apart by its position. */
  readonly #classes: string[];

  constructor(ids: string[], classes: string[]) {
    this.#ids = ids;
    const first = positions(classes);
    this.#classes = classes.map((name, at) => (first(name)[0] === at ? name : `${name} #${at}`));
  }

  /** Pairs of an image's position and its class's, oldest first. */
  readonly pairs = $derived.by(() => {
    const entries = this.#store.value;
    if (entries.length === 0) return [];
    const [imagesOf, classesOf] = [positions(this.#ids), positions(this.#classes)];
    return entries.flatMap(([id, name]) =>
      classesOf(name).flatMap((label) =>
        imagesOf(id).map((image): [number, number] => [image, label]),
      ),
    );
  });

  /** False if the browser refuses to store the labels, which then last only for this visit. */
  get isStored(): boolean {
    return this.#store.isStored;
  }

  /** Gives an image a class, or takes its label away. */
  set(image: number, label?: number): void {
    const [id, name] = [this.#ids[image], this.#classes[label ?? -1]];
    this.#store.update((entries) => {
      const others = entries.filter((own) => own[0] !== id || !this.#classes.includes(own[1]));
      return id === undefined || name === undefined ? others : [...others, [id, name]];
    });
  }
}

/** A function that finds where a name stands in a list. */
function positions(names: string[]): (name: string) => number[] {
  const found: Record<string, number[]> = Object.create(null);
  names.forEach((name, at) => (found[name] ??= []).push(at));
  return (name) => found[name] ?? [];
}
