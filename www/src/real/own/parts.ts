// The arrays in the user's files, and the part that each plays.
import type { Inputs, Kind, Outline, Prompts } from "zeroshot-lab/embeddings";

export const SINGLE_ROLES = {
  images: "Images",
  labels: "Labels",
  classes: "Class names",
  captions: "The images’ captions",
};

export const SET_ROLES = {
  prompts: "prompts",
  owners: "each prompt’s class",
  texts: "the prompts’ texts",
};

export type Role = keyof typeof SINGLE_ROLES | keyof typeof SET_ROLES | "unused";

export interface Part extends Outline {
  file: File;
  /** Its file's name, and its own. No two parts share one. */
  label: string;
  role: Role;
  /** The set that it belongs to, by the label of the part that began it. */
  set?: string | undefined;
  /** Whether the user gave it its role, which no guess may then change. */
  isChosen?: boolean;
  /** Of a text table that has several. */
  column?: string;
}

export const KINDS: Record<Kind, string> = {
  templates: "templates",
  "class-conditional": "class-conditional",
  "real-captions": "real captions",
};

export function partOf(file: File, outline: Outline): Part {
  const label = outline.name ? `${file.name}:${outline.name}` : file.name;
  return { ...outline, file, label, role: "unused" };
}

/** Those that have prompts, in the order of the parts. */
export function setsOf(parts: Part[]): string[] {
  return [...new Set(parts.flatMap(({ role, set }) => (role === "prompts" && set ? [set] : [])))];
}

/** What no part is yet, and an evaluation needs. */
export function missing(parts: Part[]): string[] {
  return ["images", "labels", "prompts"].filter(
    (role) => !parts.some((part) => part.role === role),
  );
}

export function inputsOf(parts: Part[], kinds: Record<string, Kind>): Inputs | undefined {
  const all = (role: Role, set?: string): Inputs["images"][] =>
    parts
      .filter((part) => part.role === role && part.set === set)
      .map(({ file, name, column }) => ({ file, array: name || column || undefined }));
  const sets = setsOf(parts).map((set): Prompts => {
    const [[classes], [texts]] = [all("owners", set), all("texts", set)];
    const kind = kinds[set] ?? (/caption/i.test(set) ? "real-captions" : undefined);
    return { prompts: all("prompts", set), classes, texts, kind };
  });
  const [[images], [labels]] = [all("images"), all("labels")];
  if (!images || !labels || sets.length === 0) return undefined;
  return { images, labels, sets, classes: all("classes")[0], captions: all("captions")[0] };
}
