// Ten times the work must take at most eleven times as long.
import { header, medians, ms, row, target } from "./report.js";

/** A setting, its smaller value, and the others. Each case is long enough to time. */
const CASES = [
  ["pairs", 10_000, "seeds=10"],
  ["seeds", 10, "pairs=10000"],
  ["test_images", 100_000, "seeds=10&epochs=1"],
];

export async function growth({ rounds, newLab }) {
  const { time } = await newLab(1);
  header("In wasm", "Once", "Ten times", "Ratio", "Target");
  for (const objective of ["clip", "vicreg"]) {
    for (const [name, value, others] of CASES) {
      const at = (value) =>
        time(`series=${objective}_accuracy&engine=cpu&${others}&${name}=${value}`);
      const [once, tenfold] = await medians(rounds, [() => at(value), () => at(10 * value)]);
      const ratio = tenfold / once;
      const cells = [ms(once), ms(tenfold), `${ratio.toFixed(1)}×`, target("11×", ratio <= 11)];
      row(`${objective}, from \`${name}=${value}\``, ...cells);
    }
  }
}
