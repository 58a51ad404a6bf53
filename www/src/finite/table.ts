// A finite world's file while it is being edited. An edit makes a new table and leaves the old one alone.

/** A weight is a number when it was loaded, and text when it was typed. */
export type Weight = number | string;

/** A world's file. It may also hold the author's notes, which the editor passes on unchanged. */
export interface WorldTable {
  images: string[];
  labels: string[];
  captions: string[];
  joint: Weight[][][];
  prompts?: Weight[][];
  pretraining_images?: Weight[];
}

export type Axis = "images" | "labels" | "captions";
export type Path = [keyof WorldTable, ...number[]];

/** The axes of each part, outermost first. */
const AXES: Record<keyof WorldTable, Axis[]> = {
  images: ["images"],
  labels: ["labels"],
  captions: ["captions"],
  joint: ["images", "labels", "captions"],
  prompts: ["labels", "captions"],
  pretraining_images: ["images"],
};

/** One change to a table. It is plain data, so that it can be stored and applied again. */
export type Edit =
  | { kind: "set"; path: Path; text: string }
  | { kind: "add"; axis: Axis }
  | { kind: "remove"; axis: Axis; position: number }
  | { kind: "include"; part: "prompts" | "pretraining_images"; isOn: boolean };

export function edited(table: WorldTable, edit: Edit): WorldTable {
  switch (edit.kind) {
    case "set":
      return withValue(table, edit.path, edit.text);
    case "add":
      return withAdded(table, edit.axis);
    case "remove":
      return without(table, edit.axis, edit.position);
    case "include":
      return { ...table, [edit.part]: edit.isOn ? implied(table)[edit.part] : undefined };
  }
}

/**
 * The core's message in the editor's terms. The core names a place in the file, counting from 0, as
 * in `joint[1][0][2] (image "b", …)` or `images[0]`. The editor counts from 1.
 */
export function inEditorTerms(message: string): string {
  const weights: Record<string, string> = {
    joint: "The weight",
    prompts: "The prompts’ weight",
    pretraining_images: "The pre-training weight",
  };
  // The first alternative passes over quoted names, which may look like places.
  return message
    .replaceAll(/"(?:[^"\\]|\\.)*"|(\w+)((?:\[\d+\])+)/g, (whole, part?: string, indices = "") => {
      if (!part) return whole;
      return weights[part] ?? `the name of ${part.slice(0, -1)} ${parseInt(indices.slice(1)) + 1}`;
    })
    .replaceAll(/^the/gm, "The");
}

type Nested = Weight | Nested[];

export function valueAt(table: WorldTable, [part, ...at]: Path): Weight {
  return at.reduce((list, i) => (list as Nested[])[i] ?? "", table[part] as Nested) as Weight;
}

function withValue(table: WorldTable, [part, ...at]: Path, value: string): WorldTable {
  const set = (list: Nested, [i, ...rest]: number[]): Nested =>
    i === undefined ? value : (list as Nested[]).with(i, set((list as Nested[])[i] ?? "", rest));
  return { ...table, [part]: set(table[part] as Nested, at) };
}

/** Adds an image, a label or a caption, with weights of 0. */
function withAdded(table: WorldTable, axis: Axis): WorldTable {
  let count = table[axis].length + 1;
  const name = (): string => `${axis.slice(0, -1)} ${count}`;
  while (table[axis].includes(name())) count++;
  const zeros = (like: Nested): Nested => (Array.isArray(like) ? like.map(zeros) : 0);
  const grown = along(table, axis, (list) => [...list, zeros(list[0] ?? 0)]);
  return { ...grown, [axis]: [...table[axis], name()] };
}

function without(table: WorldTable, axis: Axis, position: number): WorldTable {
  return along(table, axis, (list) => list.toSpliced(position, 1));
}

/** Changes every list that runs along `axis`. */
function along(table: WorldTable, axis: Axis, change: (list: Nested[]) => Nested[]): WorldTable {
  const visit = (list: Nested[], depth: number): Nested[] =>
    depth === 0 ? change(list) : list.map((inner) => visit(inner as Nested[], depth - 1));
  const parts = Object.entries(table).map(([part, list]: [string, Nested[] | undefined]) => {
    const depth = part in AXES ? AXES[part as keyof WorldTable].indexOf(axis) : -1;
    return [part, list && depth >= 0 ? visit(list, depth) : list];
  });
  return Object.fromEntries(parts) as WorldTable;
}

/** The values that the optional parts have when they are left out: the joint weights, added up. */
function implied({
  labels,
  captions,
  joint,
}: WorldTable): Required<Pick<WorldTable, "prompts" | "pretraining_images">> {
  const total = (weights: (Weight | undefined)[]): number =>
    Number(weights.reduce((sum: number, weight) => sum + (Number(weight) || 0), 0).toPrecision(12));
  return {
    prompts: labels.map((_, k) =>
      captions.map((_, z) => total(joint.map((image) => image[k]?.[z]))),
    ),
    pretraining_images: joint.map((image) => total(image.flat())),
  };
}
