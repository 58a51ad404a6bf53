import { execFileSync } from "node:child_process";
import { ZSLAB } from "../host.js";
import { SMALL, expect, test } from "./lab.js";

test("move θ, train, share, and get the same results afresh", async ({ lab, page, browser }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open(SMALL);
  await expect(lab.gap).toHaveText("14.1");
  await lab.theta.fill("1");
  await expect(lab.gap).toHaveText("0.0");
  await lab.theta.fill("0");
  await expect(lab.gap).toHaveText("27.4");
  await expect(lab.step).toHaveText("step 60 of 60");
  await lab.done();
  await lab.button("Share").click();
  await expect(page.getByText("Link copied.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page).toHaveURL(link);

  const other = await browser.newPage();
  await other.goto(`${link}).`);
  await expect(other.getByText("same results")).toBeVisible();
  await expect(other.getByLabel("How much does the caption tell?")).toHaveValue("0");
  await other.goto(link.replace("epochs=3", "epochs=2"));
  await expect(other.getByText("The results differ")).toBeVisible();
  await other.close();
});

for (const workers of [1, 3]) {
  test(`with ${workers} workers, the rows are zslab's to the bit`, async ({ lab, page }) => {
    await page.addInitScript((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value });
    }, workers);
    await lab.open(`${SMALL}&embedding_dim=2,3,20`);
    await lab.done();
    await expect(lab.engine).toContainText(`${workers} worker`);
    const native = execFileSync(ZSLAB, ["run", page.url()], { stdio: "pipe" });
    expect(await lab.rows()).toBe(String(native));
  });
}

test("training plays, pauses, steps, resets and stops when it is done", async ({ lab, page }) => {
  await lab.open("#v=1&series=mse&epochs=1000");
  await lab.button("Pause").click();
  await lab.button("Reset").click();
  await expect(lab.step).toHaveText("step 0 of 20000");
  await lab.button("Step").click();
  await lab.button("Step").click();
  await expect(lab.step).toHaveText("step 2 of 20000");

  await lab.open("#v=1&series=mse&epochs=2");
  await lab.button("VICReg").click();
  await lab.button("Play").click();
  await expect(lab.step).toHaveText("step 40 of 40");
  await expect(lab.button("Play")).toBeVisible();
  await expect(page.getByRole("row", { name: "VICReg" }).first()).toContainText(/\d\d\.\d%/);
  await lab.button("New seed").click();
  await expect(page).toHaveURL(/&live_seed=\d+/);
});

test("pointing at an image moves its cloud, by mouse and by keyboard", async ({ lab, page }) => {
  await lab.open("#v=1&series=mse&theta=1");
  const plane = page.getByRole("slider", { name: "The selected image" });
  await expect(plane).toHaveAttribute("aria-valuetext", /direct 87%/);
  const cloud = lab.card("Captions").getByRole("img").locator("g");
  const before = await cloud.boundingBox();
  await plane.hover({ position: { x: 40, y: 130 } });
  // With perfect captions the routes agree, and the left of the plane is the cats'.
  await expect(plane).toHaveAttribute("aria-valuetext", /direct (\d)%, indirect \1%/);
  expect((await cloud.boundingBox()).x).toBeLessThan(before.x - 30);
  for (let press = 0; press < 25; press++) await plane.press("ArrowRight");
  await expect(page.getByLabel("The indirect predictor’s answer")).toHaveText(/[89]\d%\s+dog/);
});

test("back and forward restore the settings, and finished runs are reused", async ({
  lab,
  page,
}) => {
  await lab.open(SMALL);
  await lab.done();
  const [first, unequal] = [page.url(), page.getByLabel("Make one class more common")];
  await unequal.check();
  await expect(page).toHaveURL(/prior=0\.3.*fingerprint/);
  await lab.button("Engine").click();
  await expect(lab.button("Auto")).toHaveAttribute("aria-pressed", "true");
  await page.goBack();
  await expect(unequal).not.toBeChecked();
  await expect(lab.progress).toContainText("40 of them reused");
  await expect(page).toHaveURL(first);
  await page.goForward();
  await expect(unequal).toBeChecked();
});

test("a sweep can be cancelled, and goes on from where it was", async ({ lab }) => {
  await lab.open("#v=1&experiment=figure-2&seeds=25");
  await expect(lab.progress).toContainText(/Trained [1-9].* left/);
  await lab.button("Cancel").click();
  await expect(lab.progress).toContainText(/Stopped after [1-9]\d* of 500 runs/);
  await lab.button("Continue").click();
  await expect(lab.progress).toContainText(/Done .* reused/);
});

test("a second reset during the first still rewinds", async ({ lab }) => {
  await lab.open("#v=1&series=mse&epochs=2");
  await expect(lab.step).toHaveText("step 40 of 40");
  await lab.button("Reset").evaluate(async (button) => {
    button.click();
    await Promise.resolve();
    button.click();
  });
  await expect(lab.step).toHaveText("step 0 of 40");
});

test("with reduced motion, the run is shown finished, with its whole loss curve", async ({
  lab,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.open("#v=1&series=mse&epochs=2");
  await expect(lab.step).toHaveText("step 40 of 40");
  await expect(page.locator("polyline")).toHaveAttribute("points", /^(\S+ ){39}\S+$/);
});
