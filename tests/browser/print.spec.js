// Figures for print: their size, their text, their bands and their metadata.
import { expect, test } from "./lab.js";

const LINK =
  "#v=1&series=clip_accuracy,clip_loss&theta=0.2,0.5,1&seeds=4&pairs=200&batch=50&epochs=2&screen=workbench";

async function openDialog(lab, title = "Accuracy") {
  await lab.open(LINK);
  await lab.button("Run").click();
  await lab.done();
  await lab.button(`Download ${title}`).click();
  await lab.button("For print…").click();
}

/** Draws an SVG file at its own size, and measures it in points. */
async function measured(page, file) {
  const viewer = await page.context().newPage();
  await viewer.setContent(String(file));
  const found = await viewer.evaluate(() => {
    const frame = document.querySelector("svg").getBoundingClientRect();
    const texts = [...document.querySelectorAll("text")];
    const isInside = ({ left, right, top, bottom }) =>
      left >= frame.left - 1 &&
      right <= frame.right + 1 &&
      top >= frame.top - 2 &&
      bottom <= frame.bottom + 2;
    const scale = (text) => Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b);
    return {
      width: 0.75 * frame.width,
      smallest: Math.min(
        ...texts.map((text) => 0.75 * scale(text) * parseFloat(getComputedStyle(text).fontSize)),
      ),
      cut: texts
        .filter((text) => !isInside(text.getBoundingClientRect()))
        .map((text) => text.textContent),
      words: texts.map((text) => text.textContent),
      band: document.querySelector("[fill-opacity] path")?.getAttribute("d"),
    };
  });
  await viewer.close();
  return found;
}

test("each size has its width, readable text and the link", async ({ lab, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await openDialog(lab);
  await lab.expectAccessible();
  for (const [size, inches] of Object.entries({ column: 3.25, page: 6.75, slide: 10 })) {
    await page.getByRole("combobox", { name: "Width" }).selectOption(size);
    const file = await lab.download("Save SVG");
    const { width, smallest, cut } = await measured(page, file);
    expect(width).toBeCloseTo(72 * inches, 0);
    expect(smallest).toBeGreaterThanOrEqual(7);
    expect(cut).toEqual([]);
    expect(String(file)).toMatch(/<dc:source[^>]*>http[^<]*theta=0\.2,0\.5,1[^<]*fingerprint=/);
    expect(String(file), "CLIP has its light colour").toContain("#007f6b");
    expect(String(file)).not.toContain("#3fd0b6");

    const pdf = (await lab.download("Save PDF")).toString("latin1");
    expect(Number(/\/MediaBox \[0 0 ([\d.]+)/.exec(pdf)[1])).toBe(72 * inches);
    expect(pdf).toMatch(/\/Subject \(http[^)]*fingerprint=/);
    expect(pdf).toContain("/FontFile2");
    expect(pdf).not.toContain("/Subtype /Image");
  }
});

test("the title, the labels, the axes and the band are the reader's", async ({ lab, page }) => {
  await openDialog(lab);
  const saved = async () => measured(page, await lab.download("Save SVG"));
  await page.getByLabel("Title").fill("<b>Mine</b> & θ");
  await page.getByLabel("Vertical label").fill("");
  const bands = new Set();
  for (const [band, words] of [
    ["deviation", "± 1 standard deviation over seeds"],
    ["error", "± 1 standard error of the mean"],
    ["range", "range over seeds"],
  ]) {
    await page.getByLabel("The band shows").selectOption(band);
    const found = await saved();
    expect(found.words).toEqual(expect.arrayContaining([words, "<b>Mine</b> & θ"]));
    expect(found.words).not.toContain("accuracy");
    bands.add(found.band);
  }
  await page.getByLabel("Logarithmic horizontal axis").check();
  expect(bands.add((await saved()).band).size).toBe(4);

  await page.getByLabel("Title").fill("精度");
  await lab.button("Save PDF").click();
  await expect(page.getByRole("alert")).toContainText("its font lacks 精 度");
});

test("the training loss has a chart of its own", async ({ lab, page }) => {
  await openDialog(lab, "Training loss");
  expect((await measured(page, await lab.download("Save SVG"))).words).toContain(
    "loss after training",
  );
});
