import { zipSync } from "fflate";

/** Some files as one, since browsers hold back a burst of downloads. */
export async function zipped(files: File[]): Promise<Blob> {
  const read = async (file: File): Promise<[string, Uint8Array]> => [
    file.name,
    new Uint8Array(await file.arrayBuffer()),
  ];
  const members = Object.fromEntries(await Promise.all(files.map(read)));
  return new Blob([zipSync(members, { level: 0 }) as BlobPart], { type: "application/zip" });
}
