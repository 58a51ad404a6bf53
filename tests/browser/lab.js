// The fixture `lab`: the built site, under a path, on a host that sends no special headers.
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { host } from "../host.js";

export { expect };

/** A sweep of a second or so, with every chart. */
export const SMALL = "#v=1&experiment=figure-2&seeds=2&epochs=3";

/** A small Figure 2, with the fingerprint that `zslab` gives it. */
export const [STAMPED] = readFileSync("tests/reference/links.txt", "utf8").split(/\r?\n/);

/** The second screen, with a short sweep. */
export const PROMPTS = "#v=1&experiment=prompts-per-class&seeds=2&epochs=3&screen=prompts";

export const test = base.extend({
  hosted: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this
    async ({}, use) => {
      const hosted = await host();
      await use(hosted);
      hosted.close();
    },
    { scope: "worker" },
  ],

  async lab({ page, hosted }, use) {
    const lab = labOf(page, hosted.site);
    await use(lab);
    expect(lab.faults).toEqual([]);
  },
});

/** The lab at `site`, as a reader works it. Errors, breaches of its policy and other hosts are its `faults`. */
export function labOf(page, site) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (line) => /Content.Security.Policy/.test(line.text()) && faults.push(line.text()),
  );
  page.on("request", (request) => {
    if (!/^(blob:|data:|file:|http:\/\/127\.0\.0\.1)/.test(request.url()))
      faults.push(request.url());
  });
  const button = (name) => page.getByRole("button", { name, exact: true });

  /** The bytes of the file that a button saves. */
  async function download(name) {
    const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
    return Buffer.concat(await (await file.createReadStream()).toArray());
  }

  return {
    faults,
    open: (link = "") => page.goto(site + link),
    button,
    download,
    /** The text of a card's download in a format. */
    async exported(title, format) {
      await button(`Download ${title}`).click();
      return String(await download(format));
    },
    /** Opens the fold whose title starts with these words. */
    unfold: (title) => page.locator("summary", { hasText: title }).click(),
    progress: page.getByTestId("progress"),
    engine: page.getByTestId("engine"),
    step: page.getByTestId("step"),
    gap: page.getByLabel("The gap between the predictors"),
    theta: page.getByRole("slider", { name: "How much does the caption tell?" }),
    value: (name) => page.getByTestId(name),
    card: (name) => page.getByRole("figure", { name, exact: true }),
    done: () => expect(page.getByTestId("progress")).toContainText("Done"),
    /** Waits until no panel is behind its settings. */
    settled: () => expect(page.locator(".stale, [aria-busy=true]")).toHaveCount(0),
    /** Picks a file with the button that asks for one. */
    async upload(name, text) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(name).click()]);
      await chooser.setFiles({
        name: "mine.json",
        mimeType: "application/json",
        buffer: Buffer.from(text),
      });
    },
    /** The sweep's CSV, without the column of its link. */
    async rows() {
      await button("Save and cite").click();
      const text = String(await download("All rows as CSV"));
      await button("Close").click();
      expect(text).toMatch(/,link\n.*,"?[^"\n]*#v=1.*\n/);
      return text.replaceAll(/,("[^"]*"|[^,\n]*)$/gm, "");
    },
    /** Checks WCAG 2.2 AA and axe's own best practices, and that nothing scrolls sideways. */
    async expectAccessible() {
      const axe = new AxeBuilder({ page }).options({ rules: { "target-size": { enabled: true } } });
      const { violations } = await axe.analyze();
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        page.viewportSize().width,
      );
    },
  };
}
