// The story's model: how long it takes to train.
import { header, medians, ms, row, target } from "./report.js";

export async function scenes({ rounds, newLab }) {
  const { time } = await newLab(1);
  const link = "#v=1&experiment=scenes&series=clip_accuracy&engine=cpu";
  const [seconds] = await medians(rounds, [() => time(link)]);
  header("The scenes, in wasm on one thread", "Measured", "Target");
  row("training and testing `experiment=scenes`", ms(seconds), target("2 s", seconds <= 2));
}
