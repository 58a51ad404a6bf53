import AxeBuilder from "@axe-core/playwright";

import { SMALL, expect, test } from "./lab.js";

const CHARTS = [
  ["Images", "indirect", "layer,along,across,value\nimage,"],
  ["Captions", "dog", "layer,along,across,value\ncaption,"],
  ["Embeddings", "class vector", "layer,along,across,value\nimage,"],
  [
    "Accuracy",
    "published by Mehta and Harchaoui",
    "\nclip_accuracy,0.05,published,0.6807,0.069,10",
  ],
  ["Error and its bound", "Theorem 1’s bound", "\nmse,0.05,exact,0.07027"],
  ["Residual dependence", "as the paper defines it", "\nresidual_dependence,1,exact,0,"],
];

test("every chart downloads as SVG and PNG with its legend, and as CSV", async ({ lab, page }) => {
  await lab.open(SMALL);
  await lab.done();
  await page.getByLabel("Overlay the published values").check();
  await expect(page).toHaveURL(/published=show.*fingerprint/);
  for (const [title, legend, rows] of CHARTS) {
    await expect(lab.card(title).getByRole("img")).toBeVisible();
    const download = async (format) => {
      await lab.button(`Download ${title}`).click();
      return lab.download(format);
    };
    expect(String(await download("CSV"))).toContain(rows);
    const parsed = await page.evaluate(
      (text) => {
        const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
        const paths = svg.querySelectorAll("path").length;
        return { text: svg.textContent, paths, width: svg.width.baseVal.value };
      },
      String(await download("SVG")),
    );
    expect(parsed.text).toContain(legend);
    expect(parsed.paths).toBeGreaterThan(5);
    const png = await download("PNG");
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 3 * parsed.width]);
  }
});

test("the two remarks appear where they apply", async ({ lab, page }) => {
  await lab.open(SMALL);
  await expect(lab.card("Residual dependence")).toContainText("joint law");
  await expect(lab.card("Accuracy")).toContainText("do not mean chance");
  await lab.button("With unequal classes").click();
  await expect(page).toHaveURL(/prior=0\.3/);
  await expect(lab.card("Accuracy")).not.toContainText("do not mean chance");
});

test("a run that diverges is shown as diverged", async ({ lab, page }) => {
  await lab.open("#v=1&series=vicreg_accuracy&objective=vicreg&learning_rate=1000,0.01&epochs=5");
  await expect(lab.card("Accuracy")).toContainText("1 run diverged");
  await expect(lab.card("Embeddings")).toContainText("This run diverged.");
  await expect(page.getByRole("cell", { name: "diverged" })).toBeVisible();
});

test("an infinite value is drawn as such", async ({ lab, page }) => {
  await lab.open("#v=1&series=caption_mismatch&prompts=template&prompt_spread=1,2");
  await expect(lab.card("Other divergences")).toContainText("∞");
  await lab.open("#v=1&series=mse&screen=prompts&prompts=template&prompt_spread=2");
  await expect(page.getByTestId("caption_mismatch")).toHaveText("∞");
});

test("the first screen fits 1280 × 720", async ({ lab }) => {
  await lab.open(SMALL);
  await expect(lab.step).toHaveText("step 60 of 60");
  for (const title of ["Images", "Captions", "Embeddings"]) {
    await expect(lab.card(title)).toBeInViewport({ ratio: 1 });
  }
  await expect(lab.button("New seed")).toBeInViewport({ ratio: 1 });
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`${colorScheme} at ${width} px has no accessibility faults or overflow`, async ({
    lab,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    await lab.open(`${SMALL}&published=show`);
    await lab.done();
    for (const summary of await page.locator("summary").all()) await summary.click();
    const faults = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    };
    expect(await faults()).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await lab.button("Settings").click();
    expect(await faults()).toEqual([]);
    await lab.button("Close").click();

    for (const screen of [
      "prompts&classes=3",
      "prompts&world=cranes",
      "workbench&theta=0,1",
      "data&pairs=250",
      "encoders&world=pets&epochs=1",
    ]) {
      await lab.open(`#v=1&series=mse&screen=${screen}`);
      await expect(lab.progress).toContainText(/Done|Ready/);
      await expect(page.locator(".stale")).toHaveCount(0);
      expect(await faults()).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
}
