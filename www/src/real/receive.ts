// Leads dropped or chosen files to the tab that can read them.
import { isModelFolder } from "zeroshot-lab/photos";
import type { App } from "../state/app.js";

// A name only picks the tab. There, a file's content decides its format.
const PHOTO = /\.(jpe?g|jfif|png|webp|gif|bmp|tiff?|hei[cf]|avif)$/i;
const ARRAYS = /\.(np[yz]|pth?|safetensors|parquet|arrow|feather)$/i;

function areForPhotos(files: File[], isOnPhotos: boolean): boolean {
  const has = (kind: RegExp): boolean => files.some(({ name }) => kind.test(name));
  if (isModelFolder(files)) return true;
  return isOnPhotos ? has(PHOTO) || !has(ARRAYS) : has(PHOTO) && !has(ARRAYS);
}

/** If the files cannot be listed, the tab shows why. */
export async function receive({ lab, address }: App, files: Promise<File[]>): Promise<void> {
  const { images } = address.reading.live;
  const tab = areForPhotos(await files.catch(() => []), images === "photos") ? "photos" : "files";
  if (images !== tab) address.edit({ images: tab });
  if (tab === "photos") {
    const { photoSession } = await import("./photos/session.svelte.js");
    await photoSession(lab).add(() => files);
  } else {
    const { ownEvaluation } = await import("./own/evaluation.svelte.js");
    await ownEvaluation(lab).add(() => files);
  }
}
