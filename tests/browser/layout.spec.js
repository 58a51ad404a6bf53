// Every screen can be read on a phone and on a laptop, with only what the oldest stated browsers have.
import { readFileSync } from "node:fs";
import { readLesson } from "zeroshot-lab/lessons";
import { actLikeOldestBrowsers } from "../browsers.js";
import { largeWorld } from "../worlds.js";
import { expect, test } from "./lab.js";

const TWELVE_IMAGES = Buffer.from(largeWorld([12, 3, 5])).toString("base64url");
const SIZES = [
  { width: 360, height: 560 },
  { width: 1280, height: 720 },
];
const inWorlds = (screen, worlds) => worlds.map((world) => `screen=${screen}&${world}`);
const CLASSES = ["classes=2", "classes=5", "classes=10"];
const FINITE = ["pets", "fabrics", "cranes", "mushrooms", TWELVE_IMAGES].map((w) => `world=${w}`);
const PAGES = [
  ...inWorlds("why", CLASSES),
  ...inWorlds("prompts", [...CLASSES, ...FINITE]),
  ...inWorlds("data", ["classes=10", ...FINITE]),
  ...inWorlds("encoders", ["classes=10", ...FINITE]),
  ...["prompts", "data", "encoders"].map((screen) => `screen=${screen}&world=scenes&batch=50`),
  "screen=real&emoji_epochs=1",
  "screen=real&images=files",
  "screen=real&images=photos",
  "screen=data&world=circle",
  "screen=paper",
  "screen=workbench",
];

/** What is wrong with the page as it is drawn. This runs in the browser. */
function drawingFaults() {
  const faults = [];
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push("the page scrolls sideways");
  const misspelt = /.*((?<![\d.])[-−]0(\.0+)?%|\bNaN\b|\bundefined\b).*/.exec(
    document.querySelector("main").innerText,
  );
  if (misspelt) faults.push(`a number is misspelt in “${misspelt[0]}”`);
  for (const card of document.querySelectorAll("figure.card")) {
    const fault = (what) => faults.push(`${card.querySelector("h3").textContent}: ${what}`);
    const frame = card.getBoundingClientRect();
    for (const shape of card.querySelectorAll("svg *")) {
      for (const { name, value } of shape.attributes) {
        const isNegative = ["width", "height", "r"].includes(name) && parseFloat(value) < 0;
        // The base64 of a picture may spell anything.
        const isNoNumber = value.includes("NaN") && !value.startsWith("data:");
        if (isNegative || isNoNumber) fault(`a ${shape.tagName} has a bad ${name}`);
      }
    }
    for (const text of card.querySelectorAll("svg text")) {
      const svg = text.ownerSVGElement;
      const isClipping = getComputedStyle(svg).overflow !== "visible";
      const [box, limit] = [
        text.getBoundingClientRect(),
        isClipping ? svg.getBoundingClientRect() : frame,
      ];
      const excess = Math.max(
        limit.left - box.left,
        box.right - limit.right,
        limit.top - box.top - 2,
        box.bottom - limit.bottom - 2,
      );
      if (box.width > 0 && excess > 1) fault(`“${text.textContent.trim()}” is cut off`);
    }
    for (const square of card.querySelectorAll(".square:not(:has(p))")) {
      const { width, height } = square.getBoundingClientRect();
      const isDrawn = (shape) => {
        const box = shape.getBoundingClientRect();
        return box.width + box.height > 0 && (box.width < width - 2 || box.height < height - 2);
      };
      // A predictor's lines are the paths that have a dash pattern. A plane of dots alone says nothing.
      const lines = square.querySelectorAll("path[stroke-dasharray]");
      const marks = lines.length > 0 ? lines : square.querySelectorAll("path, rect");
      if (![...marks].some(isDrawn)) fault("it is blank");
    }
  }
  return faults;
}

test("no screen has a blank panel, cut text, a negative size or sideways scrolling", async ({
  lab,
  page,
}) => {
  await actLikeOldestBrowsers(page);
  for (const settings of PAGES) {
    await lab.open(`#v=1&series=mse&epochs=1&pairs=500&test_images=200&${settings}`);
    await expect(page.locator("h1")).toBeVisible();
    for (const size of SIZES) {
      await page.setViewportSize(size);
      await lab.settled();
      const message = `${settings.slice(0, 40)} at ${size.width} px`;
      await expect
        .configure({ soft: true })
        .poll(() => page.evaluate(drawingFaults), { message, timeout: 20_000 })
        .toEqual([]);
    }
    await expect(page.locator(".problem[role=alert]")).toHaveCount(0);
  }
});

test("on a phone, each step of the tour shows its choices, its result and its panel", async ({
  lab,
  page,
}) => {
  await actLikeOldestBrowsers(page);
  await page.setViewportSize(SIZES[0]);
  await lab.open("#v=1&lesson=tour");
  const card = page.getByRole("region", { name: "The lesson" });
  for (const { choices } of readLesson(readFileSync("www/src/teach/tour.json")).steps.slice(0, 8)) {
    for (const choice of choices) await expect(lab.button(choice)).toBeInViewport({ ratio: 1 });
    await lab.button(choices[0]).click();
    await expect(lab.value("result")).toBeInViewport({ ratio: 1 });
    await expect(async () => {
      const [above, panel] = [
        await card.boundingBox(),
        await page.locator("[data-pointed]").boundingBox(),
      ];
      expect(panel.y).toBeGreaterThanOrEqual(above.y + above.height);
      expect(panel.y + Math.min(panel.height, 250)).toBeLessThanOrEqual(SIZES[0].height);
    }).toPass({ timeout: 30_000 });
    await lab.button("Next").click();
  }
});

test("a long sweep shows its progress wherever the page is scrolled", async ({ lab, page }) => {
  await page.setViewportSize(SIZES[0]);
  await lab.open("#v=1&experiment=figure-2");
  await expect(lab.value("sweep-progress")).toBeInViewport({ ratio: 1 });
  await expect(lab.progress).not.toBeInViewport();
});

test("on a phone, the plane of images stays in place while its probabilities change", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const tops = new Set();
  for (const along of [-6, -2.2, 0, 6]) {
    await lab.open(`#v=1&series=mse&epochs=1&screen=why&theta=1&chosen_along=${along}`);
    await page.reload();
    const plane = page.getByRole("slider", { name: "The selected image" });
    await expect(plane).toHaveAttribute("aria-valuetext", /direct \d+%/);
    tops.add((await plane.boundingBox()).y);
  }
  expect(tops.size).toBe(1);
});
