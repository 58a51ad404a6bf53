// `cargo xtask bench` runs this: node bench/main.js ROUNDS [PART…]. It prints Markdown tables.
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { host, launchOptions } from "../tests/host.js";
import { METERS, spyOnWorkers } from "../tests/spy.js";
import { embeddings } from "./embeddings.js";
import { emoji } from "./emoji.js";
import { estimators } from "./estimators.js";
import { figure } from "./figure.js";
import { finite } from "./finite.js";
import { growth } from "./growth.js";
import { page } from "./page.js";
import { scenes } from "./scenes.js";
import { sliders } from "./sliders.js";
import { pretrained } from "./pretrained.js";
import { training } from "./training.js";
import { webgpu } from "./webgpu.js";
import { workers } from "./workers.js";

const PARTS = {
  training,
  workers,
  page,
  sliders,
  finite,
  estimators,
  scenes,
  emoji,
  embeddings,
  pretrained,
  growth,
  webgpu,
  figure,
};
const [rounds, ...chosen] = process.argv.slice(2);
const { site, bare, close } = await host();

for (const name of chosen.length > 0 ? chosen : Object.keys(PARTS)) {
  const browser = await chromium.launch(launchOptions({ webgpu: name === "webgpu" }));
  const newPage = async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.addInitScript(spyOnWorkers, METERS);
    return page;
  };
  /** A page with nothing in it but `window.lab`, whose workers have started. */
  const newLab = async (workers) => {
    const page = await newPage();
    await page.goto(bare);
    await page.evaluate(async (workers) => {
      window.lab = await (await import("/pkg/dist/browser.js")).createLab({ workers });
      await window.lab.run("theta=0:1:4&engine=cpu");
    }, workers);
    /** Runs a link afresh, and gives its seconds. */
    const time = (link) =>
      page.evaluate(async (link) => {
        window.calls = [];
        return (await window.lab.run(link, { reuse: false })).seconds;
      }, link);
    return { page, time };
  };
  console.log(
    `\n## ${name}\n\n${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()}\n`,
  );
  await PARTS[name]({ rounds: Number(rounds), browser, site, newPage, newLab });
  await browser.close();
}
close();
