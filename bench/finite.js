// How fast a large finite world is solved.
import { largeWorld } from "../tests/worlds.js";
import { header, medians, ms, row, target } from "./report.js";

export async function finite({ rounds, newLab }) {
  const { page } = await newLab(1);
  const [solving] = await medians(rounds, [() => page.evaluate(solve, largeWorld([200, 10, 200]))]);
  header("A finite world of 200 × 10 × 200", "In wasm", "Target");
  row("from its JSON to all of its values", ms(solving), target("1 s", solving < 1));
}

async function solve(file) {
  const start = performance.now();
  // Another name makes it another world, which no worker has yet.
  await window.lab.exact(`world=${window.lab.loadWorld(file.replace("image 0", start))}`);
  return (performance.now() - start) / 1000;
}
