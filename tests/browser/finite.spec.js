import { readFileSync } from "node:fs";
import { largeWorld } from "../worlds.js";
import { expect, test } from "./lab.js";

const CRANES = "#v=1&series=mse&world=cranes&screen=prompts";
const REFERENCE = readFileSync(new URL("../reference/finite-world.json", import.meta.url), "utf8");

test("pointing at an image shows its sum, and the two conditions part", async ({ lab, page }) => {
  await lab.open(CRANES);
  const sum = page.getByRole("region", { name: "The sum behind the prediction" });
  await expect(sum.getByRole("row", { name: "a photo of a crane" })).toContainText(
    "80% × 80% = 64%",
  );
  await lab.button("hoist at the docks").first().hover();
  await expect(sum.getByRole("row", { name: "Indirect prediction (the sum)" })).toContainText(
    /32%\s*68%/,
  );
  await lab.unfold("How does zero-shot learning differ");
  await expect(lab.value("residual_dependence")).toContainText("holds");
  await lab.button("Mushrooms").click();
  await expect(lab.value("few_shot_dependence")).toContainText("holds");
  await expect(lab.value("residual_dependence")).toContainText("is not met");
  await lab.done();
});

test("an invalid edit keeps the last result and is undone, and a valid one travels", async ({
  lab,
  page,
  browser,
}) => {
  await lab.open(CRANES);
  const weight = page.getByLabel("Prompt for bird: a photo of a crane");
  await weight.fill("-3");
  await expect(page.getByRole("alert")).toContainText(
    'The prompts’ weight (label "bird", caption "a photo of a crane") is "-3"',
  );
  await expect(weight).toHaveAttribute("aria-invalid", "true");
  await expect(lab.value("mse")).toHaveText("0.128");
  await expect(lab.button("Save as JSON")).toBeDisabled();
  await page.getByRole("link", { name: "Workbench" }).click();
  await page.getByRole("link", { name: "Prompts" }).click();
  await expect(weight).toHaveValue("-3");
  await lab.button("Undo this edit").click();
  await expect(weight).toHaveValue("8");
  await page.getByLabel("Name of image 2").fill("bird in a marsh");
  await expect(page.getByRole("alert")).toContainText(
    /The name of image 2 is .* and so is the name of image 1/,
  );
  await lab.button("Undo").click();

  await weight.fill("0");
  await expect(lab.value("mse")).toHaveText("0");
  await lab.button("Add an image").click();
  await lab.button("image 5").first().click();
  await expect(page.getByText("never occurs")).toBeVisible();
  await lab.button("Add a caption").click();
  await page.getByLabel("Prompt for bird: caption 5").fill("2");
  await lab.button("Show more predictors").click();
  await expect(lab.value("caption_mismatch")).toHaveText("∞");
  await lab.button("Add a label").click();
  await lab.button("Remove label 3").click();

  await expect(page).toHaveURL(/world=eyJ.*fingerprint/);
  const other = await browser.newPage();
  await other.goto(page.url());
  await expect(other.getByLabel("Prompt for bird: caption 5")).toHaveValue("2");
  await expect(other.getByText("same results")).toBeVisible();
  await other.close();
});

test("a file loads and saves whole, and a bad one changes nothing", async ({ lab, page }) => {
  await lab.open(CRANES);
  await lab.upload("Load a file", REFERENCE);
  await expect(lab.value("mse")).toHaveText("0.0679");
  await lab.upload("Load a file", REFERENCE.replace("[10, 0, 6, 19, 0]", "[10]"));
  await expect(page.getByRole("alert")).toContainText(
    'joint[0][1] (image "a", label "q") has length 1',
  );
  expect(JSON.parse(await lab.download("Save as JSON"))).toEqual(JSON.parse(REFERENCE));
  await lab.button("Pets").click();
  await lab.button("Your own").click();
  await expect(lab.value("mse")).toHaveText("0.0679");
});

test("names stay text on the page, in a picture and in a spreadsheet", async ({ lab, page }) => {
  const world = { ...JSON.parse(REFERENCE), labels: ["<img src=x>", '=1+"2",3', "猫\u0001"] };
  await lab.open(CRANES);
  await lab.upload("Load a file", JSON.stringify(world));
  await expect(lab.card("The two predictors")).toContainText("<img src=x>");
  await expect(page.locator("main img")).toHaveCount(0);
  await lab.button("Download The two predictors").click();
  const csv = String(await lab.download("CSV"));
  expect(csv).toContain(`\na,"'=1+""2"",3",0.`);
  expect(csv[0]).toBe("\ufeff");
  await lab.button("Download The two predictors").click();
  const svg = String(await lab.download("SVG"));
  expect(svg).toContain("&lt;img");
  expect(
    await page.evaluate(
      (text) => new DOMParser().parseFromString(text, "image/svg+xml").querySelector("parsererror"),
      svg,
    ),
  ).toBeNull();
});

test("a world too large for a link is offered as a file, and asked for", async ({ lab, page }) => {
  await lab.open(CRANES);
  await lab.upload("Load a file", largeWorld([200, 10, 200]));
  await expect(page.getByText("images 1–4 of 200")).toBeVisible();
  await expect(page).toHaveURL(/world=file-.*fingerprint/);
  await expect(lab.value("mse")).not.toHaveText("0.128");
  const error = await lab.value("mse").textContent();
  await lab.button("Share").click();
  const file = String(await lab.download("Save the world"));

  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText(
    "load the file that was shared with the link",
  );
  await lab.upload("Load the world’s file", REFERENCE);
  await expect(page.getByText("not the one that the link refers to")).toBeVisible();
  await lab.upload("Load the world’s file", file);
  await expect(lab.value("mse")).toHaveText(error);
  await expect(page.getByText("same results")).toBeVisible();
});
