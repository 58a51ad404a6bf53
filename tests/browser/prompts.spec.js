import { packLesson, readLesson } from "zeroshot-lab/lessons";
import { spyOnWorkers } from "../spy.js";
import { PROMPTS, expect, test } from "./lab.js";

test("dragging the prompts moves g, the border and the error, and trains nothing", async ({
  lab,
  page,
}) => {
  await page.addInitScript(spyOnWorkers);
  await lab.open(`${PROMPTS}&theta=1`);
  await lab.done();
  await expect(lab.value("mse")).toHaveText("0.0219");
  for (const title of ["Prompts", "Images", "Theorem 1", "Map of the error"]) {
    await expect(lab.card(title)).toBeInViewport({ ratio: 1 });
  }
  const border = (title) =>
    lab.card(title).getByRole("img").locator("path[stroke-dasharray='6 3']").getAttribute("d");
  const before = [await border("Prompts"), await border("Images")];
  await page.evaluate(() => (window.calls.length = 0));

  const plane = page.getByRole("slider", { name: "The prompts." });
  const { x, y, width } = await plane.boundingBox();
  await page.mouse.move(x + width / 2, y + width / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 25, y + width / 2 + 3, { steps: 5 });
  await page.mouse.up();
  await expect(plane).toHaveAttribute("aria-valuetext", /^shift 2(\.\d+)?, spread 1$/);
  await expect(lab.value("mse")).toHaveText(/^0\.0[6-9]/);
  await expect.poll(() => border("Prompts")).not.toBe(before[0]);
  await expect.poll(() => border("Images")).not.toBe(before[1]);
  await plane.press("ArrowDown");
  await expect(page).toHaveURL(/prompt_spread=0\.96.*fingerprint/);

  // Every fit of the figure was handed the weights that it had.
  const tasks = await page.evaluate(() =>
    window.calls
      .filter((call) => call.name === "task" && call.reply?.value?.weights.length)
      .map((call) => call.args[2]?.length),
  );
  expect(new Set(tasks)).toEqual(new Set([164]));
});

test("each finding shows what it claims", async ({ lab, page }) => {
  const show = (claim) =>
    page.getByRole("button", { name: new RegExp(`^Show me ?: ${claim}`) }).click();
  const row = (name) => page.getByRole("row", { name });
  await lab.open(PROMPTS);
  await show("Unbiased prompts");
  await expect(lab.card("Theorem 1")).toContainText(
    "The prompts are unbiased, yet an error remains",
  );
  await show("Perfect captions");
  await expect(lab.card("Theorem 1")).toContainText("yet an error remains: the prompts are biased");
  await show("The error can be far below");
  await expect(lab.value("mse")).toHaveText(/^0\.00[23]/);
  await expect(lab.card("Theorem 1")).toContainText("smaller than either of its two sources");

  await show("The zero-shot rule");
  await expect(row("ideal rule")).toContainText("74.6%");
  await expect(row(/^indirect/)).toContainText("78.5%");
  await show("Pre-training on other images");
  await expect(row(/^indirect/)).toContainText("0.00674");
  await expect(row(/^density adds/)).toContainText(/0\.[1-9]\d+ *7\d\.\d%/);
  await show("With many classes");
  await expect(lab.button("Top 3")).toHaveAttribute("aria-pressed", "true");
  await expect(lab.card("Confusion matrix")).toContainText("swan");
  await lab.button("Show more predictors").click();
  await page.getByRole("radio", { name: "density pooling" }).check();
  await expect(lab.card("Confusion matrix")).toContainText("CLIP");
});

test("the map holds the error at the point that is picked on it", async ({ lab, page }) => {
  await lab.open(PROMPTS);
  await expect(lab.card("Map of the error")).toContainText("exact on a grid");
  const map = page.getByRole("slider", { name: "The point on the map" });
  const { width } = await map.boundingBox();
  await map.click({ position: { x: width / 2, y: width / 3 } });
  await expect(map).toHaveAttribute("aria-valuetext", "θ 0.5, shift 1");
  await lab.button("Download Map of the error").click();
  const root = String(await lab.download("CSV")).match(/^0\.5,1,([^,]*),/m)[1];
  await expect(lab.value("mse")).toHaveText((root ** 2).toPrecision(3).replace(/0+$/, ""));
});

test("identical charts are drawn once, and each screen is found as it was left", async ({
  lab,
  page,
}) => {
  await lab.open(PROMPTS);
  await lab.button("Template").click();
  await lab.done();
  await expect(page.getByRole("figure", { name: /^Accuracy: / })).toHaveCount(3);
  await expect(lab.card("Decision regions")).toHaveCount(0);
  for (const strategy of [
    "unbiased prompts and posterior-matching prompts",
    "class-conditional prompts",
    "template prompts",
  ]) {
    await expect(lab.card(`Accuracy: ${strategy}`)).toContainText("ideal encoders");
  }
  await page.getByRole("link", { name: "Why" }).click();
  await expect(lab.gap).toHaveText("14.1");
  await page.getByRole("link", { name: "Prompts" }).click();
  await expect(lab.button("Template")).toHaveAttribute("aria-pressed", "true");
});

test("a world that cannot exist says why, and can be left", async ({ lab, page }) => {
  await lab.open(`${PROMPTS}&dim=1`);
  await page.getByLabel("Classes", { exact: true }).fill("3");
  await expect(lab.card("Prompts")).toContainText("need a dim of at least 2");
  await page.getByLabel("Classes", { exact: true }).fill("2");
  await expect(lab.value("mse")).toHaveText(/^0\.0/);
});

test("the screen starts with three predictors, and the others wait for a click", async ({
  lab,
  page,
}) => {
  await lab.open(PROMPTS);
  const names = page.getByRole("rowheader").locator("b");
  await expect(names).toHaveText(["direct", "indirect", "CLIP"]);
  await lab.button("Show more predictors").click();
  await expect(names).toHaveCount(7);
  await page.getByRole("radio", { name: "ideal rule" }).check();
  await expect(lab.card("Decision regions")).toContainText("ideal rule");
});

test("a lesson or an embed finds a panel that is folded, or merged into another", async ({
  lab,
  page,
}) => {
  const DATA = "#v=1&series=mse&pairs=100&batch=50&screen=data";
  const PARTS = [
    [PROMPTS, "two-conditions", "Few-shot theory assumes"],
    [PROMPTS, "decision-regions", "Colour shows the predicted class"],
    [PROMPTS, "figure-accuracy-posterior-matching", "unbiased prompts and posterior-matching"],
    [DATA, "estimation-error-and-lemma-14", "On the test images"],
    [DATA, "filter", "Tikhonov"],
    [DATA, "equation-12", "The total error"],
  ];
  const steps = PARTS.map(([link, panel]) => ({ caption: "Look.", link, panel }));
  const file = JSON.stringify({ format: "zeroshot-lab-lesson", version: 1, title: "T", steps });
  await lab.open(`#v=1&lesson=${await packLesson(readLesson(file))}`);
  for (const [position, [, , text]] of PARTS.entries()) {
    if (position > 0) await lab.button("Next").click();
    await expect(page.locator("[data-pointed]")).toContainText(text);
    await expect(page.locator("[data-pointed]")).toBeVisible();
  }
  for (const [link, panel, text] of PARTS) {
    await page.goto("about:blank");
    await lab.open(`${link}&mode=embed&panel=${panel}`);
    await expect(page.locator("[data-shown=panel]")).toContainText(text);
    await expect(page.locator("[data-shown=panel]")).toBeVisible();
  }
});
