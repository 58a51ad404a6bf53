// A reader's or a teacher's work survives other tabs, reloads, double clicks, Undo and new releases.
import { readFileSync } from "node:fs";
import { largeWorld } from "../worlds.js";
import { expect, labOf, test } from "./lab.js";

const EDITOR = "#v=1&series=mse&epochs=1&mode=edit";
const CRANES = "#v=1&series=mse&epochs=1&world=cranes&screen=prompts";
const REFERENCE = JSON.parse(readFileSync("tests/reference/finite-world.json", "utf8"));

async function addStep(lab, page, caption) {
  await lab.button("Add this page as a step").click();
  await page.getByRole("textbox", { name: "Caption" }).fill(caption);
}

async function savedCaptions(lab) {
  return JSON.parse(await lab.download("Save as a file")).steps.map(({ caption }) => caption);
}

test("two tabs add to one lesson and to one set of answers", async ({ lab, page, hosted }) => {
  const tab = await page.context().newPage();
  const other = labOf(tab, hosted.site);
  await Promise.all([lab.open(EDITOR), other.open(EDITOR)]);
  await addStep(lab, page, "first");
  await expect(tab.getByRole("button", { name: "1 first" })).toBeVisible();
  await addStep(other, tab, "second");
  await expect(page.getByRole("button", { name: "2 second" })).toBeVisible();
  await addStep(lab, page, "third");
  await tab.reload();
  await expect(tab.getByText("To be safe, save the lesson as a file")).toBeVisible();
  expect(await savedCaptions(other)).toEqual(["first", "second", "third"]);
  await expect(page.getByText("To be safe")).toHaveCount(0);

  await Promise.all([lab.open("#v=1&lesson=tour&step=1"), other.open("#v=1&lesson=tour&step=2")]);
  await lab.button("It would be surer").click();
  await other.button("Nearly as often as before").click();
  await page.reload();
  await lab.button("Your answers").click();
  await expect(page.getByRole("dialog")).toContainText(/It would be surer.*Nearly as often/s);
});

test("an unsent answer survives Back and a reload, and a double click erases nothing", async ({
  lab,
  page,
}) => {
  await lab.open("#v=1&lesson=tour&step=10");
  const field = page.getByRole("textbox", { name: "Your answer" });
  await field.fill("It grows, because");
  await lab.button("Back").click();
  await lab.button("Next").click();
  await page.reload();
  await expect(field).toHaveValue("It grows, because");
  await lab.button("Answer").click();

  await lab.button("Save a copy").dblclick();
  await lab.button("Start again").dblclick();
  await expect(lab.button("Yes, erase my answers")).toBeVisible();
  expect(String(await lab.download("Save as text"))).toContain("It grows, because");
  await page.mouse.click(5, 5);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await lab.button("Back").dblclick();
  await expect(lab.value("place")).toContainText("step 8");
  await lab.button("Dark theme").dblclick();
  await expect(lab.button("Dark theme")).toHaveAttribute("aria-pressed", "true");
});

test("a dropped file does not make the browser leave the page", async ({ lab, page }) => {
  await lab.open(EDITOR);
  await expect(page.locator("#loading")).toHaveCount(0);
  const isRefused = await page.getByRole("heading", { level: 1 }).evaluate((heading) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["{}"], "lesson.json"));
    const options = { dataTransfer, bubbles: true, cancelable: true };
    return ["dragover", "drop"].map((type) => !heading.dispatchEvent(new DragEvent(type, options)));
  });
  expect(isRefused).toEqual([true, true]);
});

test("Undo brings a step back and keeps later edits, and a replaced lesson is kept", async ({
  lab,
  page,
}) => {
  await lab.open(EDITOR);
  for (const caption of ["a", "b"]) await addStep(lab, page, caption);
  await lab.button("Delete step 2").click();
  await addStep(lab, page, "c");
  await lab.button("Undo").click();
  expect(await savedCaptions(lab)).toEqual(["a", "b", "c"]);

  await lab.button("New lesson").click();
  await addStep(lab, page, "another");
  await page.getByText("Earlier lessons").click();
  await lab.button("Untitled, 3 steps").click();
  expect(await savedCaptions(lab)).toEqual(["a", "b", "c"]);
  await lab.button("Undo").click();
  expect(await savedCaptions(lab)).toEqual(["another"]);
});

test("what the first release stored in a browser opens whole", async ({ lab, page, hosted }) => {
  await page.goto(hosted.bare);
  const stored = JSON.parse(readFileSync("tests/format-1/storage.json", "utf8"));
  await page.evaluate((items) => void Object.assign(localStorage, items), stored);
  await lab.open(EDITOR);
  await expect(page.getByLabel("The lesson’s title")).toHaveValue("Week 3");
  await lab.button("Undo").click();
  expect(await savedCaptions(lab)).toEqual(["Look at the gap.", "A deleted step."]);
  await lab.button("Undo").click();
  await lab.button("Try it").click();
  await expect(lab.value("result")).toContainText("About 14 points.");

  await lab.open("#v=1&lesson=tour&step=1");
  await expect(lab.value("result")).toContainText("It would be surer");
  // That release stored a blank answer here, when a presenter showed the result.
  await lab.button("Next").click();
  await expect(lab.button("Nearly as often as before")).toBeVisible();
  await lab.button("Share").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/^https:..example.org.lab/);
});

test("an invalid world is not shared, survives a reload, and loses only the invalid edit", async ({
  lab,
  page,
}) => {
  await lab.open(CRANES);
  const [weight, name] = ["Prompt for bird: a photo of a crane", "Name of image 2"].map((label) =>
    page.getByLabel(label),
  );
  await weight.fill("0,5");
  await expect(page.getByRole("alert")).toContainText("a weight cannot contain commas");
  await name.fill("heron");
  await lab.button("Remove caption 1").dblclick();
  await expect(page.getByLabel(/^Name of caption/)).toHaveCount(3);
  await page.reload();
  await expect(weight).toHaveValue("0,5");

  await lab.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("not valid yet");
  await expect(page.getByLabel("Link", { exact: true })).toHaveCount(0);
  await lab.button("Undo the invalid edit and share").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const { images, captions } = JSON.parse(Buffer.from(/world=([\w-]+)/.exec(link)[1], "base64url"));
  expect([images[1], captions.length]).toEqual(["heron", 3]);
  await expect(weight).toHaveValue("8");
});

test("editing a built-in world leaves your own alone, with its notes", async ({ lab, page }) => {
  const notes = { name: "n", title: "My world", description: "For week 3", notes: ["a", { b: 1 }] };
  await lab.open(CRANES);
  await lab.upload("Load a file", JSON.stringify({ ...notes, ...REFERENCE }));
  await lab.button("Add a caption").click();
  await lab.button("Pets").click();
  await page.getByLabel("Name of label 1").fill("lion");
  await expect(lab.button("Your own 2")).toHaveAttribute("aria-pressed", "true");
  await page.reload();
  await lab.button("Your own").click();
  const saved = JSON.parse(await lab.download("Save as JSON"));
  expect(saved).toMatchObject({ ...notes, captions: [...REFERENCE.captions, "caption 6"] });
  await lab.button("Your own 2").click();
  await expect(page.getByLabel("Name of label 1")).toHaveValue("lion");
});

test("edits to a world that is too large for a link survive a reload", async ({ lab, page }) => {
  await lab.open(CRANES);
  await lab.upload("Load a file", largeWorld([30, 4, 30]));
  await expect(page).toHaveURL(/world=file-/);
  const [before] = /file-\w+/.exec(page.url());
  await page.getByLabel("Name of label 1").fill("lion");
  await page.keyboard.press("Tab");
  await expect(page).not.toHaveURL(new RegExp(before));
  await page.reload();
  await expect(page.getByLabel("Name of label 1")).toHaveValue("lion");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
