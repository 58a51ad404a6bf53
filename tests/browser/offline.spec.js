import { createHash } from "node:crypto";
import {
  cpSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { pathToFileURL } from "node:url";
import { host } from "../host.js";
import { STAMPED, expect, labOf, test } from "./lab.js";

test.use({ serviceWorkers: "allow" });

/** Each screen must compute something, with whatever it loads on demand. */
async function visitEveryScreen(lab, page) {
  await lab.open(STAMPED);
  await expect(page.getByText("same results")).toBeVisible();
  await expect(lab.card("Accuracy").getByRole("img")).toBeVisible();
  const SIGNS = {
    "prompts&theta=1": () => expect(lab.card("Theorem 1")).toContainText("so there is no error"),
    "data&pairs=60": () => expect(lab.card("Learned")).toContainText("Its regularisation λ is"),
    "encoders&epochs=1": () => expect(lab.value("rank_error")).toContainText("0.000148"),
    "real&emoji_epochs=1": () => expect(lab.value("figure-3")).toContainText("Accuracy is"),
    async "real&images=files"() {
      await lab.button("Try a sample").click();
      await expect(lab.value("evaluation")).toHaveText("Done");
    },
    workbench: () => expect(lab.progress).toContainText(/Ready|Done/),
  };
  for (const [screen, check] of Object.entries(SIGNS)) {
    await lab.open(`#v=1&series=mse&screen=${screen}`);
    await check();
  }
  await lab.open("#v=1&experiment=scenes&screen=story&steps=30");
  await expect(lab.value("model")).toContainText("Trained here");
  await lab.button("7. Sources of error").click();
  await expect(lab.value("data")).toHaveText(/\d/);
  await lab.open("#v=1&lesson=tour&step=4");
  await expect(page.locator("[data-pointed]")).toBeVisible();
  expect(lab.faults).toEqual([]);
}

test("after one visit, every screen works with the host gone", async ({ page }) => {
  const hosted = await host();
  const lab = labOf(page, hosted.site);
  await lab.open("#v=1&series=mse");
  await expect(lab.value("offline")).toContainText("works offline");
  hosted.close();
  await page.goto("about:blank");
  await visitEveryScreen(lab, page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "download the lab as one file" }).click(),
  ]);
  expect(statSync(await download.path()).size).toBe(statSync("dist/zero-shot-lab.html").size);
});

test("the one file says why it cannot be downloaded", async ({ browser, hosted }) => {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(`${hosted.site}#v=1&series=mse&screen=workbench`);
  await page.route("**/zero-shot-lab.html", (route) => route.abort());
  await page.getByRole("link", { name: "download the lab as one file" }).click();
  await expect(page.getByText("The file could not be downloaded")).toBeVisible();
  await page.close();
});

/** Turns a copy of the site into a later release: every file has a new name, and the old ones are gone. */
function release(folder) {
  const hash = (file) =>
    `sha256-${createHash("sha256")
      .update(readFileSync(`${folder}/${file}`))
      .digest("base64")}`;
  const [names, before] = [readdirSync(`${folder}/assets`), hash("index.html")];
  const renamed = (text) =>
    names.reduce((text, name) => text.replaceAll(name, `next-${name}`), text);
  const rewrite = (file, to, change) =>
    writeFileSync(`${folder}/${to}`, change(readFileSync(`${folder}/${file}`, "latin1")), "latin1");
  for (const name of names) {
    rewrite(`assets/${name}`, `assets/next-${name}`, name.endsWith(".js") ? renamed : String);
    rmSync(`${folder}/assets/${name}`);
  }
  rewrite("index.html", "index.html", renamed);
  rewrite("sw.js", "sw.js", (text) => renamed(text).replace(before, hash("index.html")));
}

test("a new release neither interrupts a run nor mixes with the old", async ({ page }) => {
  const folder = test.info().outputPath("site");
  cpSync("dist", folder, { recursive: true, filter: (file) => !/gpu-.*wasm/.test(file) });
  const hosted = await host(folder);
  const lab = labOf(page, hosted.site);
  const loaded = [];
  page.on("request", (request) => request.url().includes("/assets/") && loaded.push(request.url()));
  await lab.open("#v=1&series=clip_accuracy&seeds=1000&epochs=100&screen=workbench");
  await expect(lab.value("offline")).toContainText("works offline");

  await lab.button("Run").click();
  release(folder);
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => 0));
  await expect(lab.value("offline")).toContainText("A new release is ready");
  await expect(lab.progress).toContainText("Trained");
  await lab.open("#v=1&series=mse&screen=data&pairs=60");
  await expect(lab.card("Learned")).toContainText("Its regularisation λ is");
  expect(loaded.splice(0).filter((url) => url.includes("next-"))).toEqual([]);

  hosted.close();
  await page.reload();
  await expect(lab.card("Learned")).toContainText("Its regularisation λ is");
  expect(loaded.filter((url) => !url.includes("next-"))).toEqual([]);
  await expect.poll(() => page.evaluate(() => caches.keys())).toHaveLength(1);
  expect(lab.faults).toEqual([]);
});

test("a new release keeps the WebGPU engine offline for those who used it", async ({ page }) => {
  const folder = test.info().outputPath("site");
  cpSync("dist", folder, { recursive: true, filter: (file) => !/gpu-/.test(file) });
  // The worker only stores the engine's files, so a small one stands in for them.
  writeFileSync(`${folder}/assets/gpu-11111111.wasm`, "engine");
  const worker = readFileSync(`${folder}/sw.js`, "utf8");
  writeFileSync(
    `${folder}/sw.js`,
    worker.replace(/"optional":\[.*?\]/, '"optional":["assets/gpu-11111111.wasm"]'),
  );
  const hosted = await host(folder);
  const lab = labOf(page, hosted.site);
  const fetched = (file) => page.evaluate(async (url) => (await fetch(url)).text(), file);
  await lab.open("#v=1&series=mse&screen=workbench");
  await expect(lab.value("offline")).toContainText("works offline");
  expect(await page.evaluate(() => caches.match("assets/gpu-11111111.wasm"))).toBeUndefined();
  await fetched("assets/gpu-11111111.wasm");

  release(folder);
  renameSync(`${folder}/assets/next-gpu-11111111.wasm`, `${folder}/assets/gpu-22222222.wasm`);
  const next = readFileSync(`${folder}/sw.js`, "utf8");
  writeFileSync(`${folder}/sw.js`, next.replace("next-gpu-11111111", "gpu-22222222"));
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => 0));
  await expect(lab.value("offline")).toContainText("A new release is ready");
  hosted.close();
  await page.reload();
  expect(await fetched("assets/gpu-22222222.wasm")).toBe("engine");
});

test("the page offers one file under 6 MB, in which every screen works", async ({ lab, page }) => {
  await lab.open("#v=1&series=mse");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "download the lab as one file" }).click(),
  ]);
  const file = test.info().outputPath("a stick", download.suggestedFilename());
  await download.saveAs(file);
  expect(statSync(file).size).toBeLessThan(6e6);

  await page.context().setOffline(true);
  const copy = labOf(page, pathToFileURL(file).href);
  await visitEveryScreen(copy, page);
  await copy.button("Share").click();
  await expect(page.getByRole("alert")).toContainText("No public address is set");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue("#v=1&lesson=tour&step=4");
});
