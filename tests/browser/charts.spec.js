import { crc32 } from "node:zlib";
import { SMALL, expect, test } from "./lab.js";

const CHARTS = [
  ["Images", "indirect", "layer,along,across,value,link\nimage,"],
  ["Captions", "dog", "layer,along,across,value,link\ncaption,"],
  ["Embeddings", "class vector", "layer,along,across,value,link\nimage,"],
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
  // A saved picture is opened away from the lab and its security policy.
  const viewer = await page.context().newPage();
  await page.bringToFront();
  for (const [title, legend, rows] of CHARTS) {
    await expect(lab.card(title).getByRole("img")).toBeVisible();
    const download = async (format) => {
      await lab.button(`Download ${title}`).click();
      return lab.download(format);
    };
    const table = String(await download("CSV"));
    expect(table).toContain(rows);
    expect(table).toContain(page.url());
    const parsed = await viewer.evaluate(
      (text) => {
        const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
        const paths = svg.querySelectorAll("path").length;
        return { text: svg.textContent, paths, width: svg.width.baseVal.value };
      },
      String(await download("SVG")),
    );
    expect(parsed.text).toContain(legend);
    expect(parsed.text).toContain(page.url());
    expect(parsed.paths).toBeGreaterThan(5);
    const png = await download("PNG");
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 3 * parsed.width]);
    const chunk = png.subarray(37, 41 + png.readUInt32BE(33));
    expect(String(chunk)).toContain(page.url());
    expect(png.readUInt32BE(37 + chunk.length)).toBe(crc32(chunk));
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

test("the density predictor and its estimator have their own keys in one chart", async ({
  lab,
}) => {
  await lab.open("#v=1&series=density_accuracy,information_density_accuracy&pairs=60&batch=30");
  await lab.done();
  const keys = lab.card("Accuracy").getByRole("listitem");
  await expect(keys).toHaveText(["density", "density, paper’s form"]);
});
