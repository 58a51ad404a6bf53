// Ten times the work must take about ten times as long.
import { header, median, ms, row, target } from "./report.js";

/** A setting, its smaller value, the other settings, and the largest ratio that is allowed. */
const CASES = [
  ["pairs", 10_000, "seeds=4", 11],
  ["pairs", 100_000, "seeds=1", 12],
  ["seeds", 4, "pairs=10000", 11],
  ["test_images", 100_000, "seeds=4&epochs=1", 11],
];

export async function growth({ rounds, newLab }) {
  const { time } = await newLab(1);
  header("In wasm", "Once", "Ten times", "Ratio", "Target");
  for (const objective of ["clip", "vicreg"]) {
    for (const [name, value, others, most] of CASES) {
      const at = (value) =>
        time(`series=${objective}_accuracy&engine=cpu&${others}&${name}=${value}`);
      const pairs = [];
      for (let round = 0; round < rounds; round++) {
        // Ten small jobs surround the large one, so that both meet the same load on the machine.
        const seconds = [];
        for (let job = 0; job <= 10; job++) seconds.push(await at(job === 5 ? 10 * value : value));
        pairs.push([seconds.toSpliced(5, 1).reduce((sum, each) => sum + each) / 10, seconds[5]]);
      }
      const [once, tenfold] = [0, 1].map((i) => median(pairs.map((pair) => pair[i])));
      const ratio = median(pairs.map(([small, large]) => large / small));
      const cells = [
        ms(once),
        ms(tenfold),
        `${ratio.toFixed(1)}×`,
        target(`${most}×`, ratio <= most),
      ];
      row(`${objective}, from \`${name}=${value}\``, ...cells);
    }
  }
}
