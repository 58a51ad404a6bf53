import { firefox } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { SMALL, STAMPED, expect, labOf, test } from "./lab.js";

test("the main journey passes in Firefox, with Chromium's fingerprint", async ({
  lab,
  page,
  hosted,
}) => {
  await lab.open(`${SMALL}&live_theta=1`);
  await expect(page).toHaveURL(/fingerprint/);
  const chromiums = page.url();
  await page.goto("about:blank");

  // This channel drives Firefox as Mozilla ships it.
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.ZSLAB_FIREFOX,
    args: [],
  });
  const other = await browser.newPage();
  const there = labOf(other, hosted.site);
  await there.open(SMALL);
  await expect(there.gap).toHaveText("14.1");
  await there.theta.fill("1");
  await expect(there.gap).toHaveText("0.0");
  await expect(there.step).toHaveText("step 60 of 60");
  await there.done();
  await expect(there.card("Accuracy").getByRole("img")).toBeVisible();
  await there.button("Share").click();
  await expect(other.getByLabel("Link", { exact: true })).toHaveValue(chromiums);

  await other.goto(pathToFileURL("dist/zero-shot-lab.html").href + STAMPED);
  await expect(other.getByText("same results")).toBeVisible();
  expect(there.faults).toEqual([]);
  await browser.close();
});
