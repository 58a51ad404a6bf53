import { execFileSync } from "node:child_process";
import { createLab } from "zeroshot-lab";
import { ZSLAB } from "../host.js";
import { spyOnWorkers } from "../spy.js";
import { expect, test } from "./lab.js";

test("a sweep is built, priced before it runs, and gives zslab's rows", async ({ lab, page }) => {
  await page.addInitScript(spyOnWorkers);
  await lab.open("#v=1&series=mse&epochs=2&screen=workbench");
  await page.getByLabel("Setting on the x-axis").selectOption("prompt_shift");
  await expect(page.getByRole("note")).toContainText("prompt_shift has no effect");
  await page.getByLabel("Second setting to compare").selectOption("prompts");
  await page.getByRole("checkbox", { name: "posterior-matching" }).uncheck();
  await page.getByRole("searchbox").fill("clip accuracy");
  await page.getByRole("checkbox", { name: "Accuracy of CLIP" }).check();
  await page.getByLabel("seeds", { exact: true }).fill("3");
  await page.keyboard.press("Enter");
  await expect(lab.progress).toContainText(
    /Ready: 3 runs, 108 result rows\. This takes 0\.\d+ times as much computation as Figure 2/,
  );
  expect(await page.evaluate(() => window.calls)).toEqual([]);

  await lab.button("Run").click();
  await lab.done();
  await expect(lab.card("Accuracy: template prompts").getByRole("img")).toBeVisible();
  const rows = await lab.rows();
  expect(rows).toMatch(/^series,prompt_shift,prompts,seed,value/);
  expect(rows).toBe(String(execFileSync(ZSLAB, ["run", page.url()], { stdio: "pipe" })));
});

test("every setting can be swept, with values that it allows", async ({ lab, page }) => {
  await lab.open("#v=1&experiment=figure-2&series=clip_accuracy&seeds=1&screen=workbench");
  const first = page.getByLabel("Setting on the x-axis");
  await page.getByLabel("Second setting to compare").selectOption("prior");
  await first.selectOption("prior");
  await expect(page.getByLabel("Second setting to compare")).toHaveValue("theta");
  await page.getByLabel("Second setting to compare").selectOption("");
  const names = (await first.locator("option").allTextContents()).slice(1);
  expect(names.length).toBeGreaterThan(25);
  for (const name of names) {
    await first.selectOption(name);
    await expect(page.getByLabel(name, { exact: true }).first()).toBeVisible();
    await expect(first).toHaveValue(name);
    await expect(lab.progress).toContainText("Ready");
  }
});

test("every series has a plain name under one question, and can be searched for", async ({
  lab,
  page,
}) => {
  await lab.open("#v=1&series=mse&screen=workbench");
  const picker = page.locator("section", { hasText: "What is measured?" });
  const all = (await createLab()).settings.find(({ name }) => name === "series").choices;
  await expect(picker.locator("summary")).toHaveCount(7);
  expect((await picker.locator("label code").allTextContents()).sort()).toEqual(all.toSorted());
  await expect(picker.getByRole("checkbox")).toHaveCount(0);

  const search = page.getByRole("searchbox");
  await search.fill("  BARLOW accuracy");
  await picker.getByRole("checkbox").check();
  await expect(page).toHaveURL(/series=(mse,barlow_accuracy|barlow_accuracy,mse)/);
  await search.fill("theorem 1's");
  await expect(picker.getByRole("checkbox")).toHaveAccessibleName(/upper bound.*mse_bound/);
  await search.fill("<b>(");
  await expect(picker.getByRole("status")).toHaveText("No measurement has all of those words.");
  await search.clear();
  await expect(picker.locator("summary", { hasText: "1 chosen" })).toHaveCount(2);
});
