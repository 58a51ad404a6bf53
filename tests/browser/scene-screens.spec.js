// Prompts, Data and Encoders in the scenes, where a new visitor starts.
import { spyOnWorkers } from "../spy.js";
import { expect, test } from "./lab.js";

/** A screen's starting link, with a figure that trains nothing. */
const start = (preset, screen) => `#v=1&experiment=${preset}&series=mse&screen=${screen}`;
const PROMPTS = start("scene-prompts", "prompts");
const DATA = start("scene-pairs", "data");
const ENCODERS = start("scene-widths", "encoders");

const percentOf = async (locator) => parseFloat(await locator.textContent());
const mistakes = (page) => page.getByRole("listitem").filter({ hasText: "which is incorrect" });

async function expectInFirstView(page) {
  const cards = await page.locator("main > :is(section, div):not(.part) figure").all();
  expect(cards).toHaveLength(3);
  for (const card of cards) await expect(card).toBeInViewport({ ratio: 1 });
  await expect(page.getByText(/Tikhonov|WebGPU/).filter({ visible: true })).toHaveCount(0);
}

test("each screen starts in the scenes, and its other worlds are one click away", async ({
  lab,
  page,
}) => {
  await lab.open("#v=1&series=mse&screen=workbench");
  for (const [name, scenes, clouds] of [
    ["Prompts", "scene-prompts", "prompts-per-class"],
    ["Data", "scene-pairs", "pair-rates"],
    ["Encoders", "scene-widths", "widths"],
  ]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page).toHaveURL(new RegExp(`experiment=${scenes}&`));
    await expect(lab.button("Scenes")).toHaveAttribute("aria-pressed", "true");
    // A figure that is too costly would wait for its button.
    await expect(lab.progress).toContainText(/Trained|Done/);
    await lab.button("Gaussian").click();
    await expect(page).toHaveURL(new RegExp(`experiment=${clouds}&screen=`));
  }
  await lab.theta.fill("0.25");
  await lab.button("Scenes").click();
  await page.getByLabel("How many patterns").fill("5");
  await lab.button("Gaussian").click();
  await expect(lab.theta).toHaveValue("0.25");
  await lab.button("Scenes").click();
  await expect(page.getByLabel("How many patterns")).toHaveValue("5");
});

test("more prompts and better prompts each mend the model's answers", async ({ lab, page }) => {
  const show = async (claim) => {
    await page.getByRole("button", { name: new RegExp(`^Show me ?: ${claim}`) }).click();
    await lab.settled();
  };
  const accuracy = () => percentOf(lab.value("model_accuracy"));
  await lab.open(PROMPTS);
  await expect.poll(accuracy).toBeLessThan(80);
  await expect(lab.value("direct_accuracy")).toHaveText("100.0%");
  await expect(lab.value("indirect_accuracy")).toHaveText("100.0%");
  expect(await mistakes(page).count()).toBeGreaterThan(2);
  await expectInFirstView(page);

  await show("Real captions work");
  await expect.poll(accuracy).toBeGreaterThan(90);
  await show("A good prompt says");
  await expect(page.getByRole("list", { name: "Prompts for “night”" })).toHaveText(
    "“an animal at night”",
  );
  await expect.poll(accuracy).toBeGreaterThan(97);
  await expect(mistakes(page)).toHaveCount(0);
  await show("No prompt can ask");
  await expect(lab.value("indirect_accuracy")).toHaveText("50.0%");
  expect(Math.abs((await accuracy()) - 50)).toBeLessThan(10);
});

test("typed prompts from a link are shown, and end with their question", async ({ lab, page }) => {
  await lab.open(`${PROMPTS}&epochs=1&written_prompts=a_cow_by_day;night`);
  await expect(lab.card("The prompts")).toContainText(/a cow by day.*your own prompts/s);
  await page.getByLabel("The question").selectOption("animal");
  await expect(page.getByRole("list", { name: "Prompts for “duck”" })).toContainText("duck");
  await page.getByLabel("The question").selectOption("time");
  await expect(page).toHaveURL(/written_prompts=/);
});

test("more pairs raise the accuracy, unless no caption answers the question", async ({
  lab,
  page,
}) => {
  await page.addInitScript(spyOnWorkers);
  const accuracy = () => percentOf(lab.value("model_accuracy"));
  await lab.open(DATA);
  await expect.poll(accuracy).toBeLessThan(80);
  await expect(lab.card("What it learns from").getByRole("listitem")).toHaveCount(5);
  await expectInFirstView(page);
  await page.getByRole("slider", { name: "Pre-training pairs" }).fill("7");
  await expect(lab.card("What it learns from")).toContainText("1,000 pairs");
  await expect.poll(accuracy).toBeGreaterThan(97);
  await page.getByLabel("The question").selectOption("facing");
  await expect(lab.value("telling")).toHaveText("0 captions");
  await lab.settled();
  expect(Math.abs((await accuracy()) - 50)).toBeLessThan(15);

  // The reruns behind the advice start only when it is unfolded.
  const reruns = () =>
    page.evaluate(() => window.calls.filter(({ args }) => /_mean_mse/.test(args[0])).length);
  expect(await reruns()).toBe(0);
  await lab.unfold("What would help most?");
  await expect(lab.card("What would help most?")).toContainText("falls most with better captions");
  expect(await reruns()).toBeGreaterThan(0);
});

test("as the embedding narrows, rarely mentioned traits drop out first", async ({ lab, page }) => {
  const slider = page.getByLabel("How many patterns");
  const kept = page.locator("[data-testid^=kept_]");
  const end = (name) => page.getByRole("group", { name, exact: true });
  const GUESS = "guessing: 50%";
  await lab.open(ENCODERS);
  await expect(kept).toHaveText(["100%", "100%", "100%", "100%", GUESS]);
  await expect(end("The other end")).toContainText("“two animals”");
  await expect(lab.value("strength")).toHaveText(Math.sqrt(0.1).toFixed(2));
  await expectInFirstView(page);
  await slider.press("ArrowLeft");
  await expect(kept).toHaveText(["100%", "100%", "100%", GUESS, GUESS]);

  await lab.button("16 patterns").click();
  await expect(end("One end").getByRole("img", { name: /by day$/ })).toHaveCount(4);
  await expect(end("The other end").getByRole("img", { name: /at night$/ })).toHaveCount(4);
  await slider.fill("3");
  await expect(kept).toHaveText(["100%", "70%", GUESS, GUESS, GUESS]);
  await slider.fill("0");
  await expect(page.getByText("No pattern is kept")).toBeVisible();

  await slider.fill("1");
  await lab.unfold("Change what the captions mention");
  await page.getByLabel("Captions that say which way it faces").fill("1");
  await expect(lab.value("kept_facing")).toHaveText("100%");
  await expect(end("One end")).toContainText("“an animal facing left”");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`the three screens are accessible, ${colorScheme} at ${width} px`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 720 });
    for (const link of [PROMPTS, DATA, ENCODERS]) {
      await lab.open(`${link}&steps=10&centres=10`);
      await lab.done();
      for (const fold of await page.locator(".fold > summary").all()) await fold.click();
      await lab.settled();
      await lab.expectAccessible();
    }
  });
}
