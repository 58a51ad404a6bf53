// The stated browsers work, and others are told at once. layout.spec.js visits every screen as they would.
import { readFileSync, readdirSync } from "node:fs";
import { actLikeOldestBrowsers, isLacking, tables } from "../browsers.js";
import { expect, test } from "./lab.js";

test("the style sheets need nothing that a stated browser lacks", () => {
  const sheets = readdirSync("dist/assets").filter((name) => name.endsWith(".css"));
  const css = sheets.map((name) => readFileSync(`dist/assets/${name}`, "utf8")).join("");
  const { properties, selectors, "at-rules": rules, types } = tables.css;
  const lacking = (pattern, feature) =>
    [...css.matchAll(pattern)]
      .filter(([, ...parts]) => isLacking(feature(...parts)))
      .map(([text]) => text.replace(/^[{;]/, ""));
  const unprefixed = (name) => !css.includes(`-webkit-${name}:`) && properties[name];
  const found = [
    ...lacking(/[{;]([a-z][a-z-]*)(?=:)/g, unprefixed),
    ...lacking(/[{;]([a-z][a-z-]*):([a-z-]+)/g, (name, value) => unprefixed(name)?.[value]),
    ...lacking(/::?([a-z][a-z-]*)(?=[^;}]*\{)/g, (name) => selectors[name]),
    ...lacking(/@([a-z-]+)/g, (name) => rules[name]),
    ...lacking(/([a-z-]+)\(/g, (name) => types[name] ?? types.color[name]),
  ];
  // These only refine: without them, text breaks less evenly, and high contrast recolours more.
  const OPTIONAL = /^(text-wrap|break-after|forced-color-adjust)/;
  expect([...new Set(found)].filter((name) => !OPTIONAL.test(name))).toEqual([]);
});

test("terms, dialogs, exports and presenting need nothing that one lacks", async ({
  lab,
  page,
}) => {
  await actLikeOldestBrowsers(page);
  await lab.open("#v=1&series=clip_accuracy&epochs=1");
  expect(
    await page.evaluate(() => [URL.canParse, AbortSignal.any, document.body.togglePopover]),
  ).toEqual([undefined, undefined, undefined]);
  await lab.done();
  await lab.button("direct predictor").hover();
  await expect(page.getByRole("tooltip")).toBeInViewport({ ratio: 1 });
  await lab.button("Download Images").click();
  expect(String((await lab.download("PNG")).subarray(1, 4))).toBe("PNG");
  await lab.button("Share").click();
  await page.getByLabel("The lab’s public address").fill("example.org");
  await lab.button("Use it").click();
  await expect(page.getByLabel("A QR code")).toBeVisible();
  await lab.button("Close").click();
  await lab.button("Teach").click();
  await lab.button("Present").click();
  await expect(lab.button("Stop presenting")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(lab.button("Settings")).toBeVisible();
});

for (const [missing, words] of [
  ["WebAssembly", "WebAssembly with SIMD"],
  ["DecompressionStream", "recent JavaScript"],
]) {
  test(`a browser without ${missing} is told, with or without the lab's code`, async ({
    lab,
    page,
  }) => {
    await page.addInitScript((name) => Reflect.deleteProperty(window, name), missing);
    await lab.open();
    await expect(page.getByRole("alert")).toContainText(new RegExp(`lacks ${words}.*Safari 16.4`));
    await page.route("**/*.js", (route) => route.abort());
    await page.reload();
    await expect(page.getByRole("alert")).toContainText(words);
  });
}
