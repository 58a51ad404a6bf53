// On Why and Prompts, a choice stays put, and a control that is moved back restores the link.
import { PROMPTS, expect, test } from "./lab.js";

const QUICK = "#v=1&series=mse&epochs=1";
const planeOf = (page) => page.getByRole("slider", { name: "The selected image" });
const settingsOf = (page) =>
  new URL(page.url()).hash.replace(/&(engine|numerics|fingerprint)=\w+/g, "");

test("the chosen image ignores the mouse, and is in the link", async ({ lab, page }) => {
  await lab.open(QUICK);
  const plane = planeOf(page);
  await expect(plane).toHaveAttribute("aria-valuetext", /direct 87%/);
  await plane.click({ position: { x: 30, y: 130 } });
  await expect(plane).toHaveAttribute("aria-valuetext", /direct \d%/);
  const chosen = await plane.getAttribute("aria-valuenow");
  const { x, y } = await lab.theta.boundingBox();
  await page.mouse.move(x, y, { steps: 30 });
  await expect(plane).toHaveAttribute("aria-valuenow", chosen);
  await expect(page).toHaveURL(/chosen_along=/);
  await page.reload();
  await expect(plane).toHaveAttribute("aria-valuenow", chosen);

  await lab.open(`${QUICK}&screen=prompts&world=cranes`);
  await lab.button("hoist at the docks").first().click();
  await lab.button("bird in a marsh").first().hover();
  await expect(page).toHaveURL(/chosen_image=/);
  await page.reload();
  await expect(lab.button("hoist at the docks").first()).toHaveAttribute("aria-pressed", "true");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 560 } });

  test("a scroll keeps the chosen image, whose probabilities are in view", async ({
    lab,
    page,
  }) => {
    await lab.open(QUICK);
    const plane = planeOf(page);
    await expect(plane).toHaveAttribute("aria-valuetext", /direct 87%/);
    await plane.tap({ position: { x: 20, y: 70 } });
    await expect(lab.card("Images").getByText(/^direct: \d% dog/)).toBeInViewport({ ratio: 1 });
    await expect(lab.card("Images").getByText(/^indirect: \d+% dog/)).toBeInViewport({ ratio: 1 });
    const chosen = await plane.getAttribute("aria-valuenow");
    const { x, y } = await plane.boundingBox();
    const before = await page.evaluate(() => scrollY);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: x + 100, y: y + 100 });
    for (let i = 1; i <= 10; i++) await touch("touchMove", { x: x + 100 + i, y: y + 100 - 9 * i });
    await touch("touchEnd");
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
    await expect(plane).toHaveAttribute("aria-valuenow", chosen);
  });
});

test("each control of Prompts restores the link when it is moved back", async ({ lab, page }) => {
  await lab.open(`${PROMPTS}&theta=0.7&pairs=1000&classes=4&top_k=3&live_prompts=unbiased`);
  await lab.button("Unbiased").click();
  await lab.button("Top 3").click();
  await lab.button("Show more predictors").click();
  await page.getByRole("radio", { name: /^mean pooling/ }).check();
  await expect(page).toHaveURL(/predictor=trained/);
  const start = settingsOf(page);
  const slide = (name, value) => () => page.getByRole("slider", { name, exact: true }).fill(value);
  const click = (name) => () => lab.button(name).click();
  const pool = (name) => () => page.getByRole("radio", { name }).check();
  for (const [away, ...rest] of [
    [slide("Shift the prompts", "1"), slide("Shift the prompts", "0")],
    [slide("Classes", "2"), slide("Classes", "4")],
    [pool("density pooling"), pool(/^unit-mean/), pool(/^mean pooling/)],
    [click("Pets"), click("Cranes"), click("Gaussian")],
  ]) {
    await away();
    await expect.poll(() => settingsOf(page)).not.toBe(start);
    for (const move of rest) await move();
    await expect.poll(() => settingsOf(page)).toBe(start);
  }
});

test("a conclusion follows the numbers beside it", async ({ lab, page }) => {
  // The label depends on the caption alone, in weights that binary fractions cannot hold exactly.
  const joint = [0.1, 0.7, 0.3].map((image, x) =>
    [0.3, 0.7].map((label) => [image * label * 0.9, image * (1 - label) * 0.11 * (x + 1)]),
  );
  const world = { images: ["a", "b", "c"], labels: ["p", "q"], captions: ["s", "t"], joint };
  await lab.open(`${QUICK}&screen=prompts&world=cranes`);
  await lab.upload("Load a file", JSON.stringify(world));
  await expect(lab.value("mse")).toHaveText("0");
  await lab.unfold("How does zero-shot learning differ");
  await expect(lab.value("residual_dependence")).toHaveText(
    /This condition holds here: +residual dependence is 0\./,
  );

  await lab.open(`${QUICK}&screen=prompts&theta=0.999`);
  await expect(lab.value("mse")).toHaveText(/e-7/);
  await expect(lab.card("Theorem 1")).toContainText("an error remains");

  await lab.open(
    `${QUICK}&screen=prompts&dim=32&coupling=3&a=0.1&b=0.1&theta=1&prompts=template&prompt_shift=10`,
  );
  await lab.button("Show more predictors").click();
  await expect(page.getByText("The density error is not given, as")).toBeVisible();
});
