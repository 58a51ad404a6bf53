import { crc32 } from "node:zlib";
import { SMALL, expect, test } from "./lab.js";

const CHARTS = [
  ["Images", "indirect", "layer,along,across,value,link\nimage,"],
  ["Captions", "dog", "layer,along,across,value,link\ncaption,"],
  ["Embeddings", "average prompt", "layer,along,across,value,link\nimage,"],
  [
    "Accuracy",
    "published by Mehta and Harchaoui",
    "\nclip_accuracy,0.05,published,0.6807,0.069,10",
  ],
  ["Error and its bound", "Theorem 1’s bound", "\nmse,0.05,exact,0.07027"],
  ["Residual dependence", "by the paper’s definition", "\nresidual_dependence,1,exact,0,"],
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
  await expect(page.getByText("instead match an average over")).toContainText("bump");
  const erratum = lab.card("Residual dependence").getByRole("group");
  await expect(erratum).toHaveText("Why are there two lines?", { useInnerText: true });
  await expect(lab.button("WebGPU")).toHaveCount(0);
  await expect(lab.card("Accuracy")).toContainText("need not lower accuracy");
  await lab.button("With unequal classes").click();
  await expect(page).toHaveURL(/prior=0\.3/);
  await expect(lab.card("Accuracy")).not.toContainText("need not lower accuracy");
});

test("a run that diverges is shown as diverged", async ({ lab, page }) => {
  await lab.open("#v=1&series=vicreg_accuracy&objective=vicreg&learning_rate=1000,0.01&epochs=5");
  await expect(lab.card("Accuracy")).toContainText("1 run diverged");
  await expect(lab.card("Embeddings")).toContainText("Training diverged.");
  await expect(page.getByRole("cell", { name: "diverged" })).toBeVisible();
});

test("an infinite value is drawn as such", async ({ lab, page }) => {
  await lab.open("#v=1&series=caption_mismatch&prompts=template&prompt_spread=1,2");
  await expect(lab.card("Other divergences")).toContainText("∞");
  await lab.open("#v=1&series=mse&screen=prompts&prompts=template&prompt_spread=2");
  await lab.button("Show more predictors").click();
  await expect(page.getByTestId("caption_mismatch")).toHaveText("∞");
});

test("a value that overflows is withheld, with the reason", async ({ lab, page }) => {
  const world = "a=0.1&b=0.1&prompts=template";
  await lab.open(`#v=1&series=caption_mismatch&${world}&prompt_shift=0,1,10`);
  await expect(lab.card("Other divergences")).toContainText(
    "are missing, because it is finite, but",
  );
  await expect(lab.card("Other divergences")).not.toContainText("diverged");
  await lab.open(`#v=1&series=mse&screen=prompts&${world}&prompt_shift=10`);
  await lab.button("Show more predictors").click();
  await expect(page.getByTestId("caption_mismatch")).toContainText("overflows");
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

test("a live run's picture names its objective and its step", async ({ lab }) => {
  await lab.open("#v=1&series=mse&epochs=2&objective=vicreg&live_seed=7");
  await expect(lab.step).toHaveText("step 40 of 40");
  expect(await lab.exported("Embeddings", "SVG")).toMatch(/VICReg, after step 40 of 40.*seed=7/s);
  expect(await lab.exported("Embeddings", "CSV")).toContain("VICReg, after step 40 of 40");
});

test("a pinned run keeps its own columns, and is described only where it is drawn", async ({
  lab,
  page,
}) => {
  const sweep = "#v=1&epochs=1&series=clip_accuracy";
  await lab.open(`${sweep}&theta=0,1&pairs=600,900`);
  await lab.done();
  await lab.button("Pin this run").click();
  await lab.open(`${sweep}&theta=0,1&batch=50,100`);
  await expect(page).toHaveURL(/batch=50,100.*fingerprint/);
  const table = await lab.exported("Accuracy", "CSV");
  expect(table).toMatch(/^series,theta,batch,pairs,source,/);
  expect(table).toContain("\nclip_accuracy,0,50,10000,trained,");
  expect(table).toContain("\nclip_accuracy,0,500,600,pinned trained,");
  expect(await lab.exported("Accuracy", "SVG")).toContain(
    "The pinned run has pairs=600,900 batch=500",
  );

  await lab.open("#v=1&series=mse&theta=0,1");
  await expect(lab.value("pinned")).toContainText("It measured none of the values");
});

test("Embed is offered only for a chart that will draw itself", async ({ lab, page }) => {
  await lab.open("#v=1&experiment=figure-2&seeds=500&screen=workbench");
  await lab.button("Download Accuracy").click();
  await expect(lab.button("CSV")).toBeVisible();
  await expect(lab.button("Embed…")).toHaveCount(0);
  await page.goto("about:blank");
  await lab.open("#v=1&series=mse&theta=0,1&screen=workbench&mode=embed&panel=figure-error");
  await expect(page.getByRole("slider", { name: /^Values along/ })).toHaveAttribute(
    "aria-valuetext",
    /0\.07/,
  );
});

/** The texts of the charts that are cut off by their edge, or that overlap on an axis. */
function unreadableLabels() {
  return [...document.querySelectorAll("svg.plot")].flatMap((chart) => {
    const edge = chart.getBoundingClientRect();
    return [...chart.querySelectorAll(":scope > g:not([clip-path], .tip) > text")]
      .filter((text) => {
        const box = text.getBoundingClientRect();
        const next = text.nextElementSibling?.getBoundingClientRect();
        const overlap = (start, end) =>
          Math.min(box[end], next[end]) - Math.max(box[start], next[start]);
        const isCut =
          box.left < edge.left - 1 || box.right > edge.right + 1 || box.bottom > edge.bottom + 1;
        return isCut || (next && overlap("left", "right") > 1 && overlap("top", "bottom") > 3);
      })
      .map((text) => text.textContent);
  });
}

test("axis labels are whole and apart on a phone, whatever the size of the values", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 560 });
  for (const link of [
    "series=mse,dependence,residual_dependence_as_published&separation=2&theta=0.999,0.9999,1",
    "series=mse&theta=0.9999&pairs=2,250,500,1000,2000,4000,8000,1000000",
    "series=mse&learning_rate=0.000001,0.00001,0.00002",
    "series=mse,direct_accuracy&prompts=unbiased,class-conditional,template,posterior-matching",
    "series=mse,density_mse,explained_gap,mse_bound,residual_term,prompt_bias",
  ]) {
    await page.goto("about:blank");
    await lab.open(`#v=1&screen=workbench&${link}`);
    await lab.button("Run").click();
    await lab.done();
    await expect(
      page.locator("svg.plot [stroke-width='2'], svg.plot [fill] > path").first(),
    ).toBeAttached();
    await page.waitForTimeout(300);
    expect(await page.evaluate(unreadableLabels), link).toEqual([]);
  }
});
