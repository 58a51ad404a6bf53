// Playwright drives only its own patched Firefox. Puppeteer drives the one that Mozilla ships.
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { SMALL, STAMPED, expect, test } from "./lab.js";

test("the main journey passes in Firefox, with Chromium's fingerprint", async ({
  lab,
  page: inChromium,
  hosted,
}) => {
  await lab.open(`${SMALL}&live_theta=1`);
  await expect(inChromium).toHaveURL(/fingerprint/);
  const chromiums = inChromium.url();
  await inChromium.goto("about:blank");

  const executablePath = process.env.ZSLAB_FIREFOX;
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    page.on("pageerror", (error) => lab.faults.push(error.message));
    const read = (selector, property = "textContent") =>
      expect.poll(() =>
        page.evaluate(
          (...[at, name]) => document.querySelector(at)?.[name] ?? "",
          selector,
          property,
        ),
      );
    const GAP = "[aria-label='The gap between the predictors']";

    await page.goto(hosted.site + SMALL);
    await read(GAP).toBe("14.1");
    await page.focus("[aria-valuetext^='θ =']");
    await page.keyboard.press("End");
    await read(GAP).toBe("0.0");
    await read("[data-testid=step]").toContain("step 60 of 60");
    await read("[data-testid=progress]").toContain("Done");
    await read("[aria-label='Values along Accuracy'] svg").toContain("%");
    await page.click("[aria-label=Share]");
    await read("dialog [aria-label=Link]", "value").toBe(chromiums);

    await page.goto(pathToFileURL("dist/zero-shot-lab.html").href + STAMPED);
    await read("main").toContain("same results");
  } finally {
    await browser.close();
  }
});
