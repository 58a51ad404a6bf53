// The roles that the parts of the user's files can have, and the inputs that they add up to.
import type { AssignedPart, Inputs, Kind, Part, Role } from "zeroshot-lab/embeddings";

export const SINGLE_ROLES = {
  images: "Images",
  labels: "Labels",
  classes: "Class names",
  captions: "The images’ captions",
  "train-images": "Training images",
  "train-labels": "Training labels",
  "image-groups": "Each image’s group",
  "class-groups": "Each class’s group",
} satisfies Partial<Record<Role, string>>;

export const SET_ROLES = {
  prompts: "prompts",
  "prompt-classes": "each prompt’s class",
  "prompt-texts": "the prompts’ texts",
} satisfies Partial<Record<Role, string>>;

export const KINDS: Record<Kind, string> = {
  templates: "templates",
  "class-conditional": "class-conditional",
  "real-captions": "real captions",
};

/** The identifiers of the sets that have prompts, in the order of the parts. */
export function setsOf(parts: AssignedPart[]): string[] {
  const sets = parts.flatMap(({ placement: { role, set } }) => (role === "prompts" && set) || []);
  return [...new Set(sets)];
}

/** The roles that an evaluation needs, and that no part has yet. */
export function missingRoles(parts: AssignedPart[]): string[] {
  return ["images", "prompts"].filter(
    (role) => !parts.some(({ placement }) => placement.role === role),
  );
}

export function inputsOf(parts: AssignedPart[]): Inputs | undefined {
  if (missingRoles(parts).length > 0) return undefined;
  const all = (role: Role, set?: string): Part[] =>
    parts
      .filter(({ placement }) => placement.role === role && placement.set === set)
      .flatMap(({ shards }) => shards);
  return {
    images: all("images"),
    labels: all("labels"),
    classes: all("classes")[0],
    captions: all("captions"),
    trainImages: all("train-images"),
    trainLabels: all("train-labels"),
    imageGroups: all("image-groups")[0],
    classGroups: all("class-groups")[0],
    sets: setsOf(parts).map((set) => ({
      prompts: all("prompts", set),
      classes: all("prompt-classes", set)[0],
      texts: all("prompt-texts", set)[0],
    })),
  };
}
