// The page itself: what it downloads, and how it responds.
import { gzipSync } from "node:zlib";
import { header, median, ms, row, target } from "./report.js";

export async function page({ rounds, site, newPage }) {
  const [kilobytes, tasks, drags] = [[], [], []];
  for (let round = 0; round < rounds; round++) {
    const page = await newPage();
    await page.addInitScript(watchLongTasks);
    await page.goto(site);
    await page.getByTestId("progress").filter({ hasText: "Done" }).waitFor();
    const { urls, longest } = await page.evaluate(summariseVisit);
    const bodies = await Promise.all(urls.map(async (url) => (await fetch(url)).arrayBuffer()));
    kilobytes.push(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000);
    tasks.push(longest);
    drags.push(...(await page.evaluate(drag)));
    await page.close();
  }
  header("The page", "Measured", "Target");
  const size = median(kilobytes);
  row(
    "download until it is alive, gzipped",
    `${size.toFixed(0)} KB`,
    target("400 KB", size <= 400),
  );
  const longest = tasks.map((task) => (task > 0 ? ms(task) : "none")).join(", ");
  row("longest task over 50 ms, in each sweep", longest, target("none", Math.max(...tasks) === 0));
  const worst = Math.max(...drags);
  const follows = `${ms(median(drags))}; ${ms(worst)} at worst of ${drags.length}`;
  row("from a move of θ to new panels and values", follows, target("50 ms", worst <= 0.05));
}

function watchLongTasks() {
  window.longTasks = [];
  const observer = new PerformanceObserver((list) => window.longTasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
}

function summariseVisit() {
  const first = (name) => window.calls.find((call) => call.name === name);
  const alive = Math.max(
    ...["exact", "scene", "probe", "snapshot"].map((name) => first(name).answered),
  );
  const fetched = performance
    .getEntriesByType("resource")
    .filter((entry) => entry.startTime < alive);
  const during = window.longTasks.filter((task) => task.startTime >= first("task").posted);
  return {
    urls: [location.href, ...fetched.map((entry) => entry.name)].filter((url) =>
      url.startsWith("http"),
    ),
    longest: Math.max(0, ...during.map((task) => task.duration / 1000)),
  };
}

/** The seconds from each move of the slider until the gap, a contour and the cloud have all changed. */
async function drag() {
  const slider = document.querySelector("input[type=range]");
  const [images, captions] = document.querySelectorAll("figure svg[role=img]");
  const gap = document.querySelector("output[aria-label='The gap between the predictors']");
  const shown = () => [
    gap.textContent,
    images.querySelector("path[stroke-dasharray='6 3'][stroke-width='2.2']").getAttribute("d"),
    captions.querySelector("g").innerHTML,
  ];
  const seconds = [];
  for (let theta = 0.1; theta < 0.95; theta += 0.03) {
    const [before, start] = [shown(), performance.now()];
    slider.value = theta;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (shown().some((now, i) => now === before[i])) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(document.body, { subtree: true, attributes: true, characterData: true });
    });
    seconds.push((performance.now() - start) / 1000);
    await new Promise(requestAnimationFrame);
  }
  return seconds;
}
