// The files that the user drops or chooses. A file from a folder is named by its path.

const MAX_FILES = 20_000;

/** The same file under another name. Its bytes are not copied. */
export function renamed(file: File, name: string): File {
  return new File([file], name, { lastModified: file.lastModified });
}

export function chosenFiles(list: FileList | null): File[] {
  return limited([...(list ?? [])]).map((file) =>
    renamed(file, file.webkitRelativePath || file.name),
  );
}

/** It must be called during the drop event, after which the browser hides the items. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(files);
  const found: File[] = [];
  for (const entry of entries) await collect(entry, found);
  return found;
}

async function collect(entry: FileSystemEntry, found: File[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    found.push(renamed(file, entry.fullPath.slice(1)));
    limited(found);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a folder's entries a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const inner of batch) if (!inner.name.startsWith(".")) await collect(inner, found);
  }
}

function limited(files: File[]): File[] {
  if (files.length <= MAX_FILES) return files;
  throw new Error(`The page takes up to ${MAX_FILES.toLocaleString("en")} files at once.`);
}
