// The circle's rates, and the index of the paper.
import { readFileSync } from "node:fs";
import { createLab } from "zeroshot-lab";
import { expect, test } from "./lab.js";

test("the Data screen shows measured slopes beside predicted ones", async ({ lab, page }) => {
  await lab.open("#v=1&experiment=circle-pairs&pairs=250,1000,4000&centres=61&screen=data");
  await lab.done();
  const slopes = page.getByRole("list", { name: "Fitted slopes" });
  await expect(slopes).toHaveText([
    /−0\.[678]\d ± .*predicted: −0\.75/,
    /−0\.[678]\d ± .*predicted: −0\.75/,
  ]);

  await page.getByRole("button", { name: /^Show me ?: On very smooth data/ }).click();
  await expect(slopes).toHaveText([/predicted: −0\.71/, /predicted: −0\.88/]);
  await page.getByRole("button", { name: /^Show me ?: If an assumption is broken/ }).click();
  await expect(slopes).toHaveText([
    /−0\.[345]\d ± .*predicted: −0\.80/,
    /−0\.[345]\d ± .*predicted: −0\.83/,
  ]);

  await lab.button("Pairs or prompts?").click();
  await expect(lab.card("Estimation error")).toContainText("from too few prompts");
});

test("every link of the index is valid, and the page lists them all", async ({ lab, page }) => {
  const links = readFileSync("docs/paper.md", "utf8").match(/#v=1[^`]*/g);
  const reader = await createLab();
  for (const link of links)
    expect([...reader.read(link).problems, ...reader.read(link).notes], link).toEqual([]);
  reader.close();
  await lab.open("#v=1&screen=paper");
  await expect(page.locator("dd a")).toHaveCount(links.length);
  await lab.settled();
  await lab.expectAccessible();
  await page.getByRole("link", { name: "Break the assumption" }).click();
  await expect(page.getByRole("slider", { name: /mirror an arc/ })).toHaveValue("0.7");
});

test("a large gap in probability costs accuracy only with unequal classes", async ({
  lab,
  page,
}) => {
  await lab.open("#v=1&screen=paper");
  await expect(lab.value("root_mse")).toHaveText(/^14\.\d points/);
  await expect(lab.value("loss")).toHaveText(/^0\.\d points/);
  await page.getByRole("slider", { name: "How common are dogs?" }).fill("0.3");
  await lab.theta.fill("0.1");
  await expect(lab.value("loss")).toHaveText(/^[4-9]\.\d points/);
});
