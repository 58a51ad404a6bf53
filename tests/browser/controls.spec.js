// A control changes only the setting that it names. The random walk checks the same rule anywhere.
import { MOVABLE, expectToKeepTheRule } from "./controls.js";
import { SMALL, expect, test } from "./lab.js";

const DATA = "#v=1&experiment=pair-rates&seeds=1&centres=20&test_images=200&screen=data";
const ENCODERS = "#v=1&experiment=widths&seeds=1&steps=5&series=clip_accuracy&screen=encoders";

const QUICK = "seeds=1&steps=5&test_images=50&series=direct_accuracy";

for (const [screen, link] of Object.entries({
  Data: `${DATA}&pairs=100,300,900&live_pairs=100&prompts_per_class=7`,
  Encoders: `${ENCODERS}&batch=100&pairs=600`,
  "Prompts in the scenes": `#v=1&experiment=scene-prompts&${QUICK}&screen=prompts`,
  "Data in the scenes": `#v=1&experiment=scene-pairs&${QUICK}&centres=10&screen=data`,
  "Encoders in the scenes": `#v=1&experiment=scene-widths&${QUICK}&screen=encoders`,
})) {
  test(`every control on ${screen} changes only its own setting, and can be moved back`, async ({
    lab,
    page,
  }) => {
    await lab.open(link);
    await expect(lab.progress).toBeVisible();
    for (const fold of await page.locator(".fold > summary").all()) await fold.click();
    await lab.settled();
    const controls = page.locator(MOVABLE);
    const count = await controls.count();
    expect(count).toBeGreaterThan(5);
    for (let i = 0; i < count; i++) {
      await expectToKeepTheRule(page, await controls.nth(i).elementHandle(), 0.3);
    }
  });
}

test("a slider does not end the other figure's sweep, and a figure moves no slider", async ({
  lab,
  page,
}) => {
  await lab.open(DATA);
  const [pairs, prompts] = [
    page.getByRole("slider", { name: "Pre-training pairs" }),
    page.getByRole("slider", { name: "Number of prompts", exact: true }),
  ];
  await prompts.press("ArrowLeft");
  await lab.button("Against prompts").click();
  await expect(pairs).toHaveAttribute("aria-valuetext", "1,000");
  await expect(prompts).toHaveAttribute("aria-valuetext", "2,000");
  const along = page.getByRole("slider", { name: /^Values along/ }).first();
  await expect(along).toHaveAttribute("aria-valuemax", "5");
  await pairs.press("ArrowLeft");
  await lab.button("Against pairs").click();
  await expect(pairs).toHaveAttribute("aria-valuetext", "500");
  await expect(along).toHaveAttribute("aria-valuemax", "6");

  await lab.open(ENCODERS);
  const size = (name) => page.getByRole("group", { name, exact: true });
  await size("Batch size").getByRole("button", { name: "125" }).click();
  await lab.button("Against batch").click();
  await expect(size("Embedding width").getByRole("button", { pressed: true })).toHaveText("3");
  await expect(size("Batch size").getByRole("button", { pressed: true })).toHaveText("125");
  await expect(along).toHaveAttribute("aria-valuemax", "4");
});

test("the workbench's axes leave no setting behind", async ({ lab, page }) => {
  const link = "#v=1&experiment=figure-2&a=4&screen=workbench";
  await lab.open(link);
  const along = page.getByLabel("Setting on the x-axis");
  for (const name of ["prior", "a", "pairs", "prompts_per_class", "prompts", ""]) {
    await along.selectOption(name);
  }
  await expect(page).toHaveURL(/#v=1&experiment=figure-2&theta=0\.5&a=4&screen=workbench$/);
  await along.selectOption("theta");
  await expect(page).toHaveURL(new RegExp(`${link}$`));

  // After a reload there is nothing to remember, and a setting goes back to its default.
  await along.selectOption("prior");
  await page.reload();
  await along.selectOption("theta");
  await expect(page).toHaveURL(new RegExp(`${link}$`));
  await lab.unfold("How accurate");
  for (const control of [
    along,
    page.getByLabel("Second setting to compare"),
    page.getByLabel("clip_accuracy"),
  ]) {
    await expectToKeepTheRule(page, await control.elementHandle(), 0.4);
  }
});

test("a new seed changes the live run, and leaves the figure alone", async ({ lab, page }) => {
  await lab.open(SMALL);
  await lab.done();
  await expect(page.getByRole("heading", { name: /Figure.2, with your changes/ })).toBeVisible();
  await expect(page.getByText("Changed from the paper")).toContainText("epochs=3 seeds=2");
  const [stamp] = page.url().match(/fingerprint=\w+/);
  await expect(lab.step).toHaveText("step 60 of 60");
  const losses = await page.locator("polyline").getAttribute("points");
  await lab.button("New seed").click();
  await expect(page).toHaveURL(new RegExp(`live_seed=\\d+.*${stamp}`));
  await expect(page.locator("polyline")).not.toHaveAttribute("points", losses);
  await expect(lab.step).toHaveText("step 60 of 60");
  expect(await page.locator("polyline").getAttribute("points")).not.toBe(losses);
});

test("one click on Run applies what was typed, and runs it", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 1000 });
  await lab.open("#v=1&series=mse&theta=0,1&screen=workbench");
  const theta = page.getByLabel("theta", { exact: true }).first();
  await theta.fill("0,5");
  await theta.press("Enter");
  await expect(page.getByRole("alert").first()).toContainText("so write 0.5");
  // The refusal's line goes away when the field is left, which moves everything under it.
  await theta.fill("0,0.5,1");
  await lab.button("Run").click({ delay: 200 });
  await lab.done();
  expect(await lab.rows()).toContain("mse,0.5,");
});
