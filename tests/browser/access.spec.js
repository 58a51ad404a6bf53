import { SMALL, expect, test } from "./lab.js";

const SCREENS = [
  "prompts&classes=3",
  "prompts&world=cranes",
  "workbench&theta=0,1",
  "data&pairs=250",
  "data&world=circle",
  "encoders&world=pets&epochs=1",
];

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test.describe(`${colorScheme} at ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 720 }, reducedMotion: "reduce" });

    test("every screen is accessible", async ({ lab, page }) => {
      await lab.open(`${SMALL}&published=show`);
      await lab.done();
      for (const summary of await page.locator("summary").all()) await summary.click();
      await lab.button("Pin this run").click();
      await lab.expectAccessible();
      for (const screen of SCREENS) {
        await lab.open(`#v=1&series=mse&screen=${screen}`);
        await expect(lab.progress).toContainText(/Done|Ready/);
        await lab.settled();
        await lab.expectAccessible();
      }
      await lab.open("#v=1&screen=real&emoji_epochs=1&templates=zzz");
      await expect(lab.value("figure-3")).toBeVisible();
      await lab.settled();
      await lab.expectAccessible();
    });

    test("every dialog and mode is accessible", async ({ lab, page }) => {
      await lab.open("#v=1&series=mse&epochs=1&lesson=tour&step=10");
      await expect(page.getByLabel("Your answer")).toBeVisible();
      await lab.expectAccessible();
      await page.getByLabel("Your answer").fill("It grows.");
      await lab.button("Answer").click();
      await lab.button("Run").click();
      await lab.done();
      for (const name of [
        "Settings",
        "Share",
        "Teach",
        "Your answers",
        "Save and cite",
        "Summary and table of Error and its bound",
      ]) {
        await lab.button(name).click();
        await expect(page.getByRole("dialog")).toBeVisible();
        await lab.expectAccessible();
        await page.keyboard.press("Escape");
        await expect(lab.button(name)).toBeFocused();
      }
      await lab.open("#v=1&series=mse&epochs=1&mode=edit");
      await lab.button("Add this page as a step").click();
      await page.getByLabel("Question (optional)").fill("Why?");
      await lab.settled();
      await lab.expectAccessible();
      for (const mode of ["present", "embed&panel=images&controls=theta"]) {
        await lab.open(`#v=1&series=mse&epochs=1&mode=${mode}`);
        await expect(lab.card("Images")).toBeVisible();
        await lab.settled();
        await lab.expectAccessible();
      }
    });
  });
}

test("a chart can be read in words, as a table, and by the keyboard", async ({ lab, page }) => {
  await lab.open("#v=1&series=mse&theta=0,0.5,1");
  await lab.done();
  const chart = page.getByRole("slider", { name: "Values along Error and its bound" });
  await chart.press("ArrowRight");
  await expect(chart).toHaveAttribute("aria-valuetext", /^theta = 0\.5: .* 0\.02$/);
  await expect(lab.card("Error and its bound")).toContainText("theta = 0.5: ");

  await lab.button("Summary and table of Error and its bound").click();
  await expect(lab.value("summary")).toContainText(
    "goes from 0.075 at theta = 0 to 0 at theta = 1.",
  );
  await expect(page.getByRole("dialog").getByRole("row")).toHaveCount(4);
  await lab.button("Close").click();
  await lab.button("Summary and table of Images").click();
  await expect(lab.value("summary")).toContainText(/direct: [\d,]+ rows, along from/);
});

test("a term explains itself on hover and on focus, until Escape", async ({ lab, page }) => {
  await lab.open("#v=1&series=mse");
  const tip = page.getByRole("tooltip");
  await lab.button("direct predictor").hover();
  await expect(tip).toContainText("takes labelled images");
  await page.keyboard.press("Escape");
  await expect(tip).toHaveCount(0);
  await lab.button("captions").focus();
  await expect(tip).toContainText("words that come with an image");
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 720 } });

  test("a tap points at an image, explains a term and reads a chart", async ({ lab, page }) => {
    await lab.open("#v=1&series=mse&theta=0,0.5,1&live_theta=1");
    await lab.button("captions").tap();
    await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });
    const plane = page.getByRole("slider", { name: "The selected image" });
    await expect(plane).toHaveAttribute("aria-valuetext", /direct 87%/);
    await plane.tap({ position: { x: 15, y: 70 } });
    await expect(plane).toHaveAttribute("aria-valuetext", /direct \d%/);
    await lab.done();
    const chart = lab.card("Error and its bound").getByRole("img");
    await expect(async () => {
      await chart.tap({ position: { x: 44, y: 45 } });
      await expect(chart).toContainText("theta = 0", { timeout: 1000 });
    }).toPass();
  });
});
