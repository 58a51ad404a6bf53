/**
 * `zeroshot-lab/photos`: a pretrained SigLIP or CLIP model, which embeds photos and texts on this machine.
 *
 * ```js
 * const model = createPhotos(await createLab()).model();
 * await model.download("vision");
 * const [{ embedding }] = await model.embedPhotos([file]);
 * ```
 *
 * @module
 */
import type { Lab } from "./lab.js";
import { PretrainedModel } from "./photos/model.js";
import { FolderSource, HUB, HubSource, type Source, hubName } from "./photos/source.js";
import { storedIds } from "./photos/store.js";
import type { FolderLabels } from "./photos/types.js";
import { Workers } from "./photos/worker.js";

export type { EngineOptions } from "./photos/gpu.js";
export type { PhotoOptions, PretrainedModel, TextOptions } from "./photos/model.js";
export { isModelFolder } from "./photos/source.js";
export type * from "./photos/types.js";

export const DEFAULT_MODEL = "google/siglip-base-patch16-224";

export interface Photos {
  /**
   * A model, by its name on the hub, by the files of its folder, or by the `id` of a stored one.
   * Nothing is fetched yet.
   */
  model(source?: string | File[]): PretrainedModel;
  /** The models of which this browser has stored anything. */
  stored(): Promise<PretrainedModel[]>;
  /** The files that are neither hidden nor in a folder of thumbnails. A file's name may be a path. */
  withoutIgnored(files: File[]): Promise<File[]>;
  /** Labels each path with the name of its own folder. Without `classes`, the folders are the classes. */
  labelsFromFolders(paths: string[], classes?: string[]): Promise<FolderLabels>;
}

/** A name on the hub never holds this, so it marks the id of a folder. */
const STAMP = "//";

/** The pretrained models of a lab. `hub` is the address of the Hugging Face hub, or of a mirror. */
export function createPhotos(lab: Lab, { hub = HUB }: { hub?: string } = {}): Photos {
  const workers = new Workers(lab.platform);
  const models = new Map<string, PretrainedModel>();

  function opened(id: string, name: string, source: Source): PretrainedModel {
    const found = new PretrainedModel(workers, source, name, id);
    models.set(id, found);
    return found;
  }

  function model(source: string | File[] = DEFAULT_MODEL): PretrainedModel {
    if (typeof source !== "string") {
      const folder = new FolderSource(source);
      return opened(STAMP + folder.name + STAMP + folder.stamp, folder.name, folder);
    }
    if (source.startsWith(STAMP)) {
      const name = source.split(STAMP)[1] ?? "";
      return models.get(source) ?? opened(source, name, new FolderSource([]));
    }
    const name = hubName(source);
    return models.get(name) ?? opened(name, name, new HubSource(hub, name));
  }

  return {
    model,
    stored: async () => (await storedIds()).map((id) => model(id)),
    async withoutIgnored(files) {
      const paths = files.map(({ name }) => name);
      const areIgnored = await workers.once((worker) => worker.call("areIgnored", [paths]));
      return files.filter((_, at) => !areIgnored[at]);
    },
    labelsFromFolders: (paths, classes = []) =>
      workers.once((worker) => worker.call("labelsFromFolders", [paths, classes])),
  };
}
