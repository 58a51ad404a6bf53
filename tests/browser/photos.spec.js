// The pretrained model on the screen "Real images". The hub is a stand-in that serves tiny models.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { unzipSync } from "fflate";
import { host } from "../host.js";
import { hubResponse, isForWeights, modelFolder } from "../hub.js";
import { test as base, expect, labOf } from "./lab.js";

const PHOTOS = "#v=1&screen=real&images=photos";
const HUB = "https://huggingface.co";
const bytes = (name) => readFileSync(`tests/reference/photos/files/${name}`);
const precomputed = (name) =>
  JSON.parse(readFileSync(`www/src/real/photos/precomputed/${name}.json`));
const percent = (share) => `${(100 * share).toFixed(1)}%`;

const test = base.extend({
  /** The requests to the hub, none of which leaves the browser. A test may set `fault` to hold or break one. */
  async hub({ page, lab }, use) {
    const hub = { requests: [], fault: () => false };
    await page.context().route(/^https:/, async (route) => {
      const [{ pathname }, { range }] = [new URL(route.request().url()), route.request().headers()];
      hub.requests.push({ pathname, range, method: route.request().method() });
      if (!hub.fault(route, range)) await route.fulfill(hubResponse(pathname, range));
    });
    await use(hub);
    const others = lab.faults.splice(0).filter((fault) => !fault.startsWith(`${HUB}/`));
    lab.faults.push(...others);
    expect(hub.requests.filter(({ method }) => method !== "GET")).toEqual([]);
  },
});

async function choose(page, name, files) {
  const button = page.getByRole("button", { name, exact: true });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(files);
}

/** Six photos in two classes, an unlabelled one, two bad files and two ignored ones. */
function album() {
  const files = {
    "Red_fox/a.jpg": bytes("plain.jpg"),
    "Red_fox/b.png": bytes("transparent.png"),
    "Red_fox/deeper/../c.jpg": bytes("turned-6.jpg"),
    "zoo/owl/a.jpg": bytes("grey.jpg"),
    "zoo/owl/<b>.tiff": bytes("cmyk.tiff"),
    "zoo/owl/c.webp": bytes("plain.webp"),
    "loose.gif": bytes("plain.gif"),
    "Red_fox/cut.jpg": bytes("plain.jpg").subarray(0, 800),
    "zoo/owl/phone.heic": "\0\0\0\x18ftypheic\0\0\0\0",
    "Red_fox/.DS_Store": "",
    "zoo/owl/thumbnails/a.jpg": bytes("plain.jpg"),
  };
  for (const [name, content] of Object.entries(files)) {
    const path = test.info().outputPath("album", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  return test.info().outputPath("album");
}

async function nameModel(page, lab, name) {
  if (!(await page.getByLabel("name on Hugging Face").isVisible())) {
    await page.getByText("Use another model").click();
  }
  await page.getByLabel("name on Hugging Face").fill(name);
  await page.keyboard.press("Enter");
  await lab.button("Look it up").click();
}

const classes = (page) => page.getByRole("textbox", { name: /^Classes/ });
const piles = (lab) => lab.value("pile").getByRole("heading");
const tiles = (lab) => lab.value("pile").getByRole("toolbar").getByRole("button");
const downloadButton = (page) => page.getByRole("button", { name: /^(Download|Resume) .*MB$/ });

test("the samples are sorted with no download, and a new prompt asks first", async ({
  page,
  lab,
  hub,
}) => {
  const modules = [];
  page.on(
    "request",
    (request) => /photos-.*wasm/.test(request.url()) && modules.push(request.url()),
  );
  await lab.open("#v=1&series=mse&screen=workbench");
  await page.getByRole("link", { name: "Real images" }).click();
  await expect(tiles(lab)).toHaveCount(72);
  await expect(lab.value("precomputed")).toContainText("google/siglip-base-patch16-224");
  await expect(lab.value("pretrained-figure-3")).toContainText(
    percent(precomputed("figures").captions[0].top1.mean),
  );
  await expect(lab.card("Figure 4: descriptions as prompts")).toContainText("model-written");
  await lab.settled();
  await lab.expectAccessible();

  // The keyboard reaches a picture, whose best class is the one that it lies under.
  await tiles(lab).first().focus();
  await page.keyboard.press("ArrowRight");
  await expect(tiles(lab).nth(1)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("The model says animal.");
  await expect(page.getByRole("dialog")).toContainText("not a probability");
  await expect(lab.value("similarities")).toContainText(/a photo of a animal\.\s+-?0\.\d{3}/);
  await lab.expectAccessible();
  await page.keyboard.press("Escape");

  await classes(page).fill("food\nvehicle");
  await expect(piles(lab)).toHaveText(["food", "vehicle"]);
  await expect(lab.value("unmatched")).toContainText("animal");
  await classes(page).fill("food\nrobot");
  await expect(lab.value("download")).toContainText("441 MB from huggingface.co");

  await page.setViewportSize({ width: 360, height: 740 });
  await lab.button("Scenes: animal").click();
  await expect(lab.value("photo-accuracy")).toHaveText(
    percent(precomputed("scenes").traits[0].accuracy),
  );
  await lab.settled();
  await lab.expectAccessible();
  expect([hub.requests, modules]).toEqual([[], []]);
});

test("a folder is embedded, sorted, labelled and saved", async ({ page, lab, hub }) => {
  await lab.open(PHOTOS);
  await choose(page, "Choose a folder", album());
  await expect(classes(page)).toHaveValue("owl\nRed fox");
  await expect(lab.value("download")).toContainText("813 MB");
  expect(hub.requests).toEqual([]);

  await nameModel(page, lab, "tiny/bert");
  await expect(lab.value("download")).toContainText(/tiny\/bert cannot be used/);
  await nameModel(page, lab, "tiny/siglip");
  await expect(downloadButton(page)).toBeVisible();
  expect(hub.requests.filter(({ range }) => isForWeights(range))).toEqual([]);
  await downloadButton(page).click();
  await expect(lab.value("embedded")).toHaveText("7 photos");
  await expect(piles(lab)).toHaveText(["owl", "Red fox"]);
  await expect(tiles(lab)).toHaveCount(7);
  await expect(page.getByText("accuracy on 6 labelled pictures")).toBeVisible();
  await page.getByText("2 files were skipped").click();
  await expect(lab.value("skipped")).toContainText(
    /Red_fox\/cut\.jpg: .*cut short.*phone\.heic: .*HEIC/s,
  );
  await lab.settled();
  await lab.expectAccessible();

  // Swapping the two wordings must move every photo to the other class.
  const first = () => lab.value("pile").first().getByRole("toolbar").getByRole("button").count();
  const before = await first();
  await classes(page).fill("owl: Red fox\nRed fox: owl");
  await expect.poll(first).toBe(7 - before);
  await classes(page).fill(`owl\nRed fox: ${"a very long prompt ".repeat(20)}`);
  await expect(lab.value("prompts")).toContainText("4 prompts are too long");

  const table = (text) => ({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await choose(page, "Add labels", table("file;label\nloose.gif;heron"));
  await expect(page.getByRole("alert")).toContainText("heron");
  await choose(
    page,
    "Add labels",
    table("file;label\nloose.gif;owl\nRed_fox/b.png;red_fox\nRed_fox/cut.jpg;owl"),
  );
  await expect(page.getByText("accuracy on 2 labelled pictures")).toBeVisible();
  const accuracy = await lab.value("photo-accuracy").textContent();

  expect(String(await lab.download("Report for a colleague (HTML)"))).toContain("data:image/jpeg");
  const buffer = await lab.download("Save embeddings");
  expect(String(Buffer.from(unzipSync(buffer)["images.npy"]))).toContain("(7, 36,)");
  await lab.button("Your own embeddings").click();
  await choose(page, "Choose files", { name: "photos.npz", mimeType: "application/zip", buffer });
  await expect(page.getByRole("row").filter({ hasText: accuracy }).first()).toBeVisible();
});

test("a broken or cancelled download resumes, and full storage loses nothing", async ({
  page,
  lab,
  hub,
}) => {
  await page.addInitScript(() => {
    const { put } = Cache.prototype;
    window.isFull = true;
    Cache.prototype.put = function (...args) {
      return window.isFull
        ? Promise.reject(new DOMException("", "QuotaExceededError"))
        : put.apply(this, args);
    };
  });
  await lab.open(PHOTOS);
  await choose(page, "Choose a folder", album());
  await nameModel(page, lab, "tiny/clip");
  let count = 0;
  // The second piece fails once, and then hangs once.
  hub.fault = (route, range) => {
    if (!isForWeights(range)) return false;
    if (++count === 2) void route.abort();
    return count === 2 || count === 3;
  };
  await downloadButton(page).click();
  await expect(lab.value("download")).toContainText("the connection failed");
  await lab.button("Try again").click();
  await expect.poll(() => count).toBe(3);
  await lab.value("download").getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: /^Resume .*MB/ }).click();
  await expect(tiles(lab)).toHaveCount(7);
  const ranges = hub.requests.filter(({ range }) => isForWeights(range)).map(JSON.stringify);
  expect(ranges.length).toBe(new Set(ranges).size + 2);

  await expect(lab.value("stored")).toContainText("storage is full");
  await page.evaluate(() => (window.isFull = false));
  await lab.button("Store it again").click();
  await expect(lab.value("stored")).toContainText("This browser keeps");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a model's folder is kept for use offline, until it is removed", async ({ page }) => {
    const hosted = await host();
    const lab = labOf(page, hosted.site);
    const folder = test.info().outputPath("my model");
    cpSync(modelFolder("siglip"), folder, { recursive: true });
    await lab.open(PHOTOS);
    await expect(lab.value("offline")).toContainText("works offline");
    const isModuleKept = () =>
      page.evaluate(async () => {
        const [name] = await caches.keys();
        return (await (await caches.open(name)).keys()).some(({ url }) =>
          /photos-.*wasm/.test(url),
        );
      });
    expect(await isModuleKept()).toBe(false);
    await page.getByText("Use another model").click();
    await choose(page, "Choose a model’s folder", folder);
    await expect(lab.value("model")).toHaveText("my model");
    await expect(lab.value("stored")).toBeVisible();
    await expect(lab.value("download")).toHaveCount(0);
    await expect.poll(isModuleKept).toBe(true);

    hosted.close();
    await page.reload();
    await choose(page, "Choose a folder", album());
    await expect(piles(lab)).toHaveText(["owl", "Red fox"]);
    await expect(tiles(lab)).toHaveCount(7);
    await lab.button("Remove my model").click();
    await expect.poll(() => page.evaluate(() => caches.keys())).toHaveLength(1);
    await expect(tiles(lab)).toHaveCount(7);
    expect(lab.faults).toEqual([]);
  });
});

test("a JPEG that is dropped on the embeddings is led to the photos", async ({
  page,
  lab,
  hub,
}) => {
  await lab.open("#v=1&screen=real&images=files");
  await expect(lab.button("Choose files")).toBeVisible();
  const dataTransfer = await page.evaluateHandle(
    (content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(content)], "IMG_1.JPG"));
      return transfer;
    },
    [...bytes("plain.jpg")],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(lab.value("embedded")).toContainText("0 of 1 file");
  // The sample's prompts are precomputed, so only the image encoder is needed.
  await expect(lab.value("download")).toContainText("372 MB");
  expect(hub.requests).toEqual([]);

  // The policy also allows the file servers that the hub redirects to.
  const status = await page.evaluate(
    async () => (await fetch("https://us.aws.cdn.hf.co/x")).status,
  );
  expect([status, lab.faults.splice(0)]).toEqual([401, ["https://us.aws.cdn.hf.co/x"]]);
});
