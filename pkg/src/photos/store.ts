// Keeps what belongs to one model in the browser's Cache Storage, for later visits and offline use.

/** The service worker removes only caches with a prefix of its own, so these outlast a release. */
const PREFIX = "zeroshot-lab-model ";

/** Cache Storage is missing in Node and on plain HTTP, and a browser may forbid it. */
async function orElse<T>(work: () => Promise<T>, otherwise: T): Promise<T> {
  try {
    return await work();
  } catch {
    return otherwise;
  }
}

/** The ids of the models that have anything stored. */
export async function storedIds(): Promise<string[]> {
  const names = await orElse(() => caches.keys(), []);
  return names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
}

/** Whatever the browser refuses to store stays in memory, so that no download is lost. */
export class Store {
  readonly #unstored = new Map<string, Blob>();
  readonly #cacheName: string;

  constructor(id: string) {
    this.#cacheName = PREFIX + id;
  }

  get isStored(): boolean {
    return this.#unstored.size === 0;
  }

  async has(key: string): Promise<boolean> {
    return this.#unstored.has(key) || (await this.#match(key)) !== undefined;
  }

  async get(key: string): Promise<ArrayBuffer | undefined> {
    const found = this.#unstored.get(key) ?? (await this.#match(key));
    return found && orElse(() => found.arrayBuffer(), undefined);
  }

  async put(key: string, content: BlobPart): Promise<void> {
    const blob = new Blob([content]);
    if (await this.offer(key, blob)) this.#unstored.delete(key);
    else this.#unstored.set(key, blob);
  }

  /** Stores something only if there is room, and gives whether there was. */
  offer(key: string, content: BodyInit): Promise<boolean> {
    return orElse(async () => {
      await (await caches.open(this.#cacheName)).put(urlOf(key), new Response(content));
      return true;
    }, false);
  }

  /** Tries again to store what is only in memory. */
  async retry(): Promise<void> {
    for (const [key, blob] of [...this.#unstored]) await this.put(key, blob);
  }

  async delete(key: string): Promise<void> {
    this.#unstored.delete(key);
    await orElse(async () => (await caches.open(this.#cacheName)).delete(urlOf(key)), false);
  }

  async clear(): Promise<void> {
    this.#unstored.clear();
    await orElse(() => caches.delete(this.#cacheName), false);
  }

  #match(key: string): Promise<Response | undefined> {
    return orElse(() => caches.match(urlOf(key), { cacheName: this.#cacheName }), undefined);
  }
}

/** A cache's keys must be addresses. This one is never fetched. */
function urlOf(key: string): string {
  return `https://model.invalid/${key}`;
}
