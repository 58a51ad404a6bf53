// Words for a model's towers and their sizes.
import type { Tower } from "zeroshot-lab/photos";

export const TOWERS: Record<Tower, string> = { text: "text encoder", vision: "image encoder" };

export function megabytes(bytes: number): string {
  return bytes > 0 && bytes < 1e6
    ? "under 1 MB"
    : `${Math.round(bytes / 1e6).toLocaleString("en")} MB`;
}
