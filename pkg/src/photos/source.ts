// Where a model's files come from: the Hugging Face hub, or a folder that the user chose.
import { messageOf } from "../protocol.js";
import type { Piece } from "./types.js";

export type Range = Pick<Piece, "file" | "start" | "end">;

export interface Source {
  /** The version of the files, once it is known. Later requests keep to it. */
  revision: string | undefined;
  /** A small file, or undefined if there is no such file. */
  whole(file: string, signal?: AbortSignal): Promise<Blob | undefined>;
  /** Some bytes of a file, or undefined if there is no such file. `onBytes` is told how many have come. */
  range(
    range: Range,
    signal?: AbortSignal,
    onBytes?: (count: number) => void,
  ): Promise<Uint8Array<ArrayBuffer> | undefined>;
}

export const HUB = "https://huggingface.co";

/** The name of a model on the hub, from that name or from the address of its page. */
export function hubName(text: string): string {
  const [, name] =
    /^(?:https:\/\/huggingface\.co\/)?(\w[\w.-]*\/\w[\w.-]*)(?:\/(?:tree\/main\/?)?)?$/.exec(
      text.trim(),
    ) ?? [];
  if (name) return name;
  throw new Error(`“${text}” is not a model’s name, which has the form owner/model.`);
}

export class HubSource implements Source {
  revision: string | undefined;

  constructor(
    private readonly hub: string,
    private readonly name: string,
  ) {}

  async whole(file: string, signal?: AbortSignal): Promise<Blob | undefined> {
    const response = await this.#request(file, {}, signal);
    return response?.blob().catch((cause: unknown) => broken(cause, signal));
  }

  async range(
    { file, start, end }: Range,
    signal?: AbortSignal,
    onBytes?: (count: number) => void,
  ): Promise<Uint8Array<ArrayBuffer> | undefined> {
    // This form of the header needs no preflight request, which the hub's file servers may refuse.
    const response = await this.#request(file, { range: `bytes=${start}-${end - 1}` }, signal);
    if (!response?.body) return undefined;
    const reader = response.body.getReader();
    if (response.status !== 206) {
      await reader.cancel();
      throw new Error("the server does not send parts of files");
    }
    const bytes = new Uint8Array(end - start);
    for (let count = 0; count < bytes.length; onBytes?.(count)) {
      const { value } = await reader.read().catch((cause: unknown) => broken(cause, signal));
      if (!value) return broken("the file ended early", signal);
      bytes.set(value, count);
      count += value.length;
    }
    return bytes;
  }

  async #request(
    file: string,
    headers: Record<string, string>,
    signal: AbortSignal | undefined,
  ): Promise<Response | undefined> {
    const url = `${this.hub}/${this.name}/resolve/${this.revision ?? "main"}/${encodeURIComponent(file)}`;
    // The rounded weights are stored, so the browser's own cache need not hold the large originals.
    const options = { cache: "no-store", referrerPolicy: "no-referrer" } as const;
    const response = await fetch(url, { ...options, headers, signal: signal ?? null }).catch(
      (cause: unknown) => broken(cause, signal),
    );
    if (response.status === 404) return undefined;
    if (response.status === 401 || response.status === 403) {
      throw new Error("the hub has no public model of that name");
    }
    if (!response.ok) throw new Error(`the hub answered with the status ${response.status}`);
    this.revision ??= response.headers.get("x-repo-commit") ?? undefined;
    return response;
  }
}

function broken(cause: unknown, signal: AbortSignal | undefined): never {
  signal?.throwIfAborted();
  throw new Error(`the connection failed (${messageOf(cause)})`, { cause });
}

const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** The `config.json` of the model among some files, if they hold one. A file's name may be a path. */
function configOf(files: File[]): File | undefined {
  const configs = files.filter(({ name }) => baseName(name) === "config.json");
  const [config] = configs.sort((a, b) => a.name.length - b.name.length);
  return config;
}

/** Whether some files are a model's folder: they hold a `config.json` and weights. */
export function isModelFolder(files: File[]): boolean {
  const hasWeights = files.some(({ name }) =>
    /(^|\/|_)model(-[^/]*)?\.(safetensors|bin)$/.test(name),
  );
  return hasWeights && configOf(files) !== undefined;
}

export class FolderSource implements Source {
  revision = undefined;
  /** The folder's name. */
  readonly name: string;
  /** It tells this folder from others of the same name. */
  readonly stamp: string;
  readonly #files: Map<string, File>;

  constructor(files: File[]) {
    const folder = configOf(files)?.name.replace(/config\.json$/, "") ?? "";
    const own = files.filter(({ name }) => name === folder + baseName(name));
    this.#files = new Map(own.map((file) => [baseName(file.name), file]));
    this.name = baseName(folder.slice(0, -1)) || "model";
    const read = own.filter(({ name }) => /\.(json|safetensors)$/.test(name));
    const stamps = read.map(({ size, lastModified }) => `${size}-${lastModified}`);
    this.stamp = stamps.sort().join();
  }

  async whole(file: string): Promise<Blob | undefined> {
    return this.#files.get(file);
  }

  async range({ file, start, end }: Range): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const found = this.#files.get(file);
    if (found && found.size < end) throw new Error(`${file} is cut short`);
    return found && new Uint8Array(await found.slice(start, end).arrayBuffer());
  }
}
