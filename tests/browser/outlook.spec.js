// The outlook, labelling on the page, and the files that the results are saved as.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "./lab.js";

const OWN = "#v=1&screen=real&images=files";
const bytes = (name) =>
  readFileSync(new URL(`../reference/embeddings/model/${name}`, import.meta.url));
const file = (name, content = bytes(name)) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});
const truth = JSON.parse(bytes("truth.json")).templates;
const LABELS = [...bytes("labels.npy").subarray(-600)];
const CLASSES = ["cat", "dog", "<img src=x>", "fox", "frog", "bee"];
const UNLABELLED = [
  file("images.npy"),
  file("templates.npy"),
  file("classes.txt", CLASSES.join("\n")),
];

async function choose(page, files) {
  const button = page.getByRole("button", { name: /^(Choose files|Add files)$/ });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(files);
  await expect(page.getByTestId("evaluation")).toHaveText("Done");
}

test("the outlook advises, opens its images, and is saved for a colleague", async ({
  page,
  lab,
}, info) => {
  await lab.open(OWN);
  const groups = CLASSES.map((name, at) => `${name},${at < 2 ? "pet" : "wild"}`);
  await choose(page, [
    ...UNLABELLED,
    file("labels.npy"),
    file("groups.csv", ["class,group", ...groups].join("\n")),
  ]);
  const { outlook, confusions, abstention } = JSON.parse(await lab.download("Save the report"));
  await expect(lab.value("advice")).toContainText(outlook.summary);

  await page.getByLabel("I need an accuracy of").fill("100");
  await page.keyboard.press("Enter");
  await expect(lab.value("target")).toContainText("No step reaches 100.0%");

  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: /^Today's prompts/ }).press("Enter");
  await expect(dialog).toContainText(`Misclassified (${Math.round(600 * (1 - truth.top1))})`);
  await lab.expectAccessible();
  await page.keyboard.press("Escape");
  const [worst] = confusions;
  await lab
    .button(`Show the images of ${CLASSES[worst.class]} → ${CLASSES[worst.predicted]}`)
    .click();
  await expect(dialog).toContainText(`(${truth.confusions[worst.class][worst.predicted]})`);
  const rows = (await dialog.getByText(/^row \d+$/).allTextContents()).map((text) => text.slice(4));
  expect(new Set(rows.map((row) => LABELS[row]))).toEqual(new Set([worst.class]));
  await page.keyboard.press("Escape");

  await page.getByLabel("Show the chart for").selectOption({ index: 2 });
  await expect(lab.card("The outlook for dog")).toBeVisible();
  await page.getByLabel("Show the chart for").selectOption("all classes");
  await page.getByLabel("Share of images to answer").fill("25");
  await expect(
    page.getByText(
      `25% of the images gives an accuracy of ${(100 * abstention[4].top1).toFixed(1)}%`,
    ),
  ).toBeVisible();
  const isPet = (label) => label < 2;
  const inGroup = truth.confusions.flatMap((row, label) =>
    row.filter((_, predicted) => isPet(predicted) === isPet(label)),
  );
  await expect(lab.card("Accuracy by group")).toContainText(
    `${(inGroup.reduce((a, b) => a + b) / 6).toFixed(1)}%`,
  );

  const table = String(await lab.download("Predictions (CSV)"))
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  expect(table.map(([, label]) => label)).toEqual(LABELS.map((label) => CLASSES[label]));
  expect(table.filter(([, label, predicted]) => label === predicted).length / 600).toBe(truth.top1);
  expect(JSON.parse(await lab.download("Best prompts and class vectors")).classes).toEqual(CLASSES);

  writeFileSync(
    info.outputPath("report.html"),
    await lab.download("Report for a colleague (HTML)"),
  );
  await page.goto(pathToFileURL(info.outputPath("report.html")).href);
  await expect(page.getByText(outlook.summary)).toBeVisible();
  await expect(page.locator("svg").first()).toContainText("Unlimited prompts");
  await page.locator("summary").getByText(CLASSES[2], { exact: true }).click();
  await expect(page.getByRole("heading", { name: /^Mistaken for another class/ })).toBeVisible();
  await expect(page.locator("img, script, [href], [src]")).toHaveCount(0);
});

test("labels from keys and clicks narrow the interval, outlast a reload, and can be saved", async ({
  page,
  lab,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await lab.open(OWN);
  await choose(page, UNLABELLED);
  await expect(lab.card("Predicted classes")).toContainText("The prompts agree");
  await expect(page.getByRole("region", { name: "The least certain images" })).toContainText(
    "or else",
  );

  const rows = [];
  const next = async () => Number((await lab.value("to-label").textContent()).trim().slice(4));
  async function widthAfter(count) {
    while (rows.length < count) {
      rows.push(await next());
      if (rows.length === 1) await lab.button(CLASSES[LABELS[rows[0]]]).click();
      else await page.keyboard.press(String(LABELS[rows.at(-1)] + 1));
    }
    await expect(lab.value("labelled")).toContainText(`on ${count} labelled images`);
    const [, low, high] = /(\d+)% and (\d+)%/.exec(await lab.value("labelled").textContent());
    return high - low;
  }
  expect(await widthAfter(5)).toBeGreaterThan(1.5 * (await widthAfter(40)));
  expect(rows).not.toEqual(rows.toSorted((a, b) => a - b));
  await lab.button("Undo").click();
  expect(await next()).toBe(rows.pop());
  await expect(lab.value("evaluation")).toHaveText("Done");
  await lab.expectAccessible();

  await page.reload();
  await choose(page, UNLABELLED);
  await expect(lab.value("labelled")).toContainText("on 39 labelled images");
  const accuracy = await lab.value("advice").textContent();
  const saved = await lab.download("Save the labels");
  const lines = String(saved)
    .split("\n")
    .filter((line) => /^\d+,./.test(line));
  expect(new Set(lines)).toEqual(new Set(rows.map((row) => `${row},${CLASSES[LABELS[row]]}`)));

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await choose(page, [...UNLABELLED, file("labels.csv", saved)]);
  await expect(lab.value("advice")).toHaveText(accuracy);
});
