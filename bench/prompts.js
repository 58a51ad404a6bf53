// How fast exact values follow the prompts, and how fast a large finite world is solved.
import { largeWorld } from "../tests/worlds.js";
import { header, median, medians, ms, row, target } from "./report.js";

/** A slider's label, and where it is dragged from and to. */
const DRAGS = [
  ["Shift the prompts", -3, 3],
  ["Spread the prompts", 0.2, 2],
  ["How much does the caption tell?", 0, 1],
];

export async function prompts({ rounds, site, newPage, newLab }) {
  header("From a move to new exact values and borders", "Classes", "Median", "Worst", "Target");
  for (const [label, from, to] of DRAGS) {
    for (const classes of [2, 5]) {
      const seconds = [];
      for (let round = 0; round < rounds; round++) {
        const page = await newPage();
        await page.goto(
          `${site}#v=1&experiment=prompts-per-class&classes=${classes}&screen=prompts`,
        );
        await page.getByTestId("progress").filter({ hasText: "Done" }).waitFor();
        await page.getByText("exact on a grid").waitFor();
        seconds.push(...(await page.getByLabel(label).evaluate(drag, [from, to])));
        await page.close();
      }
      const worst = Math.max(...seconds);
      row(
        label,
        classes,
        ms(median(seconds)),
        `${ms(worst)} of ${seconds.length}`,
        target("100 ms", worst <= 0.1),
      );
    }
  }

  const { page } = await newLab(1);
  const [solving] = await medians(rounds, [() => page.evaluate(solve, largeWorld([200, 10, 200]))]);
  console.log();
  header("A finite world of 200 × 10 × 200", "In wasm", "Target");
  row("from its JSON to all of its values", ms(solving), target("1 s", solving < 1));
}

/** The seconds from each move until Theorem 1's bars and the images' borders both answer it. */
async function drag(slider, [from, to]) {
  const seconds = [];
  for (let step = 0; step <= 20; step++) {
    const [before, start] = [slider.value, performance.now()];
    const asked = window.calls.length;
    slider.value = from + ((to - from) * step) / 20;
    if (slider.value === before) continue;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    const isAnswered = (name) =>
      window.calls.slice(asked).some((call) => call.name === name && call.reply?.value);
    // The page redraws in the same task as it gets an answer.
    while (!(isAnswered("exact") && isAnswered("promptScene"))) {
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    seconds.push((performance.now() - start) / 1000);
    await new Promise(requestAnimationFrame);
  }
  return seconds;
}

async function solve(file) {
  const start = performance.now();
  // Another name makes it another world, which no worker has yet.
  await window.lab.exact(`world=${window.lab.loadWorld(file.replace("image 0", start))}`);
  return (performance.now() - start) / 1000;
}
