// burn on Chromium's software adapter, which is slow: every job here is tiny.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { ZSLAB, launchOptions } from "../host.js";
import { METERS, spyOnWorkers } from "../spy.js";
import { largeWorld } from "../worlds.js";
import { expect, test } from "./lab.js";

test.use({ launchOptions: launchOptions({ webgpu: true }) });

const TINY = "#v=1&engine=webgpu&seeds=2&pairs=74&batch=37&epochs=4";
const onCpu = (...words) => String(execFileSync(ZSLAB, ["run", ...words], { stdio: "pipe" }));
const values = (csv) => csv.match(/[\d.]+$/gm).map(Number);

test("each objective trains on WebGPU, and follows the CPU's loss", async ({ lab, page }) => {
  await page.addInitScript(spyOnWorkers, METERS);
  const link = `${TINY}&series=clip_accuracy,vicreg_accuracy,spectral_accuracy,barlow_accuracy`;
  await lab.open(link);
  await lab.done();
  await expect(lab.engine).toContainText("On WebGPU");
  await expect(page).toHaveURL(/engine=webgpu(?!.*fingerprint)/);
  await expect(page.getByText("but not the same rounding")).toBeVisible();

  const replies = (name) =>
    page.evaluate(
      (name) => window.calls.filter((call) => call.name === name).map((call) => call.reply),
      name,
    );
  const [checks, trainings] = [await replies("gpuCheck"), await replies("gpuTrain")];
  expect(checks).toHaveLength(4);
  for (const [i, check] of checks.entries()) {
    expect(check.value).toBeLessThan(1e-4);
    const perStep = (trainings[i].dispatches - check.dispatches) / 8;
    expect(perStep).toBeGreaterThan(0);
    expect(perStep).toBeLessThanOrEqual(128);
  }
  const found = values(await lab.rows());
  expect(found).toEqual(values(onCpu(link)).map((value) => expect.closeTo(value, 2)));
});

test("on WebGPU, a large finite world trains, and new prompts need no training", async ({
  lab,
  page,
}) => {
  await page.addInitScript(spyOnWorkers);
  await lab.open(`${TINY}&series=vicreg_accuracy&screen=workbench`);
  await lab.button("Run").click();
  await lab.done();
  const trainings = () =>
    page.evaluate(() => window.calls.filter((call) => call.name === "gpuTrain").length);
  const expectTheCpus = async (...extra) => {
    await lab.button("Run").click();
    await lab.done();
    await expect(lab.engine).toContainText("On WebGPU");
    const found = values(await lab.rows());
    expect(found).toEqual(
      values(onCpu(page.url(), ...extra)).map((value) => expect.closeTo(value, 2)),
    );
  };
  await page.getByText("All other settings").click();
  await page.getByLabel("prompts", { exact: true }).selectOption("template");
  await expectTheCpus();
  expect(await trainings()).toBe(1);

  const [file, world] = [test.info().outputPath("world.json"), largeWorld([30, 5, 30])];
  writeFileSync(file, world);
  await lab.upload("Load a finite world", world);
  await expect(page).toHaveURL(/world=file-/);
  await expectTheCpus("--world", file);
  expect(await trainings()).toBe(2);
});

/** A prelude that causes a fault while the device trains, after it has passed its check. */
const inTraining = (fault) => `
  const { submit } = GPUQueue.prototype;
  const { requestDevice } = GPUAdapter.prototype;
  let device, isTraining;
  GPUAdapter.prototype.requestDevice = async function (options) {
    return (device = await requestDevice.call(this, options));
  };
  GPUQueue.prototype.submit = function (commands) {
    if (isTraining) ${fault};
    submit.call(this, commands);
  };
  addEventListener("message", ({ data }) => (isTraining ||= data.name === "gpuTrain"));`;

const FAULTS = {
  "the device reported an error": inTraining("device.createBuffer({ size: 4, usage: 0 })"),
  "failed its check": "GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {}",
  "the device was lost": inTraining("device.destroy()"),
};

for (const [reason, prelude] of Object.entries(FAULTS)) {
  test(`when ${reason}, the CPU finishes the run`, async ({ lab, page }) => {
    await page.addInitScript(spyOnWorkers, prelude);
    const link = `${TINY}&series=vicreg_accuracy`;
    await lab.open(link);
    await lab.done();
    await expect(lab.engine).toContainText(reason);
    expect(await lab.rows()).toBe(onCpu(link));
  });
}

test("the module loads only when it is chosen, and a failed download is survived", async ({
  lab,
  page,
}) => {
  const requested = new Promise((resolve) => page.context().route("**/gpu*.wasm", resolve));
  await lab.open("#v=1&series=vicreg_accuracy");
  await lab.done();
  await expect(lab.engine).toContainText("On the CPU");
  await lab.button("Engine").click();
  await lab.button("WebGPU").click();
  const route = await requested;
  await expect(page.getByLabel("The WebGPU engine’s download")).toBeVisible();
  await route.abort();
  await expect(lab.engine).toContainText("its module could not be loaded");
  await lab.done();
});

test("a page whose release has been replaced says so, and trains on the CPU", async ({
  lab,
  page,
}) => {
  await page.context().route("**/gpu-*", (route) => route.fulfill({ status: 404 }));
  await lab.open("#v=1&series=vicreg_accuracy&epochs=1&engine=webgpu");
  await expect(lab.engine).toContainText("a new release has replaced its module. Reload");
  await lab.done();
});

test("the page times both engines", async ({ lab, page }) => {
  await lab.open("#v=1&series=mse");
  await page.getByText("Which engine is faster").click();
  await lab.button("Time both engines").click();
  await expect(page.getByRole("row", { name: "Tiny" })).toContainText(/\d s\s*[\d.]+ s/);
  await lab.button("Stop timing").click();
  await expect(lab.button("Time both engines")).toBeVisible();
});

test("the emoji pre-train on WebGPU, and sort as on the CPU", async ({ lab }) => {
  const link = "#v=1&screen=real&emoji_epochs=1&engine=webgpu";
  await lab.open(link);
  await expect(lab.value("accuracy")).toBeVisible({ timeout: 150_000 });
  await expect(lab.engine).toContainText("On WebGPU");
  const csv = String(execFileSync(ZSLAB, ["emoji", link], { stdio: "pipe" }));
  const found = parseFloat(await lab.value("accuracy").textContent()) / 100;
  expect(found).toBeCloseTo(Number(csv.match(/^typed,,0,(.*)$/m)[1]), 1.7);
});
