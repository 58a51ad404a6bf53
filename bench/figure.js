// The whole of Figure 2 in the page, against the published means.
import { header, row } from "./report.js";

export async function figure({ site, newPage }) {
  const page = await newPage();
  await page.goto(`${site}#v=1&experiment=figure-2&published=show`);
  const progress = page.getByTestId("progress").filter({ hasText: "Done" });
  console.log(`${await progress.innerText()}. ${new URL(page.url()).hash}\n`);
  await page.getByRole("button", { name: "Download Accuracy" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "CSV" }).click();
  const text = (await (await (await download).createReadStream()).toArray()).join("");
  const rows = text.split("\n").map((line) => line.split(","));
  const points = (objective, source) =>
    rows
      .filter((cells) => cells[0] === `${objective}_accuracy` && cells[2] === source)
      .map(([, theta, , mean, sd, count]) => ({
        theta: +theta,
        mean: +mean,
        error: sd / count ** 0.5,
      }));

  const columns = ["clip", "vicreg"].map((objective) =>
    points(objective, "trained").map((here, i) => {
      const published = points(objective, "published")[i];
      const difference = here.mean - published.mean;
      const errors = difference / Math.hypot(here.error, published.error);
      const isNear = Math.abs(errors) <= 3 || Math.abs(difference) <= 0.01;
      const gap = `${errors.toFixed(1)}${isNear ? "" : ": **apart**"}`;
      return [here.mean.toFixed(4), published.mean.toFixed(4), gap];
    }),
  );
  header("θ", "CLIP", "published", "z", "VICReg", "published", "z");
  for (const [i, { theta }] of points("clip", "trained").entries()) {
    row(theta.toFixed(3), ...columns[0][i], ...columns[1][i]);
  }
}
