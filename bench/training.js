// One thread each: compiled PyTorch, WebAssembly in Chromium, and an installed zslab.
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { header, medians, ms, row, target } from "./report.js";

/** An objective, its sizes, its seeds for each θ, and the targets of wasm and of native. */
const CASES = [
  ["clip", [], 10, [10, 20]],
  ["clip", ["embedding_dim=3"], 10, [4, 8]],
  ["vicreg", [], 10, [5, 10]],
  ["spectral", [], 10, [5, 10]],
  ["barlow", [], 10, [5, 10]],
  ["clip", ["hidden=128", "embedding_dim=32", "batch=256"], 1, [0.5, 1]],
];

export async function training({ rounds, newLab }) {
  const { time } = await newLab(1);
  header("A run of", "PyTorch", "wasm", "ratio", "target", "native", "ratio", "target");
  for (const [objective, sizes, seeds, targets] of CASES) {
    const settings = [
      `series=${objective}_accuracy`,
      "theta=0.05:1:10",
      `seeds=${seeds}`,
      ...sizes,
    ];
    const baseline = await startBaseline([objective, ...sizes]);
    const [pytorch, ...ours] = await medians(rounds, [
      baseline.time,
      async () => (await time([...settings, "engine=cpu"].join("&"))) / (10 * seeds),
      () => timeNative(settings) / (10 * seeds),
    ]);
    baseline.end();
    const cells = ours.flatMap((seconds, i) => {
      const ratio = pytorch / seconds;
      return [
        ms(seconds),
        `${ratio.toPrecision(3)}×`,
        target(`${targets[i]}×`, ratio >= targets[i]),
      ];
    });
    row(`\`${[objective, ...sizes].join(" ")}\``, ms(pytorch), ...cells);
  }
}

function timeNative(settings) {
  const start = performance.now();
  const args = ["run", "--threads", "1", ...settings];
  execFileSync("target/installed/bin/zslab", args, { stdio: "ignore" });
  return (performance.now() - start) / 1000;
}

async function startBaseline(args) {
  const python = spawn(process.env.ZSLAB_PYTHON, ["-W", "ignore", "bench/baseline.py", ...args], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
  const answer = async () => {
    const { value, done } = await lines.next();
    if (done) throw new Error("The PyTorch baseline stopped. torch.compile needs a C++ compiler.");
    return JSON.parse(value);
  };
  await answer();
  return {
    async time() {
      python.stdin.write("\n");
      const { seconds, accuracy } = await answer();
      if (!(accuracy > 0.65)) throw new Error(`The baseline did not learn: accuracy ${accuracy}.`);
      return seconds;
    },
    end: () => python.stdin.end(),
  };
}
