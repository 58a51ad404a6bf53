import { spyOnWorkers } from "../spy.js";
import { SMALL, expect, test } from "./lab.js";

test("a damaged link opens with what it can, and starts nothing", async ({ lab, page }) => {
  await page.addInitScript(spyOnWorkers);
  await lab.open(`${SMALL}&prior=0.3&hiden=4&a=<img%20src=x>y`);
  await expect(page.getByRole("alert")).toContainText("The closest match is hidden.");
  await expect(page.getByRole("alert")).toContainText('"<imgsrc=x>y", but expected a number');
  await expect(page.getByLabel("Make one class more common")).toBeChecked();
  await expect(lab.progress).toContainText("Ready");
  await expect(lab.step).toHaveText("step 0 of 60");
  await expect(lab.card("Accuracy").getByRole("img")).toBeVisible();
  expect(await page.evaluate(() => window.calls.some((call) => call.name === "task"))).toBe(false);

  await lab.button("Continue with the other settings").click();
  await lab.done();
  await expect(lab.step).toHaveText("step 60 of 60");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("costly work waits to be asked for, and work past a limit is refused", async ({
  lab,
  page,
}) => {
  await lab.open("#v=1&experiment=figure-2&seeds=500");
  await expect(lab.progress).toContainText("Ready: 10,000 runs");
  await lab.open("#v=1&experiment=figure-2&pairs=1000000&epochs=10000");
  await expect(page.getByRole("alert")).toContainText("the limit is 2000 times");
  await expect(lab.step).toHaveText("step 0 of 20000000");
});

test("the drawer sweeps a setting, and keeps what it refuses", async ({ lab, page }) => {
  await lab.open(SMALL);
  await lab.button("Settings").click();
  const prior = page.getByLabel("prior", { exact: true });
  await prior.fill("7");
  await prior.press("Enter");
  await expect(page.getByRole("alert")).toContainText("a number from 0.01 to 0.99");
  await expect(prior).toHaveValue("7");
  await prior.fill("0.2, 0.4");
  await prior.press("Enter");
  await expect(lab.card("Accuracy")).toContainText("prior = 0.4");

  await page.getByLabel("A link to open").fill("https://example.org/lab/#v=1&series=mse&theta=1");
  await lab.button("Open").click();
  await expect(lab.gap).toHaveText("0.0");
});

test("the page shows text while it loads, and says why if wasm fails", async ({ lab, page }) => {
  const requested = new Promise((resolve) => page.route("**/core*.wasm", resolve));
  const opened = lab.open();
  const route = await requested;
  await expect(page.getByRole("status")).toContainText("Loading Zero-Shot Lab");
  await route.fulfill({ body: "no module" });
  await opened;
  await expect(page.getByRole("alert")).toContainText(/could not start \(WebAssembly.*reload/);
});

test("without a WebGPU adapter, the page finishes on the CPU and says why", async ({
  lab,
  page,
}) => {
  await lab.open(`${SMALL}&engine=webgpu`);
  await lab.done();
  await expect(lab.engine).toContainText(/WebGPU could not be used, as .* The CPU took over/);
  await expect(page).toHaveURL(/engine=cpu.*fingerprint/);
});

test("costly live values wait on a damaged link, and are dropped once stale", async ({
  lab,
  page,
}) => {
  await page.addInitScript(spyOnWorkers);
  const asked = () => page.evaluate(() => window.calls.filter((call) => call.name === "exact"));
  await lab.open("#v=1&series=mse&dim=32&monte_carlo_draws=1000000&oops=1");
  await expect(lab.progress).toContainText("Ready");
  await lab.theta.press("ArrowRight");
  await expect(page.getByRole("alert")).toContainText("oops");
  expect(await asked()).toEqual([]);

  await lab.button("Continue with the other settings").click();
  await lab.open("#v=1&series=mse&theta=1");
  await expect(lab.gap).toHaveText("0.0");
  expect((await asked())[0].reply).toBeUndefined();
});
