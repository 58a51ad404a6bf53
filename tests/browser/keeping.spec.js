// Results outlast a reload, Back, another screen and a second tab.
import { readFileSync } from "node:fs";
import { spyOnWorkers } from "../spy.js";
import { SMALL, expect, test } from "./lab.js";

const tasks = (page) =>
  page.evaluate(() => window.calls.filter(({ name }) => name === "task").length);

test("an opened experiment is never retrained, and vouches for no other fingerprint", async ({
  lab,
  page,
}) => {
  await page.addInitScript(spyOnWorkers);
  await lab.open("#v=1&screen=workbench");
  await lab.button("Save and cite").click();
  await lab.upload("Open a saved one", readFileSync("tests/format-1/experiment.json", "utf8"));
  await expect(lab.progress).toContainText("Opened from a file");
  const opened = page.url();
  await page.reload();
  await expect(lab.progress).toContainText("Opened from a file");
  expect(await tasks(page)).toBe(0);

  await lab.open(`${new URL(opened).hash.replace(/&numerics.*/, "")}&coupling=1`);
  await expect(lab.progress).not.toContainText("Opened from a file");
  await page.goBack();
  await expect(lab.progress).toContainText("Opened from a file");
  await expect(page).toHaveURL(opened);

  await page.goto(opened.replace(/fingerprint=\w+/, "fingerprint=0123456789ab"));
  await lab.done();
  await expect(page.getByText(/rows match|same results/)).toHaveCount(0);
  await expect(page.getByText(/differ|corrected/).first()).toBeVisible();
});

test("a finished figure goes to the workbench whole, and a pinned run outlasts a reload", async ({
  lab,
  page,
}) => {
  await page.addInitScript(spyOnWorkers);
  await lab.open("#v=1&series=clip_accuracy&epochs=1&theta=0,1");
  await lab.done();
  const [stamp] = page.url().match(/fingerprint=\w+/);
  await lab.button("Open in the workbench").click();
  await expect(page.getByRole("heading", { name: "Workbench" })).toBeVisible();
  await lab.done();
  await expect(page).toHaveURL(new RegExp(`workbench.*${stamp}`));

  await lab.button("Pin this run").click();
  await page.getByLabel("seeds", { exact: true }).fill("2");
  await page.keyboard.press("Enter");
  await lab.button("Run").click();
  await lab.done();
  await page.reload();
  await expect(lab.value("pinned")).toContainText("seeds: 1 → 2");
  await expect(lab.card("Accuracy").locator('[stroke-width="6"] path')).toHaveCount(1);
  await lab.button("Go back to it").click();
  await expect(page).toHaveURL(new RegExp(stamp));
  await lab.done();
  expect(await tasks(page)).toBe(0);
});

test("a cancelled sweep stays cancelled, with its finished runs on the chart", async ({
  lab,
  page,
}) => {
  await page.addInitScript(spyOnWorkers);
  const link = "#v=1&series=clip_accuracy&seeds=200";
  await lab.open(link);
  await expect(lab.progress).toContainText(/Trained [1-9]/);
  await lab.button("Cancel").click();
  // A second tab and other sweeps, which start by themselves, take nothing away.
  const second = await page.context().newPage();
  await second.goto(page.url().replace(link, "#v=1&series=mse"));
  await expect(second).toHaveURL(/fingerprint/);
  await second.close();
  const stopped = await lab.progress.textContent();
  for (let i = 1; i <= 5; i++) {
    await lab.open(`#v=1&series=mse&theta=0.${i}`);
    await expect(page).toHaveURL(/fingerprint/);
  }
  await lab.open(link);
  await expect(lab.progress).toHaveText(stopped);
  await page.reload();
  await expect(lab.progress).toHaveText(stopped);
  await expect(page.getByRole("slider", { name: "Values along Accuracy" })).toHaveAttribute(
    "aria-valuetext",
    /CLIP is \d/,
  );
  expect(await tasks(page)).toBe(0);

  await lab.button("Download Accuracy").click();
  const [runs] = stopped.match(/\d+/);
  expect(String(await lab.download("SVG"))).toMatch(
    new RegExp(`Unfinished: ${runs} of 200 runs done.*Means over ${runs} seed`),
  );
});

test("a sweep of population values counts its rows when it is stopped", async ({ lab }) => {
  await lab.open("#v=1&series=mse&dim=9&monte_carlo_draws=1e6&theta=0,1&screen=workbench");
  await lab.button("Run").click();
  await lab.button("Cancel").click();
  await expect(lab.progress).toHaveText("Stopped after 0 of 2 rows");
});

test("sweeps run in a browser without AbortSignal.any, and the verdict is in view", async ({
  lab,
  page,
}) => {
  await page.addInitScript(() => delete AbortSignal.any);
  await lab.open(SMALL);
  await lab.done();
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByText("same results")).toBeInViewport({ ratio: 1 });
  await lab.button("Show the figure").click();
  await expect(lab.button("Dismiss")).toHaveCount(0);
  await expect(page.getByText("same results")).toBeInViewport({ ratio: 1 });
});
