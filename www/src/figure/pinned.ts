// How a pinned run compares with the sweep on the page.
import type { Curve, Lab, Reading } from "zeroshot-lab";
import type { PinnedRun } from "../state/sweep-store.js";
import { worldName } from "../words.js";

/** A setting whose values differ between the pinned run and the present one. */
export interface Difference {
  name: string;
  pinned: string;
  present: string;
}

export interface Pinned extends PinnedRun {
  differences: Difference[];
  /** Whether both runs sweep the same setting along the chart. */
  isComparable: boolean;
  /** The curves to draw. There are none if the runs are the same, or cannot be compared. */
  curves: Curve[];
}

export function pinnedBeside(lab: Lab, run: PinnedRun, { texts, swept }: Reading): Pinned {
  const before = lab.read(run.link).texts;
  // Both `auto` and `cpu` give the CPU's rows, unless the sweep moves to WebGPU.
  const spelled = (name: string, text = ""): string =>
    name === "world" ? worldName(text) : name === "engine" && text === "auto" ? "cpu" : text;
  const differences = lab.settings
    .filter(({ name, stage }) => stage !== "view" && name !== "experiment")
    .map(({ name }) => ({
      name,
      pinned: spelled(name, before[name]),
      present: spelled(name, texts[name]),
    }))
    .filter(({ name, pinned, present }) =>
      name === "world" ? before.world !== texts.world : pinned !== present,
    );
  const isComparable = run.axes[0]?.name === swept[0];
  const curves = isComparable && differences.length > 0 ? run.curves : [];
  return { ...run, differences, isComparable, curves };
}
