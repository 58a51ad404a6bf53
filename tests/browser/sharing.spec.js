// What is shown to a room, or leaves the page as a code or a frame, works for whoever gets it.
import { readFileSync } from "node:fs";
import jsQR from "jsqr";
import { packLesson, readLesson } from "zeroshot-lab/lessons";
import { largeWorld } from "../worlds.js";
import { expect, test } from "./lab.js";

const TOUR = readLesson(readFileSync("www/src/teach/tour.json"));
const QUICK = "#v=1&series=mse&epochs=1";
const HOME = "https://example.org/lab/";

async function setHome(lab, page, text = HOME) {
  await page.getByLabel("The lab’s public address").fill(text);
  await lab.button("Use it").click();
}

/** What a scanner reads from the window as it stands, with no scrolling. */
async function scanned(page) {
  await expect(page.getByRole("img", { name: "A QR code" })).toBeInViewport({ ratio: 1 });
  const { width, height } = page.viewportSize();
  const grey = await page.evaluate(
    async (base64) => {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, 0, image.width, image.height);
      return data.filter((_, i) => i % 4 === 0).join();
    },
    (await page.screenshot()).toString("base64"),
  );
  const levels = grey.split(",");
  const pixels = new Uint8ClampedArray(4 * levels.length).map((_, i) => levels[i >> 2]);
  return jsQR(pixels, width, height)?.data;
}

test("Present neither shows this device's answers nor adds to them", async ({ lab, page }) => {
  await lab.open("#v=1&lesson=tour&step=1");
  await lab.button("It would be surer").click();
  await expect(lab.gap).toHaveText("0.0");
  await lab.button("Teach").click();
  await lab.button("Present").click();
  await expect(lab.button("Show the result")).toBeVisible();
  await expect(lab.gap).toHaveText("14.1");
  for (let press = 0; press < 3; press++) await page.keyboard.press("PageDown");
  await expect(lab.gap).toHaveText("27.4");
  await lab.button("Stop presenting").click();
  await expect(lab.button("Nearly as often as before")).toBeVisible();
  await expect(lab.gap).toHaveText("0.0");
  await lab.button("Back").click();
  await expect(lab.value("result")).toContainText("You said “It would be surer”");
});

test("Q shows the whole code of a long lesson, and Share does too", async ({ lab, page }) => {
  const lesson = await packLesson({ title: "Seven", steps: TOUR.steps.slice(0, 7) });
  await lab.open(`#v=1&lesson=${lesson}&step=2&mode=present`);
  await expect(lab.value("place")).toBeVisible();
  await page.keyboard.press("q");
  await setHome(lab, page);
  expect(await scanned(page)).toBe(`${HOME}#v=1&lesson=${lesson}&step=2`);
  await page.keyboard.press("q");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await lab.button("Stop presenting").click();
  await lab.button("Share").click();
  expect(await scanned(page)).toBe(`${HOME}#v=1&lesson=${lesson}&step=2`);
});

test("a lesson that no code can open says so in the editor, and shares its page", async ({
  lab,
  page,
}) => {
  await lab.open(`${QUICK}&mode=edit`);
  await lab.button("start from the tour").click();
  await lab.button("Get its link").click();
  await expect(page.getByRole("textbox", { name: "The lesson’s link" })).toHaveValue(/=story$/);
  await setHome(lab, page);
  const noise = (length) =>
    Array.from({ length }, (_, i) => Math.sin(i).toString(36).slice(4, 12)).join("");
  await page.getByLabel("The lesson’s title").fill(noise(150));
  await expect(page.getByText("No QR code can open")).toBeVisible();
  await page.getByLabel("The lesson’s title").fill(noise(490));
  await expect(page.getByText("needs its file")).toBeVisible();

  await lab.button("Try it").click();
  await lab.button("Teach").click();
  await lab.button("Present").click();
  await lab.button("QR code").click();
  await expect(page.getByRole("dialog")).toContainText("opens the page without the lesson");
  expect(await scanned(page)).toMatch(
    /^https:..example.org.lab.#v=1&experiment=scenes(?!.*lesson)/,
  );
});

test("the public address must be a web address, and can be cleared", async ({ lab, page }) => {
  await lab.open(QUICK);
  await lab.button("Share").click();
  const [link, code] = [page.getByLabel("Link", { exact: true }), page.getByLabel("A QR code")];
  for (const text of ["my lab", "https://my lab.org", "lab", "localhost:8080", "ftp://a.org"]) {
    await setHome(lab, page, text);
    await expect(page.getByText("not the address of a website")).toBeVisible();
    await expect(code).toHaveCount(0);
  }
  await setHome(lab, page, "http://schoolserver/lab/?x#y");
  await expect(link).toHaveValue(/^http:..schoolserver.lab.#v=1/);
  await expect(code).toBeVisible();
  await lab.button("Clear").click();
  await page.reload();
  await lab.button("Share").click();
  await expect(link).toHaveValue(/^http:..127/);
});

async function embedDialog(lab, title) {
  await lab.button(`Download ${title}`).click();
  await lab.button("Embed…").click();
}

test("a panel and a control of one name are both embedded", async ({ lab, page, hosted }) => {
  await lab.open(`${QUICK}&screen=prompts&world=pets`);
  await lab.button("Gaussian").click();
  await embedDialog(lab, "Prompts");
  await page.getByRole("checkbox", { name: "Prompt strategy" }).check();
  await expect(page.getByRole("checkbox", { name: "World" })).toHaveCount(0);
  const code = await page.getByRole("textbox", { name: "HTML" }).inputValue();
  await page.goto(hosted.bare);
  await page.setContent(code);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Template" }).click();
  await expect(frame.getByRole("figure", { name: "Prompts" })).toBeVisible();
});

test("a frame that offers the worlds has its panel in each", async ({ lab, page }) => {
  await lab.open(`${QUICK}&screen=prompts&mode=embed&panel=theorem-1&controls=world,theta`);
  await lab.button("Cranes").click();
  await expect(lab.value("mse")).toHaveText("0.128");
  await expect(lab.card("Theorem 1")).toBeVisible();
  // The first release wrote such frames for panels that only one world has.
  await page.goto("about:blank");
  await lab.open(`${QUICK}&screen=prompts&mode=embed&panel=prompts&controls=world`);
  await lab.button("Cranes").click();
  await lab.button("Go back to the start").click();
  await expect(lab.card("Prompts")).toBeVisible();
});

test("a world that needs its file gets no frame and no code", async ({ lab, page }) => {
  await lab.open(`${QUICK}&screen=prompts&world=pets`);
  await lab.upload("Load a file", largeWorld([30, 4, 30]));
  await lab.button("Share").click();
  await setHome(lab, page);
  await expect(page.getByRole("dialog")).toContainText("There is no QR code");
  await lab.button("Close").click();
  await lab.button("Download Theorem 1").click();
  await expect(lab.button("CSV")).toBeVisible();
  await expect(lab.button("Embed…")).toHaveCount(0);
});

test("a panel that waits to be asked gets no frame", async ({ lab }) => {
  await lab.open("#v=1&series=mse&epochs=10000");
  await lab.button("Download Embeddings").click();
  await expect(lab.button("CSV")).toBeVisible();
  await expect(lab.button("Embed…")).toHaveCount(0);
});

test("a picture says which world, objective and step it shows", async ({ lab }) => {
  async function picture(title) {
    await lab.settled();
    await lab.button(`Download ${title}`).click();
    return String(await lab.download("SVG")).replaceAll(/(<desc>.*<\/desc>|<[^>]*>)+/g, " ");
  }
  await lab.open(`${QUICK}&objective=vicreg`);
  await expect(lab.step).toHaveText("step 20 of 20");
  for (const title of ["Images", "Embeddings"]) {
    expect(await picture(title)).toMatch(/VICReg.*step 20 of 20/s);
  }
  await lab.open(`${QUICK}&screen=prompts&world=cranes&predictor=trained`);
  for (const title of ["Theorem 1", "The two predictors"]) {
    expect(await picture(title)).toContain("world=cranes");
  }
  expect(await picture("Confusion matrix")).toMatch(/CLIP.*mean pooling/s);
});
