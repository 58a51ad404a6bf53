// The page itself: what it downloads, and how it responds.
import { gzipSync } from "node:zlib";
import { header, median, ms, row, target } from "./report.js";

export async function page({ rounds, site, newPage }) {
  const [kilobytes, waits, tasks, drags] = [[], [], [], []];
  for (let round = 0; round < rounds; round++) {
    const story = await newPage();
    await story.goto(site);
    await story.waitForFunction(() =>
      window.calls.some((call) => call.name === "snapshot" && call.reply),
    );
    const { urls, seconds } = await story.evaluate(summariseVisit);
    const bodies = await Promise.all(urls.map(async (url) => (await fetch(url)).arrayBuffer()));
    kilobytes.push(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000);
    waits.push(seconds);
    await story.close();

    const why = await newPage();
    await why.addInitScript(watchLongTasks);
    await why.goto(`${site}#v=1&experiment=figure-2`);
    await why.getByTestId("progress").filter({ hasText: "Done" }).waitFor();
    tasks.push(await why.evaluate(longestTaskOfSweep));
    drags.push(...(await why.evaluate(drag)));
    await why.close();
  }
  header("The page", "Measured", "Target");
  const [size, wait] = [median(kilobytes), median(waits)];
  row(
    "download until the story's first figure is live, gzipped",
    `${size.toFixed(0)} KB`,
    target("600 KB", size <= 600),
  );
  row("time until then, from a local server", ms(wait), target("1 s", wait <= 1));
  const longest = tasks.map((task) => (task > 0 ? ms(task) : "none")).join(", ");
  row(
    "longest task over 50 ms, in each run of Figure 2",
    longest,
    target("none", Math.max(...tasks) === 0),
  );
  const worst = Math.max(...drags);
  const follows = `${ms(median(drags))}; ${ms(worst)} at worst of ${drags.length}`;
  row(
    "on Why, from a move of θ until all exact panels have changed",
    follows,
    target("50 ms", worst <= 0.05),
  );
}

function watchLongTasks() {
  window.longTasks = [];
  const observer = new PerformanceObserver((list) => window.longTasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
}

/** When the model first answered, and what had been fetched by then. */
function summariseVisit() {
  const { answered } = window.calls.find((call) => call.name === "snapshot" && call.reply);
  const fetched = performance
    .getEntriesByType("resource")
    .filter((entry) => entry.startTime < answered);
  const urls = [location.href, ...fetched.map((entry) => entry.name)];
  return { urls: urls.filter((url) => url.startsWith("http")), seconds: answered / 1000 };
}

function longestTaskOfSweep() {
  const { posted } = window.calls.find((call) => call.name === "task");
  const during = window.longTasks.filter((task) => task.startTime >= posted);
  return Math.max(0, ...during.map((task) => task.duration / 1000));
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
