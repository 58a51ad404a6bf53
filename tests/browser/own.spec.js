// The user's own embeddings, on the fifth screen.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { spyOnWorkers } from "../spy.js";
import { expect, test } from "./lab.js";

const OWN = "#v=1&screen=real&images=files";
const bytes = (path) => readFileSync(new URL(`../reference/embeddings/${path}`, import.meta.url));
const file = (name, content = bytes(`model/${name}`)) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});
const truth = JSON.parse(bytes("model/truth.json"));
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const NEEDED = ["images.npy", "labels.npy", "templates.npy"].map((name) => file(name));
const OTHERS = ["captions.npy", "classes.txt", "templates.txt", "flat.npy", "flat-classes.npy"].map(
  (name) => file(name),
);

async function choose(page, files) {
  const button = page.getByRole("button", { name: /^(Choose files|Add files|Use your own)$/ });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(files);
}

const rowOf = (page, name) =>
  page.getByRole("row").filter({ has: page.getByRole("rowheader", { name, exact: true }) });

test("files become results, a report and tables, for everyone", async ({ page, lab }) => {
  await lab.open(OWN);
  await expect(page.getByText("does not include your files")).toBeVisible();
  const sent = [];
  page.on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
  await choose(page, [...NEEDED, ...OTHERS]);
  await expect(lab.value("evaluation")).toHaveText("Done");
  await expect(lab.value("understood")).toContainText(
    "600 images of 12 numbers each, in 6 classes: cat, dog",
  );
  for (const name of ["templates", "flat"]) {
    const { top1, top5, mean_per_class_recall } = truth[name];
    await expect(rowOf(page, name).getByRole("cell")).toContainText(
      [top1, top5, mean_per_class_recall].map(percent),
    );
  }
  await expect(lab.card("How much the captions omit")).toContainText(
    "proxy for residual dependence",
  );

  await page.getByLabel("The set to look at").selectOption("templates");
  await expect(lab.card("Best and worst prompts")).toContainText("<b>{}</b>");
  await lab.button("Download Best and worst prompts").click();
  await expect(page.getByRole("button", { name: "Embed…" })).toHaveCount(0);
  expect(String(await lab.download("SVG"))).toContain("Prompt set: templates");
  await lab.button("Download Best and worst prompts").click();
  expect(String(await lab.download("CSV"))).toContain("\ntemplates,'=1+{},all,");

  const { understood, settings } = JSON.parse(await lab.download("Save the report"));
  const sha256 = createHash("sha256").update(NEEDED[0].buffer).digest("hex");
  expect(understood.files).toContainEqual(expect.objectContaining({ name: "images.npy", sha256 }));
  expect(understood.sets.find(({ name }) => name === "templates").texts[1]).toBe("a {}");
  expect([settings, sent]).toEqual([{ seed: 0, draws: 10 }, []]);

  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    await lab.expectAccessible();
  }
});

test("a bad file is named, and mending it loses nothing", async ({ page, lab }) => {
  await lab.open(OWN);
  await choose(page, [NEEDED[0], file("cut.npy", bytes("model/templates.npy").subarray(0, 300))]);
  await expect(page.getByRole("alert")).toContainText("cut.npy: It is truncated");
  await expect(lab.value("evaluation")).toHaveText("Still needed: prompts");

  const labels = [...bytes("model/labels.npy").subarray(-600)];
  const table = (from) => ["a,b", ...labels.map((label) => `x,${label + from}`)].join("\n");
  await choose(page, [NEEDED[2], file("truth.csv", table(1))]);
  await expect(page.getByRole("alert")).toContainText("seem to start at 1");

  // A corrected file under a new name is offered in place of the first.
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "mended.txt"));
    return transfer;
  }, labels.join(" "));
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.getByLabel("The role of mended.txt")).toBeVisible();
  await page.getByRole("alert").getByRole("button", { name: "mended.txt" }).click();
  await expect(rowOf(page, "templates")).toContainText(percent(truth.templates.top1));

  await lab.button("Emoji").click();
  await page.goBack();
  await expect(rowOf(page, "templates")).toContainText(percent(truth.templates.top1));
});

test("arrays are told apart by their names and shapes", async ({ page, lab }) => {
  await lab.open(OWN);
  const templates = ["an_image_of_a.txt", "a_photo.txt"].map((name) =>
    file(name, "1.5 0 0 0\n0 1 0 0\n0 0 1 0"),
  );
  const names = file("en_classnames.json", bytes("formats/names-benchmark.json"));
  await choose(page, [file("all.pt", bytes("formats/all-legacy.pt")), ...templates, names]);
  await lab.button("Pool them: each is one template").click();
  await expect(lab.value("understood")).toHaveText(
    "6 images of 4 numbers each, in 3 classes: cat, émeu, hot dog.",
  );
  await expect(page.getByText("2 prompts per class", { exact: true })).toBeVisible();
  await expect(page.getByRole("columnheader")).toHaveText(["Classifier", "Top-1", "Mean recall"]);
  await expect(lab.button("Add files")).toBeFocused();
});

test("a cancel keeps what was found, and the work can run again", async ({ page, lab }) => {
  // The worker is never given its third stage, so the cancel always comes in mid-run.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (window.isReleased || message.args?.[0] !== "varyPrompts") post.call(this, message);
    };
  });
  await lab.open(OWN);
  await choose(page, NEEDED);
  await expect(lab.value("evaluation")).toContainText("3 of 4");
  await lab.button("Cancel").click();
  await expect(lab.value("evaluation")).toHaveText("Stopped");
  await expect(rowOf(page, "templates")).toContainText(percent(truth.templates.top1));
  await page.evaluate(() => (window.isReleased = true));
  await lab.button("Run again").click();
  await expect(lab.card("Top-1 accuracy against prompts per class")).toBeVisible();
});

test("the sample's example files give the sample's report", async ({ page, lab }) => {
  await lab.open(OWN);
  await lab.button("Try a sample").dblclick();
  const report = await lab.download("Save the report");
  const { sets, captions } = JSON.parse(report);
  expect(sets.map(({ kind }) => kind)).toEqual(["templates", "real-captions", "real-captions"]);
  expect(sets[1].top1).toBeGreaterThan(0.5);
  expect(captions.spectrum.length).toBeGreaterThan(0);

  await choose(page, [file("example-files.zip", await lab.download("Example files"))]);
  await expect(lab.button("Add files")).toBeVisible();
  await expect(page.getByLabel("The name of set 2")).toHaveValue("real-captions");
  // A name never decides a set's kind, as it does not in zslab.
  await expect(page.getByLabel("The kind of set 2")).not.toHaveValue("real-captions");
  await page.getByLabel("The kind of set 2").selectOption("real-captions");
  const again = JSON.parse(await lab.download("Save the report"));
  expect(again.sets).toEqual(sets);
  expect(again.understood.classes).toEqual(JSON.parse(report).understood.classes);
});

test("a folder of shards is joined by name, and a new seed reads nothing again", async ({
  page,
  lab,
}, info) => {
  const contents = {
    "images/part-0.csv": "file,d0,d1\na.jpg,0.9,0.1\nb.jpg,0.2,0.8",
    "images/part-1.csv": "file,d0,d1\nc.jpg,0.1,0.7\nd.jpg,0.6,0.1",
    "labels.csv": "file,label\nc.jpg,dog\na.jpg,cat\nb.jpg,dog",
    "good/prompts.txt": "0.9 0.1\n0.1 0.9",
    "swapped/prompts.txt": "0.1 0.9\n0.9 0.1",
    "README.md": "These are notes.",
  };
  for (const [name, text] of Object.entries(contents)) {
    mkdirSync(dirname(info.outputPath("run", name)), { recursive: true });
    writeFileSync(info.outputPath("run", name), text);
  }
  await page.addInitScript(spyOnWorkers);
  await lab.open(OWN);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    lab.button("Choose a folder").click(),
  ]);
  await chooser.setFiles(info.outputPath("run"));
  await page.getByRole("button", { name: /^In sorted order/ }).click();
  await expect(rowOf(page, "run/good/prompts.txt")).toContainText("100.0%");
  await expect(rowOf(page, "run/swapped/prompts.txt").getByRole("cell").first()).toContainText(
    /^0.0%/,
  );
  await expect(page.getByRole("list", { name: "Rows and columns" })).toContainText("by key");
  await expect(page.getByText("1 of the 4 images are unlabelled")).toBeVisible();

  await page.getByLabel("The name of set 1").fill("mine");
  await page.keyboard.press("Enter");
  await expect(rowOf(page, "mine")).toContainText("100.0%");
  await expect(lab.value("evaluation")).toHaveText("Done");
  await page.evaluate(() => (window.calls.length = 0));
  await lab.button("Use another seed").click();
  await expect
    .poll(() => page.evaluate(() => window.calls.map(({ name }) => name)))
    .toEqual(["restart", "saved", "restart", "advance", "advance", "advance", "saved"]);
});

test("a refusal comes into view, and no old result stays beside it", async ({ page, lab }) => {
  await page.setViewportSize({ width: 360, height: 560 });
  await lab.open("#v=1&screen=real");
  const drop = async (files) => {
    const dataTransfer = await page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of files)
          transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      files.map(({ name, buffer }) => [name, [...buffer]]),
    );
    await page.dispatchEvent("main", "drop", { dataTransfer });
  };
  // Files that are dropped on the emoji open this tab.
  await expect(lab.button("Your own embeddings")).toBeVisible();
  await drop([
    file("data.parquet", bytes("formats/all-zstd.parquet")),
    file("prompts.txt", "0.5 0 0 0\n0 1 0 0\n0 0 1 0"),
  ]);
  await expect(lab.value("understood")).toContainText("3 classes: cat, émeu, hot dog");
  await lab.card("Best and worst classes").scrollIntoViewIfNeeded();

  await drop([file("cut.npy", bytes("model/templates.npy").subarray(0, 300))]);
  await expect(page.getByRole("alert")).toBeInViewport();
  await expect(rowOf(page, "prompts")).toHaveCount(0);
  await lab.button("Continue with the other files").click();
  await expect(rowOf(page, "prompts")).toBeVisible();

  await drop([file("prompts.txt", "0 0.5 0 0\n1 0 0 0\n0 0 1 0")]);
  await expect(rowOf(page, "drop 2/prompts.txt")).toBeVisible();
  await expect(rowOf(page, "prompts.txt")).toBeVisible();
});
