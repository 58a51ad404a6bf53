// The kernel estimators on one thread: their time, their memory, and how both grow with the pairs.
import { header, medians, ms, row, target } from "./report.js";

const ESTIMATORS = ["conditional_mean", "information_density", "all_pairs_density"];

export async function estimators({ rounds, newLab }) {
  const sizes = ["16,000 pairs", "target", "memory", "target", "160,000 pairs", "ratio", "target"];
  header("In wasm, with 4,000 prompts", ...sizes);
  for (const name of ESTIMATORS) {
    const { page, time } = await newLab(1);
    const at = (pairs) => () => time(`series=${name}_accuracy&prompt_count=4000&pairs=${pairs}`);
    await at(16_000)();
    const megabytes = await page.evaluate(() => window.calls.at(-1).reply.bytes / 1e6);
    const [once, tenfold] = await medians(rounds, [at(16_000), at(160_000)]);
    row(
      `\`${name}\``,
      ms(once),
      target("3000 ms", once < 3),
      `${megabytes.toFixed(1)} MB`,
      target("200 MB", megabytes < 200),
      ms(tenfold),
      `${(tenfold / once).toFixed(1)}×`,
      target("11×", tenfold / once <= 11),
    );
    await page.close();
  }
}
