// The fixture `lab`: the built site, under a path, on a host that sends no special headers.
import { test as base, expect } from "@playwright/test";
import { host } from "../host.js";

export { expect };

/** A sweep of a second or so, with every chart. */
export const SMALL = "#v=1&experiment=figure-2&seeds=2&epochs=3";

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
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith("http://127.0.0.1"))
        faults.push(request.url());
    });
    const button = (name) => page.getByRole("button", { name, exact: true });
    await use({
      open: (link = "") => page.goto(hosted.site + link),
      button,
      progress: page.getByTestId("progress"),
      engine: page.getByTestId("engine"),
      step: page.getByTestId("step"),
      gap: page.getByLabel("The gap between the routes"),
      theta: page.getByLabel("How much does the caption tell?"),
      value: (name) => page.getByTestId(name),
      /** Picks a file with the button that asks for one. */
      async upload(name, text) {
        const [chooser] = await Promise.all([
          page.waitForEvent("filechooser"),
          button(name).click(),
        ]);
        await chooser.setFiles({
          name: "mine.json",
          mimeType: "application/json",
          buffer: Buffer.from(text),
        });
      },
      card: (name) => page.getByRole("figure", { name, exact: true }),
      done: () => expect(page.getByTestId("progress")).toContainText("Done"),
      /** The bytes of the file that a button saves. */
      async download(name) {
        const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
        return Buffer.concat(await (await file.createReadStream()).toArray());
      },
    });
    expect(faults).toEqual([]);
  },
});
