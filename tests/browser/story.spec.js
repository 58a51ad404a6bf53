// The opening story, as a reader goes through it.
import { readFileSync } from "node:fs";
import { readLesson } from "zeroshot-lab/lessons";
import { MOVABLE, expectToKeepTheRule } from "./controls.js";
import { expect, test } from "./lab.js";

const STORY = "#v=1&experiment=scenes&screen=story";

const trained = (lab) => expect(lab.value("model")).toContainText("Trained here");
const number = async (locator) => parseFloat(await locator.textContent());
const goTo = (page, step) => page.getByRole("button", { name: new RegExp(`^${step}\\. `) }).click();

for (const [width, height] of [
  [1280, 720],
  [390, 664],
]) {
  test(`the bare address opens a first figure that fits ${width} × ${height}`, async ({
    lab,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await lab.open("?utm_source=mail");
    await trained(lab);
    await expect(page.getByRole("figure")).toBeInViewport({ ratio: 1 });
    const chosen = page.locator("li.chosen");
    await expect(chosen).toContainText("“a cow”");
    await lab.button("penguin").click();
    await lab.button("night").click();
    await expect(chosen).toContainText("“a penguin”");
    await expect(
      page.getByAltText("one penguin facing right in the meadow at night"),
    ).toBeVisible();
    await expect(page).toHaveURL(/experiment=scenes&screen=story&chosen_image=102$/);
  });
}

test("links of format 1 open the Gaussian screen, which is one click from the story", async ({
  lab,
  page,
}) => {
  for (const link of ["#v=1", "#experiment=figure-2&seeds=1&epochs=1", "#theta=0.5"]) {
    await lab.open(link);
    await page.reload();
    await expect(lab.gap).toHaveText("14.1");
  }
  await page.getByRole("link", { name: "Zero-Shot Lab" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("trained without labels");
  await page.getByRole("link", { name: "Why", exact: true }).click();
  await expect(lab.gap).toHaveText("14.1");
});

test("the matrix of a batch sharpens as the model trains", async ({ lab, page }) => {
  await lab.open(`${STORY}&chapter=2`);
  const diagonal = async () =>
    (await page.locator("td.own").allTextContents()).reduce((sum, t) => sum + parseFloat(t) / 6, 0);
  await lab.button("Reset").click();
  await expect(lab.step).toContainText("Training step 0 of");
  await expect.poll(diagonal).toBeLessThan(30);
  await lab.button("Play").click();
  await expect.poll(diagonal).toBeGreaterThan(80);
});

test.describe("with reduced motion", () => {
  test.use({ reducedMotion: "reduce" });

  test("each step shows its lesson, and is accessible", async ({ lab, page }) => {
    await lab.open();
    await trained(lab);
    await lab.expectAccessible();
    await lab.button("Next: Learning").focus();
    await page.keyboard.press("Enter");
    await expect(lab.step).toHaveText("Training step 750 of 750");
    await lab.expectAccessible();

    // The focus stays on the button, so the keyboard can go straight on.
    await page.keyboard.press("Enter");
    const vote = (name) => lab.value(name).getByRole("img");
    // 90% of captions name the cow. The rest give it 10% if they name the desert, and else 25%.
    await expect(vote("indirect")).toHaveAccessibleName(/^cow 92%, camel 5%/);
    await expect(vote("direct")).toHaveAccessibleName("cow 100%");
    await page.getByLabel("The question").selectOption("bird");
    await expect(vote("indirect")).toHaveAccessibleName("not a bird 97%, bird 3%");
    await lab.expectAccessible();

    await goTo(page, 4);
    await expect(lab.button("About 100%")).toBeVisible();
    await expect(lab.value("clip_accuracy")).toHaveCount(0);
    await lab.button("About 100%").click();
    await expect(page.getByRole("group", { name: "The result" })).toBeFocused();
    await expect(lab.value("indirect_accuracy")).toHaveText("50%");
    await lab.button("48,000").click();
    await expect(lab.value("model")).toContainText("Trained here on 48,000");
    expect(Math.abs((await number(lab.value("clip_accuracy"))) - 50)).toBeLessThan(6);
    await page.getByRole("slider").fill("0.8");
    await expect(vote("indirect")).toHaveAccessibleName("left 90%, right 10%");
    await expect(lab.value("clip_accuracy")).toHaveText(/^(99|100)%/);
    await lab.expectAccessible();

    await goTo(page, 5);
    const lostCow = page.locator("li", { has: page.getByAltText(/cow .* in the desert/) });
    await expect(lostCow).toContainText("camel, which is incorrect");
    await expect(lab.value("indirect_accuracy")).toHaveText("70%");
    await lab.expectAccessible();
    await lab.button("Templates").click();
    await expect(lostCow).toContainText("cow, which is correct");

    await goTo(page, 6);
    await expect(lab.value("model")).toContainText(/pictures: (69|70|71)\.\d%/);
    await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", /your prompts/);
    await lab.expectAccessible();
    await lab.button("Use animal names").click();
    await expect(lab.value("model")).toContainText(/pictures: (99|100)\.\d%/);
    await page.getByLabel("Prompts for duck").fill("<b>Quack</b>; two DUCKS ~_& 50%");
    await expect(lab.value("read-duck")).toContainText("a picture, two ducks");
    await expect(page).toHaveURL(/Quack/);
    await page.reload();
    await expect(page.getByLabel("Prompts for duck")).toHaveValue(
      "<b>Quack</b>, two DUCKS ~_& 50%",
    );

    await goTo(page, 7);
    await expect(lab.value("data")).toHaveText(/\d/);
    const losses = () =>
      Promise.all(["captions", "prompts", "data"].map((n) => number(lab.value(n))));
    // Residual dependence is 3 × the share of captions that leave the animal out, and K is 4.
    const before = await losses();
    expect(before[0]).toBeCloseTo(100 * Math.sqrt((3 * 0.4) / 8), 1);
    await lab.expectAccessible();
    await page.getByRole("slider").fill("1");
    await lab.button("Real captions").click();
    await lab.button("8,000").click();
    await lab.settled();
    await expect.poll(losses).toEqual([0, 0, expect.any(Number)]);
    expect((await losses())[2]).toBeLessThan(before[2] / 2);
    await page.getByRole("link", { name: /Figure 2/ }).click();
    await expect(lab.gap).toHaveText("14.1");
  });

  test("each control changes only its own setting, and each step fits a dark phone", async ({
    lab,
    page,
  }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await page.emulateMedia({ colorScheme: "dark" });
    for (const chapter of [3, 4, 5, 6, 7]) {
      await lab.open(`${STORY}&steps=20&chapter=${chapter}`);
      await expect(page.getByRole("figure").first()).toBeVisible();
      await lab.settled();
      await lab.expectAccessible();
      for (const control of (await page.locator(MOVABLE).elementHandles()).slice(0, 2))
        await expectToKeepTheRule(page, control, 0.6);
    }
  });

  test("the tour asks, and then points at each figure", async ({ lab, page }) => {
    const { steps } = readLesson(readFileSync("www/src/teach/story-tour.json"));
    await lab.open();
    await lab.button("Teach").click();
    await lab.button("Take the tour").click();
    for (const [position, { question, choices, answer }] of steps.entries()) {
      await expect(lab.value("place")).toContainText(`step ${position + 1} of`);
      if (question && choices.length === 0) break;
      if (question) await lab.button(choices[answer - 1]).click();
      await expect(page.locator("[data-pointed]")).toBeInViewport();
      await lab.button("Next").click();
    }
    await expect(page).toHaveURL(new RegExp(`lesson=story&step=${steps.length}`));
  });

  test("a clicker turns the story's steps, and then the screens", async ({ lab, page }) => {
    await lab.open(`${STORY}&chapter=6&mode=present`);
    await expect(lab.button("QR code")).toBeVisible();
    await page.keyboard.press("PageDown");
    await expect(page.getByRole("heading", { level: 1 })).toContainText("three sources of error");
    await page.keyboard.press("PageDown");
    await expect(lab.gap).toBeVisible();
  });
});
