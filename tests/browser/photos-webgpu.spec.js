// The tiny pretrained models through burn, on Chromium's software adapter.
import { readFileSync, readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { host, launchOptions } from "../host.js";
import { modelFolder } from "../hub.js";
import { spyOnWorkers } from "../spy.js";

test.use({ launchOptions: launchOptions({ webgpu: true }) });

const PHOTOS = ["plain.jpg", "grey.png", "transparent.png"];
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

let server;
test.beforeAll(async () => (server = await host()));
test.afterAll(() => server.close());

/** Gives a function that embeds texts, or else the photos, with nothing stored from earlier calls. */
async function open(page, name, prelude) {
  await page.addInitScript(spyOnWorkers, prelude);
  await page.goto(server.bare);
  await page.setContent("<input id=model type=file multiple><input id=photos type=file multiple>");
  const folder = modelFolder(name);
  await page.setInputFiles(
    "#model",
    readdirSync(folder).map((file) => folder + file),
  );
  await page.setInputFiles(
    "#photos",
    PHOTOS.map((file) => `tests/reference/photos/files/${file}`),
  );
  const embed = async ([engine, texts]) => {
    const files = (id) => [...document.getElementById(id).files];
    const lab = await (await import("/pkg/dist/browser.js")).createLab({ workers: 1 });
    const model = (await import("/pkg/dist/photos.js")).createPhotos(lab).model(files("model"));
    await model.download(texts ? "text" : "vision");
    const statuses = [];
    const options = { engine, onEngine: (status) => statuses.push(status) };
    window.calls = [];
    const results = await (texts
      ? model.embedTexts(texts, options)
      : model.embedPhotos(files("photos"), options));
    const onGpu = window.calls.filter(({ name }) => name === "gpuEmbed").length;
    await model.remove();
    return { embeddings: results.map(({ embedding }) => [...embedding]), statuses, onGpu };
  };
  return (engine, texts) => page.evaluate(embed, [engine, texts]);
}

for (const name of ["siglip", "clip"]) {
  test(`${name} runs on WebGPU, and follows transformers and the CPU`, async ({ page }) => {
    const embed = await open(page, name);
    const reference = JSON.parse(readFileSync(`${modelFolder(name)}reference.json`));
    for (const [found, expected] of [
      [await embed("webgpu", reference.texts), reference.text_embeddings],
      [await embed("webgpu"), (await embed("cpu")).embeddings],
    ]) {
      expect(found.statuses).toMatchObject([{ name: "webgpu", fellBack: false }]);
      expect(found.onGpu).toBe(expected.length - 1);
      expected.forEach((row, at) =>
        expect(cosine(found.embeddings[at], row)).toBeGreaterThan(0.9995),
      );
    }
  });
}

const FAULTS = {
  "failed its check": "GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {}",
  "offers no adapter": "GPU.prototype.requestAdapter = async () => null",
  "the device was lost": `
    const { requestDevice } = GPUAdapter.prototype;
    let device;
    GPUAdapter.prototype.requestDevice = async function (options) {
      return (device = await requestDevice.call(this, options));
    };
    addEventListener("message", ({ data }) => data.name === "gpuEmbed" && device.destroy());`,
};

for (const [reason, prelude] of Object.entries(FAULTS)) {
  test(`the CPU embeds the photos after "${reason}"`, async ({ page }) => {
    const embed = await open(page, "siglip", prelude);
    const { embeddings, statuses } = await embed("webgpu");
    expect(statuses.at(-1)).toEqual({
      name: "cpu",
      fellBack: true,
      reason: expect.stringContaining(reason),
    });
    expect(embeddings).toEqual((await embed("cpu")).embeddings);
  });
}

test("a long job tries WebGPU by itself, but not on a software adapter", async ({ page }) => {
  const embed = await open(page, "siglip");
  const texts = Array.from({ length: 100 }, (_, at) => `cat ${at}`);
  expect((await embed("auto", texts.slice(0, 3))).statuses).toEqual([]);
  // Each reading of the clock is now a minute later, and each text waits for the adapter's answer.
  await page.evaluate(() => {
    let minutes = 0;
    performance.now = () => 60_000 * minutes++;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      const isAsking = window.calls.some((call) => call.name === "gpuAdapter" && !call.reply);
      setTimeout(() => postMessage.call(this, message), isAsking ? 200 : 0);
    };
  });
  const { statuses, onGpu } = await embed("auto", texts);
  expect(onGpu).toBe(0);
  expect(statuses).toEqual([
    { name: "cpu", fellBack: false, reason: expect.stringContaining("a software one") },
  ]);
});
