// How the pool of workers runs Figure 2: its scaling, its order, its memory and its cancelling.
import { on } from "node:events";
import { header, median, medians, ms, row, target } from "./report.js";

const FIGURE_2 = "experiment=figure-2&engine=cpu";
const LARGEST = "series=clip_accuracy&engine=cpu&pairs=62500&dim=32&batch=4096&epochs=1&hidden=512";

export async function workers({ rounds, browser, newLab }) {
  const [one, two] = [await newLab(1), await newLab(2)];
  const shares = { exact: [], firstCurve: [] };
  const timeOne = async () => {
    const seconds = await one.time(FIGURE_2);
    const calls = await one.page.evaluate(() =>
      window.calls.map((call) => call.answered - window.calls[0].posted),
    );
    // Ten worlds come first, and then a run of each objective in each.
    shares.exact.push(calls[9] / calls.at(-1));
    shares.firstCurve.push(calls[19] / calls.at(-1));
    return seconds;
  };
  const [alone, paired] = await medians(rounds, [timeOne, () => two.time(FIGURE_2)]);
  const [exact, firstCurve] = [shares.exact, shares.firstCurve].map((all) => 100 * median(all));
  header("Figure 2", "Measured", "Target");
  const gain = `${alone.toFixed(2)} s / ${paired.toFixed(2)} s = ${(alone / paired).toFixed(2)}×`;
  row("two workers against one", gain, target("1.8×", alone / paired >= 1.8));
  row("time in the exact curves", `${exact.toFixed(2)}%`, target("under 1%", exact < 1));
  row(
    "time until CLIP has all ten θ",
    `${firstCurve.toFixed(1)}%`,
    target("10%", firstCurve <= 10),
  );

  const stop = await two.page.evaluate(slowestCancel, FIGURE_2);
  row("cancel, the slowest of 20", ms(stop), target("100 ms", stop <= 0.1));
  await two.page.close();

  const megabytes = [];
  for (let sweep = 1; sweep <= 20; sweep++) {
    await one.time(`${FIGURE_2}&seed=${10 * sweep}`);
    if (sweep === 1 || sweep === 20) megabytes.push(await memory(browser, one.page));
  }
  await one.time(`${LARGEST}&embedding_dim=128`);
  const largest = await memory(browser, one.page);
  const [first, last] = megabytes;
  const flat = target("flat, under 64 MB", last < Math.min(64, first + 1));
  row("a worker after 1 and 20 sweeps", `${first.toFixed(1)} MB, ${last.toFixed(1)} MB`, flat);
  row(
    "a worker after the largest sizes",
    `${largest.toFixed(1)} MB`,
    target("64 MB", largest < 64),
  );
}

/** The seconds from a cancel until every worker has answered its last call. */
async function slowestCancel(link) {
  let slowest = 0;
  for (let trial = 0; trial < 20; trial++) {
    const cancel = new AbortController();
    window.calls = [];
    window.lab.run(link, { reuse: false, signal: cancel.signal }).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 100 + 13 * trial));
    const start = performance.now();
    cancel.abort();
    await new Promise((resolve) => setTimeout(resolve, 200));
    slowest = Math.max(slowest, ...window.calls.map((call) => (call.answered ?? Infinity) - start));
  }
  return slowest / 1000;
}

/** The only worker's WebAssembly memory and JavaScript heap, in megabytes. */
async function memory(browser, page) {
  const session = await browser.newBrowserCDPSession();
  const { targetInfos } = await session.send("Target.getTargets");
  const { targetId } = targetInfos.find((info) => info.type === "worker");
  const { sessionId } = await session.send("Target.attachToTarget", { targetId });
  const ask = async (method) => {
    const replies = on(session, "Target.receivedMessageFromTarget");
    await session.send("Target.sendMessageToTarget", {
      sessionId,
      message: JSON.stringify({ id: 1, method }),
    });
    for await (const [{ message }] of replies) {
      if (JSON.parse(message).id === 1) return JSON.parse(message);
    }
  };
  await ask("HeapProfiler.collectGarbage");
  const { result } = await ask("Runtime.getHeapUsage");
  await session.detach();
  return (result.usedSize + (await page.evaluate(() => window.calls.at(-1).reply.bytes))) / 1e6;
}
