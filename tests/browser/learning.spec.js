import { expect, test } from "./lab.js";

const DATA = "#v=1&experiment=pair-rates&seeds=2&pairs=100,300,900&screen=data";
const number = async (locator) => Number(await locator.textContent());

test("the learned predictor sharpens with pairs, and the page says what would help", async ({
  lab,
  page,
}) => {
  await lab.open(`${DATA}&theta=0.95&live_pairs=60`);
  await expect(lab.card("What would help most?")).toContainText(
    "falls most with four times the pairs",
  );
  for (const title of ["Learned", "Exact", "Where the error comes from", "What would help most?"]) {
    await expect(lab.card(title)).toBeInViewport({ ratio: 1 });
  }
  const rough = await number(lab.value("estimation_error"));
  await page.getByRole("slider", { name: "Pre-training pairs" }).fill("9");
  await expect.poll(() => number(lab.value("estimation_error"))).toBeLessThan(rough / 4);
  await lab.theta.fill("0.4");
  await expect(lab.card("What would help most?")).toContainText("falls most with better captions");
  await lab.unfold("Try another learning method");
  await lab.button("CLIP").click();
  await expect(lab.card("Learned")).not.toContainText("λ");
  expect(await number(lab.value("estimation_error"))).toBeLessThan(
    await number(lab.value("remaining")),
  );
});

test("rates have slopes and a caveat, and a shift brings in Lemma 14", async ({ lab, page }) => {
  await lab.open(`${DATA}&image_shift=0.3`);
  await lab.done();
  await expect(lab.card("Estimation error")).toContainText(
    /Measured slope of “conditional mean”:\s*−0\.\d\d ± 0\.\d\d/,
  );
  await expect(lab.card("Estimation error")).toContainText("slope −1");
  await expect(lab.card("Estimation error")).toContainText("these slopes cannot test the theorems");
  await expect(lab.value("ratio_bound")).toHaveText("∞");
  await page.getByLabel("Broaden the pre-training images").fill("0.15");
  await expect(lab.value("ratio_bound")).toHaveText(/^0\./);
  expect(await number(lab.value("shift_bound"))).toBeGreaterThan(
    await number(lab.value("tested_error")),
  );

  await lab.button("Fabrics").click();
  await expect(lab.card("Exact")).toContainText("dotted shirt");
  await lab.button("Against prompts").click();
  await expect(lab.card("Estimation error")).toContainText("number of prompts");
});

test("ranks rebuild the predictor, and four objectives train side by side", async ({
  lab,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.open("#v=1&series=mse&embedding_dim=3&screen=encoders");
  await expect(lab.card("The spectrum")).toContainText("0.979");
  await expect(lab.value("kernel_cca").locator("circle")).toHaveCount(15);
  await expect(lab.card("Caption pattern 1")).toContainText("0.606");
  const second = await number(lab.value("rank_error"));
  await page.getByLabel("Rank").fill("1");
  await expect.poll(() => number(lab.value("rank_error"))).toBeGreaterThan(20 * second);

  await expect(lab.step).toHaveText("step 600 of 600");
  for (const name of ["CLIP", "VICReg", "Spectral", "Barlow Twins"]) {
    await expect(lab.card(name)).toContainText(
      /accuracy 7\d\.\d%.*(0\.99|1\.00).*covariance \d.*penalty \d/s,
    );
  }
  expect(await number(lab.value("logits"))).toBeGreaterThan(0.7);

  await lab.button("Cranes").click();
  await expect(lab.card("Caption pattern 0")).toContainText("lifting steel");
  await page.getByLabel("Rank").fill("4");
  await expect(lab.value("rank_error")).toHaveText("0");
});

test("conclusions about data agree with the bars beside them", async ({ lab, page }) => {
  await lab.open("#v=1&series=mse&prompt_count=4000&pairs=1000&batch=50&screen=data&world=pets");
  const helps = lab.card("What would help most?");
  await expect(helps).toContainText(/four times the pairs \(by [5-7]\d%.*over 60 runs/s);
  await expect(lab.value("pairs")).toContainText("±");

  await lab.button("Cranes").click();
  await lab.unfold("Try another learning method");
  await lab.button("CLIP").click();
  await expect(lab.card("Where the error comes from")).toContainText(
    "would remain with unlimited data",
  );
  await expect.poll(() => number(lab.value("estimation_error"))).toBeLessThan(0.01);
  await expect(page.getByText("may not remove")).toHaveCount(0);
});

test("the encoders' screen takes no credit for what is not learned", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.open("#v=1&series=mse&theta=1&embedding_dim=1&screen=encoders");
  await expect(lab.card("The spectrum")).toContainText(/add up to\s+4\.31\..*captions,\s+5\.91/s);
  await expect(page.getByText("CLIP cannot learn with an embedding of one number")).toBeVisible();
  await lab.open("#v=1&series=mse&world=fabrics&embedding_dim=3&screen=encoders");
  await expect(page.getByText(/accuracy is 60\.0%, and\s+Barlow Twins did better/)).toBeVisible();
  await lab.button("Reset").click();
  await expect(lab.step).toHaveText("step 0 of 600");
  await expect(lab.card("VICReg")).toContainText("too few images to test");
  await expect(lab.card("VICReg")).not.toContainText("1.00");
});
