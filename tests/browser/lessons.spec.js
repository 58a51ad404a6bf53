import { readFileSync } from "node:fs";
import jsQR from "jsqr";
import { packLesson, readLesson } from "zeroshot-lab/lessons";
import { expect, labOf, test } from "./lab.js";

const TOUR = readLesson(readFileSync("www/src/teach/tour.json"));
const QUICK = "#v=1&series=mse&epochs=1";
const lessonOf = (steps) =>
  JSON.stringify({ format: "zeroshot-lab-lesson", version: 1, title: "Mine", steps });

test("the tour of the theory asks before it shows, points at a panel, and is handed in", async ({
  lab,
  page,
}) => {
  await lab.open(QUICK);
  await lab.button("Tour the theory").click();
  await expect(lab.gap).toHaveText("14.1");
  for (const [position, { choices, result }] of TOUR.steps.entries()) {
    await expect(lab.value("place")).toContainText(`step ${position + 1} of`);
    await expect(lab.value("result")).toHaveCount(0);
    if (choices.length > 0) await lab.button(choices[0]).click();
    else {
      await page.getByLabel("Your answer").fill("=1+1");
      await lab.button("Answer").click();
    }
    await expect(lab.value("result")).toContainText(result, { useInnerText: true });
    await expect(page.locator("[data-pointed]")).toBeInViewport();
    if (position === 0) await expect(lab.gap).toHaveText("0.0");
    if (position < TOUR.steps.length - 1) await lab.button("Next").click();
  }

  await page.reload();
  await lab.button("Your answers").click();
  await page.getByLabel("Your name").fill("Student 7");
  const table = String(await lab.download("Save as CSV"));
  expect(table).toMatch(
    /Student 7,1,.*The same as the direct route,yes,http.*,http.*#v=1&lesson=tour&step=1\n/,
  );
  expect(table).toMatch(/like a coin",no,/);
  expect(table).toContain(",'=1+1,");
  expect(String(await lab.download("Save as text"))).toContain("answer: =1+1");
  await lab.button("Start again").click();
  await lab.button("Yes, erase my answers").click();
  await expect(lab.gap).toHaveText("14.1");
  await expect(lab.value("result")).toHaveCount(0);
});

test("a link to a step sets it, and never gives its result away", async ({ lab, page }) => {
  await lab.open("#v=1&experiment=figure-2&live_theta=0&lesson=tour&step=2");
  await expect(lab.gap).toHaveText("0.0");
  await lab.button("Nearly as often as before").click();
  await expect(lab.gap).toHaveText("27.4");
  await lab.theta.fill("0.5");
  await expect(page).not.toHaveURL(/live_theta/);
  await page.reload();
  await expect(lab.value("place")).toContainText("step 2");
  await expect(lab.gap).toHaveText("14.1");
  await lab.button("Restore this step").click();
  await expect(lab.gap).toHaveText("27.4");
  await lab.button("Share").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#v=1&lesson=tour&step=2$/);

  await page.goto("about:blank");
  await lab.open("#lesson=tour&step=2");
  await expect(lab.gap).toHaveText("27.4");
});

test("a teacher writes a lesson, and a student opens its link or its file", async ({
  lab,
  page,
  browser,
  hosted,
}) => {
  const MARKUP = "<img src=x onerror=alert(1)> & <b>so</b> on";
  await lab.open(`${QUICK}&theta=1&mode=edit`);
  await lab.button("Add this page as a step").click();
  await page.getByRole("textbox", { name: "Caption" }).fill(MARKUP);
  await page.getByLabel("Point at").selectOption("the-gap");
  await lab.theta.fill("0");
  await lab.button("Add this page as a step").click();
  await page.getByLabel("Question (optional)").fill("How far apart?");
  await page.getByLabel("Choices, one on each line").pressSequentially("Near\n\nFar\n");
  await page.getByLabel("The correct choice").selectOption("Far");
  await lab.button("Delete step 2").click();
  await lab.button("Undo").click();
  await lab.button("Move step 2 up").click();
  await page.reload();
  await lab.button("Get its link").click();
  const link = await page.getByRole("textbox", { name: "The lesson’s link" }).inputValue();
  const file = await lab.download("Save as a file");

  for (const way of ["link", "file"]) {
    const other = await browser.newPage();
    const student = labOf(other, hosted.site);
    if (way === "link") await other.goto(link);
    else {
      await student.open(QUICK);
      await student.button("Teach").click();
      await student.upload("Open a lesson", file);
    }
    await expect(other.getByText("Answer the question to see")).toBeVisible();
    await expect(student.gap).toHaveCount(0);
    await student.button("Far").click();
    await expect(student.value("result")).toContainText("“Far” is correct.");
    await expect(student.gap).toHaveText("27.4");
    await student.button("Next").click();
    await expect(other.getByText(MARKUP)).toBeVisible();
    await expect(other.locator("[data-pointed]")).toContainText("0.0");
    await other.goBack();
    await expect(student.gap).toHaveText("27.4");
    expect(student.faults).toEqual([]);
    await other.close();
  }
});

test("a lesson that is too long for a link asks for its file", async ({ lab, page }) => {
  const noise = (step) =>
    Array.from({ length: 300 }, (_, i) =>
      Math.sin(300 * step + i)
        .toString(36)
        .slice(4, 12),
    );
  const file = lessonOf(
    [0, 1, 2, 3, 4].map((step) => ({ link: QUICK, caption: noise(step).join(" ") })),
  );
  await lab.open(QUICK);
  await lab.button("Teach").click();
  await lab.upload("Open a lesson", file);
  await expect(page).toHaveURL(/lesson=file-/);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await lab.upload("Open the lesson’s file", lessonOf([{ link: QUICK }]));
  await expect(page.getByText("not the one that the link refers to")).toBeVisible();
  await lab.upload("Open the lesson’s file", file);
  await expect(lab.value("place")).toContainText("step 1 of 5");
});

test("a damaged lesson says so, and the lab goes on", async ({ lab, page }) => {
  const packed = await packLesson(readLesson(lessonOf([{ link: QUICK }])));
  await lab.open(`${QUICK}&lesson=${packed.slice(0, -9)}&step=<b>`);
  await expect(page.getByRole("alert")).toContainText("Was it cut short?");
  await lab.button("Continue without the lesson").click();
  await expect(lab.gap).toHaveText("14.1");
});

test("a presenter turns steps by a clicker, and shows a QR code of the step", async ({
  lab,
  page,
}) => {
  await lab.open("#v=1&lesson=tour&mode=present");
  await expect(lab.gap).toHaveText("14.1");
  await expect(lab.button("Settings")).toHaveCount(0);
  const zoomed = (await lab.gap.boundingBox()).height;
  await lab.theta.click();
  await page.keyboard.press("ArrowRight");
  await expect(lab.value("result")).toContainText("The answer is “The same");
  await page.keyboard.press("PageDown");
  await expect(lab.value("place")).toContainText("step 2");

  await lab.button("QR code").click();
  await expect(page.getByRole("alert")).toContainText("No public address is set");
  await page.getByLabel("The lab’s public address").fill("example.org/lab/");
  await lab.button("Use it").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  const shot = await page.getByRole("img", { name: "A QR code" }).screenshot();
  const [pixels, size] = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(200, 200).getContext("2d");
      canvas.drawImage(image, 0, 0, 200, 200);
      return [[...canvas.getImageData(0, 0, 200, 200).data].join(), 200];
    },
    [...shot],
  );
  expect(jsQR(Uint8ClampedArray.from(pixels.split(",")), size, size).data).toBe(
    "https://example.org/lab/#v=1&lesson=tour&step=2",
  );

  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.keyboard.press("PageUp");
  await expect(lab.value("place")).toContainText("step 1");
  await lab.button("Leave the lesson").click();
  await expect(lab.gap).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(lab.button("Settings")).toBeVisible();
  expect(zoomed / (await lab.gap.boundingBox()).height).toBeGreaterThan(1.2);
});

test("with no lesson, a clicker turns the screens", async ({ lab, page }) => {
  await lab.open(`${QUICK}&mode=present`);
  await expect(lab.button("QR code")).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(page).toHaveURL(/screen=prompts.*mode=present/);
});

test("an embedded panel is live, with only the chosen controls", async ({ lab, page, hosted }) => {
  await lab.open(`${QUICK}&screen=prompts`);
  await lab.button("Download Theorem 1").click();
  await lab.button("Embed…").click();
  await page.getByRole("checkbox", { name: "How much does the caption tell?" }).check();
  const code = await page.getByRole("textbox", { name: "HTML" }).inputValue();
  await page.goto(hosted.bare);
  await page.setContent(code);

  const frame = page.frameLocator("iframe");
  await expect(frame.getByRole("figure")).toHaveText(/Theorem 1.*0\.02/s);
  await frame.getByRole("slider").fill("1");
  await expect(frame.getByRole("figure")).toContainText("so there is no error");
  await expect(frame.getByRole("link")).toHaveAttribute("href", /theta=1(?!.*embed)/);
  expect(
    await frame.locator("html").evaluate((html) => html.scrollHeight - innerHeight),
  ).toBeLessThanOrEqual(0);
});
