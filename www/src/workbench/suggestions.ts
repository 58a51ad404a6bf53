import type { Description, Settings } from "zeroshot-lab";
import { canPoolByDensity } from "../figure/series.js";

const VALUES: Partial<Record<keyof Settings, string>> = {
  theta: "0:1:11",
  prior: "0.1:0.9:9",
  a: "1,2,5,10",
  b: "1,3,6,12",
  separation: "0.2:2:10",
  dim: "2,4,8",
  classes: "2,3,5,10",
  image_shift: "-0.6:0.6:7",
  image_broadening: "-0.3:0.3:7",
  prompt_shift: "-2:2:9",
  prompt_spread: "0.2:1.4:7",
  mention_animal: "0:1:6",
  mention_place: "0:1:6",
  mention_time: "0:1:6",
  mention_count: "0:1:6",
  mention_facing: "0:1:6",
  at_home: "0.25,0.5,0.85,0.97",
  pair_decay: "0.6,1,2,3",
  label_decay: "1.2,2,3",
  image_decay: "1.2,2,3",
  caption_decay: "1.2,2,3",
  misalignment: "0,0.35,0.7",
  words_kept: "0.05,0.1,0.2,0.4,0.6,1",
  pairs: "500,2000,10000,50000",
  steps: "20,100,600",
  batch: "20,100,500",
  embedding_dim: "1,2,3,4,8",
  prompt_count: "2,10,50,500",
  prompts_per_class: "1,2,5,10,20,50,100",
  top_k: "1,2,3",
  regularization: "0.000001,0.00001,0.0001,0.001,0.01",
  prompt_regularization: "0.00001,0.0001,0.001,0.01",
};

/** The values with which a setting's sweep starts: all its choices, or a few numbers near its default. */
export function suggestion({ name, choices, default: usual }: Description, series: string): string {
  if (name === "pooling" && !canPoolByDensity(series)) return "mean,unit-mean";
  if (choices.length > 0) return choices.join();
  return (
    VALUES[name as keyof Settings] ?? [0.5, 1, 2].map((factor) => factor * Number(usual)).join()
  );
}
