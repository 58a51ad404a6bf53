// The tiny CLIP on emoji and the published figures, on the fifth screen.
import { execFileSync } from "node:child_process";
import { ZSLAB } from "../host.js";
import { spyOnWorkers } from "../spy.js";
import { expect, test } from "./lab.js";

const EMOJI = "#v=1&screen=real&emoji_epochs=4";

/** What `zslab emoji` finds with a link's own prompts, as the page would print it. */
function native(link) {
  const csv = String(execFileSync(ZSLAB, ["emoji", link], { stdio: "pipe" }));
  return `${(100 * csv.match(/^typed,,\d+,(.*)$/m)[1]).toFixed(1)}%`;
}

test("typed names re-sort the pictures with no new training, and travel in the link", async ({
  lab,
  page,
}) => {
  await page.addInitScript(spyOnWorkers);
  await lab.open(EMOJI);
  await expect(lab.value("accuracy")).toHaveText(native(EMOJI));

  const TYPED = "fruit & <b>zzz</b>_100%, drink";
  const food = page.getByLabel("Prompts for food");
  await food.fill("");
  await expect(page.getByText("The model knows none of these words.")).toBeVisible();
  await food.pressSequentially(TYPED);
  await expect(food).toHaveAccessibleDescription(/Unknown words: .*zzz/);
  await expect(page).toHaveURL(/class_names=.*drink/);
  await expect(lab.value("accuracy")).toHaveText(native(page.url()));
  const trainings = await page.evaluate(() => window.calls.filter(({ name }) => name === "task"));
  expect(trainings).toHaveLength(1);

  await page.getByRole("button", { name: /as food: show them/ }).click();
  await expect(page.getByRole("dialog")).toContainText(
    /classified incorrectly.*belongs in.*classified correctly/s,
  );
  await lab.expectAccessible();
  await page.reload();
  await expect(food).toHaveValue(TYPED);
});

test("each control keeps the typed names, and a semicolon keeps the caret", async ({
  lab,
  page,
}) => {
  await lab.open(EMOJI);
  const food = page.getByLabel("Prompts for food");
  await food.fill("fruit drink");
  await food.evaluate((field) => field.setSelectionRange(5, 5));
  await food.pressSequentially("; hot");
  await expect(food).toHaveValue("fruit, hot drink");
  for (const name of [
    "Try 7 templates",
    "10 classes",
    "Real captions",
    "Your class names",
    "Unicode’s 9 groups",
    "10 classes",
  ]) {
    await lab.button(name).click();
    await lab.settled();
  }
  await expect(food).toHaveValue("fruit, hot drink");
});

test("an added class goes by its name and draws hearts, which a picture of the card holds", async ({
  lab,
  page,
}) => {
  await lab.open("#v=1&screen=real");
  await lab.button("Add a class").click();
  await page.keyboard.type("heart");
  const count = page.getByRole("button", { name: /as heart: show them/ });
  await expect(count).toContainText(/[1-9]\d* pictures/);
  await count.click();
  await expect(page.getByRole("dialog")).toContainText(
    /\w+ heart \(belongs in none of the classes\)/,
  );
  await lab.button("Close").click();
  const svg = await lab.exported("Describe each class to sort the pictures", "SVG");
  expect(svg.match(/<image [^>]*href="data:image\/png/g).length).toBeGreaterThan(50);
  expect(svg).toMatch(/words_kept=1.*>heart<.*Twemoji/s);
});

test("the workbench sweeps the share of words", async ({ lab, page }) => {
  const link = "#v=1&experiment=emoji&emoji_epochs=2&words_kept=0.2,1";
  await lab.open(`${link}&screen=workbench`);
  await lab.button("Run").click();
  await lab.done();
  expect(await lab.rows()).toBe(String(execFileSync(ZSLAB, ["run", link], { stdio: "pipe" })));
  await lab.open(link);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("needs a simulated world");
});

test("deleting caption words lowers the live Figure 3", async ({ lab, page }) => {
  const withCaptions = async () => {
    await lab.settled();
    return Number((await lab.value("figure-3").textContent()).match(/([\d.]+)% with 50/)[1]);
  };
  await lab.open(EMOJI);
  await expect(lab.value("figure-3")).toBeVisible();
  const whole = await withCaptions();
  await page.getByLabel("How much of each caption is kept?").fill("0.1");
  await expect.poll(withCaptions).toBeLessThan(whole - 10);
  await page.getByLabel("How much of each caption is kept?").fill("0");
  await expect(page.getByText("The model knows none of these words.")).toHaveCount(10);
});

test("only this screen fetches the emoji, which it credits", async ({ lab, page }) => {
  const fetched = [];
  page.on("response", (response) => response.url().startsWith("http") && fetched.push(response));
  await lab.open("#v=1&series=mse");
  await lab.done();
  expect(fetched.splice(0).filter((response) => /emoji/i.test(response.url()))).toEqual([]);

  await lab.open("#v=1&screen=real");
  await expect(lab.value("figure-3")).toBeVisible();
  const bodies = await Promise.all(fetched.map((response) => response.body()));
  expect(Buffer.concat(bodies).length).toBeLessThan(2.5e6);
  await expect(lab.value("credits")).toContainText(/Twemoji.*Noto.*Fluent.*CLDR/s);
  expect(String(await lab.download("Download the licences"))).toContain("Apache License");
});

test("a failed download of the emoji can be tried again", async ({ lab, page }) => {
  await page.route("**/emoji-*.wasm", (route) => route.abort(), { times: 1 });
  await lab.open(EMOJI);
  await expect(page.getByRole("alert")).toContainText("The emoji could not be loaded");
  await lab.button("Try again").click();
  await expect(lab.value("accuracy")).toBeVisible();
});

test("Figures 3 and 4 stand beside either source, as published", async ({ lab, page }) => {
  await lab.open("#v=1&screen=real&images=files");
  await page.getByText("What the paper found").click();
  await expect(page.getByText("Top-1, as published by Mehta and Harchaoui.")).toHaveCount(8);
  await lab.button("Top-5").click();
  await lab.button("Summary and table of Figure 4: flowers").click();
  await expect(lab.value("summary")).toContainText(/Published top-5 accuracy\. RN50 goes from \d/);
});
