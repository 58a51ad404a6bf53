// The paper's Figures 3 and 4, as published: the mean and sample standard deviation over seeds of
// the results that Ronak Mehta and Zaid Harchaoui released at https://github.com/ronakdm/zeroshot.
import type { DataTable } from "../../draw/download.js";
import type { Value } from "../../figure/chart.js";
import figure3 from "./figure-3.csv?raw";
import figure4 from "./figure-4.csv?raw";

export type Top = "1" | "5";

export const MODELS = ["RN50", "ViT-B-32", "nllb-clip-base"] as const;

export interface Panel {
  /** The name by which links point at its chart. */
  name: string;
  title: string;
  /** Its rows of the published table, under their header. */
  table: DataTable;
}

function panels(csv: string, titles: Record<string, [name: string, title: string]>): Panel[] {
  const cell = (text: string, column: number): DataTable[number][number] =>
    column < 3 ? text : text === "" ? null : Number(text);
  const [header = [], ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return Object.entries(titles).map(([task, [name, title]]) => {
    const own = rows.filter((row) => row[1] === task).map((row) => row.map(cell));
    return { name, title, table: [header, ...own] };
  });
}

export const FIGURE_3 = panels(figure3, {
  1: ["figure-3-task-1", "Figure 3: classification task 1"],
  2: ["figure-3-task-2", "Figure 3: classification task 2"],
  3: ["figure-3-task-3", "Figure 3: classification task 3"],
});

export const FIGURE_4 = panels(figure4, {
  dtd: ["figure-4-dtd-textures", "Figure 4: textures (DTD dataset)"],
  flowers: ["figure-4-flowers", "Figure 4: flowers"],
  fgvc_aircraft: ["figure-4-fgvc-aircraft", "Figure 4: aircraft (FGVC dataset)"],
  sun397: ["figure-4-sun397-scenes", "Figure 4: scenes (SUN397 dataset)"],
  imagenet1k: ["figure-4-imagenet-1k", "Figure 4: objects (ImageNet-1k dataset)"],
});

/** A model's curve in a panel, and the level of its templates. */
export function accuracies({ table }: Panel, model: string, top: Top): [Value[], Value[]] {
  const [header = [], ...rows] = table;
  const all = rows
    .filter(([name]) => name === model)
    .map((row): Value => {
      const at = (name: string): number | null => row[header.indexOf(name)] as number | null;
      return {
        x: at("prompts_per_class"),
        value: at(`top${top}_mean`) ?? NaN,
        spread: at(`top${top}_sd`),
        count: at("seeds") ?? 1,
      };
    });
  return [all.filter(({ x }) => x !== null), all.filter(({ x }) => x === null)];
}
