import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { ZSLAB } from "../host.js";
import { spyOnWorkers } from "../spy.js";
import { SMALL, expect, test } from "./lab.js";

test("an experiment is saved, and opens with its results and no run", async ({ lab, page }) => {
  await page.addInitScript(spyOnWorkers);
  await lab.open(SMALL);
  await lab.done();
  const rows = await lab.rows();
  await lab.button("Save and cite").click();
  const file = String(await lab.download("Save the experiment"));

  await page.goto("about:blank");
  await lab.open("#v=1&screen=workbench");
  await lab.button("Save and cite").click();
  await lab.upload("Open a saved one", file.slice(0, -40));
  await expect(page.getByRole("alert")).toContainText("mine.json was not loaded");
  await lab.upload("Open a saved one", file);
  await expect(lab.progress).toContainText("Opened from a file");
  expect(await lab.rows()).toBe(rows);
  expect(await page.evaluate(() => window.calls.some(({ name }) => name === "task"))).toBe(false);
  await lab.button("Run it again").click();
  await expect(page.getByText("same results")).toBeVisible();
});

test("the copied command gives the page's rows, and the citation holds its link", async ({
  lab,
  page,
}) => {
  await lab.open("#v=1&series=mse,clip_accuracy&epochs=1&theta=0.2,1");
  await lab.done();
  await lab.button("Save and cite").click();
  expect(await page.getByRole("textbox", { name: "Citation" }).inputValue()).toContain(page.url());
  const command = await page.getByRole("textbox", { name: "Command" }).inputValue();
  await lab.button("Close").click();
  execSync(command.replace("zslab", `"${ZSLAB}"`), {
    cwd: test.info().outputPath(),
    stdio: "pipe",
  });
  expect(readFileSync(test.info().outputPath("rows.csv"), "utf8")).toBe(await lab.rows());
});

test("a pinned run stays on the charts beside the next", async ({ lab, page }) => {
  await lab.open("#v=1&series=direct_accuracy&theta=0,1");
  await lab.done();
  await lab.button("Pin this run").click();
  await page.getByLabel("Make one class more common").check();
  await expect(lab.value("pinned")).toContainText("prior: 0.5 → 0.3");
  await expect(page).toHaveURL(/prior=0\.3.*fingerprint/);
  await expect(lab.card("Accuracy").locator('[stroke-width="6"] path')).toHaveCount(1);
  await lab.button("Summary and table of Accuracy").click();
  await expect(lab.value("summary")).toContainText(
    "direct is 78.5% throughout. pinned direct is 74.0% throughout.",
  );
  await lab.button("Close").click();
  await lab.button("Unpin").click();
  await expect(lab.card("Accuracy")).not.toContainText("pinned");
});

test("a reload in mid-sweep keeps the finished cells", async ({ lab, page }) => {
  await page.addInitScript(spyOnWorkers);
  await lab.open("#v=1&series=clip_accuracy&seeds=100&screen=workbench");
  await lab.button("Run").click();
  await expect(lab.progress).toContainText(/Trained [1-9]/);
  await page.reload();
  await expect(lab.progress).toContainText(/Done .* \d+ of them reused/);
  const reused = Number((await lab.progress.textContent()).match(/(\d+) of them/)[1]);
  const trained = await page.evaluate(
    () => window.calls.filter(({ name }) => name === "task").length,
  );
  expect(reused + trained).toBe(100);
  expect(await lab.rows()).toBe(
    String(execSync(`"${ZSLAB}" run "${page.url()}"`, { stdio: "pipe" })),
  );
});
