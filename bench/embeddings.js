// A user's embeddings at the size of ImageNet: zslab against NumPy, and the page.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { header, median, ms, row, target } from "./report.js";

const ZSLAB = "target/installed/bin/zslab";

export async function embeddings(context) {
  const folder = mkdtempSync(join(tmpdir(), "zslab-"));
  try {
    python(1, "make", folder);
    native(context, folder);
    await inPage(context, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function python(threads, ...args) {
  const env = { ...process.env, OMP_NUM_THREADS: threads, OPENBLAS_NUM_THREADS: threads };
  return JSON.parse(
    execFileSync(process.env.ZSLAB_PYTHON, ["bench/embeddings.py", ...args], { env }),
  );
}

function native({ rounds }, folder) {
  const zslab = (threads, suffix = "") => {
    const files = { images: `images${suffix}`, labels: `labels${suffix}`, prompts: "prompts" };
    const args = Object.entries(files).map(([flag, name]) => `--${flag}=${join(folder, name)}.npy`);
    return python(1, "time", ZSLAB, "evaluate", `--threads=${threads}`, ...args);
  };
  /** Takes two measures in turn, so that a slow spell hits them alike. */
  const compare = (name, limit, ...measures) => {
    const pairs = Array.from({ length: rounds }, () => measures.map((measure) => measure()));
    if (pairs.some(([a, b]) => Math.abs(a.top1 - b.top1) + Math.abs(a.top5 - b.top5) > 1e-4)) {
      throw new Error(`${name}: the two sides disagree on the accuracy.`);
    }
    const ratio = (of) => median(pairs.map(([base, ours]) => ours[of] / base[of]));
    const times = [0, 1].map((side) => ms(median(pairs.map((pair) => pair[side].seconds))));
    const ratios = ["seconds", "cpu"].map((of) => `${ratio(of).toFixed(2)}×`);
    row(
      name,
      ...times,
      ...ratios,
      target(`${limit}×`, ratio("seconds") <= limit),
      megabytes(pairs[0][1].bytes),
    );
  };
  header("From files to accuracies", "Base", "zslab", "Ratio", "Of CPU time", "Target", "Memory");
  for (const threads of new Set([1, availableParallelism()])) {
    compare(
      `against NumPy, --threads ${threads}`,
      1.5,
      () => python(threads, "score", folder),
      () => zslab(threads),
    );
  }
  compare(
    "ten times the images, against once",
    11,
    () => zslab(1),
    () => zslab(1, "-tenfold"),
  );
  console.log();
}

async function inPage({ browser, site, newPage }, folder) {
  const page = await newPage();
  page.setDefaultTimeout(900_000);
  await page.goto(`${site}#v=1&screen=real&images=files`);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const reached = async (text) => {
    await page.getByTestId("evaluation").filter({ hasText: text }).waitFor();
    return performance.now() / 1000;
  };
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button("Choose files").click(),
  ]);
  const start = performance.now() / 1000;
  await chooser.setFiles(
    ["images", "labels", "prompts"].map((name) => join(folder, `${name}.npy`)),
  );
  const [scored, done] = [await reached("3 of 4"), await reached("Done")];
  const peak = await peakBytes(browser);

  await button("Use another seed").click();
  await reached("2 of 4");
  const cancel = await button("Cancel").evaluate(async (button) => {
    const start = performance.now();
    button.click();
    while (button.textContent.includes("Cancel")) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
  });

  header("In the page, once", "Measured", "Target");
  row("from the files to accuracies", `${(scored - start).toFixed(1)} s`, "");
  row("with the outlook, curves and rankings", `${(done - start).toFixed(1)} s`, "");
  row(
    "peak memory of the tab's process",
    peak ? megabytes(peak) : "only on Linux",
    target("1 GB", peak < 1e9),
  );
  row("from Cancel until the page has stopped", ms(cancel), "");
  const size = gzipSync(readFileSync("pkg/wasm/evaluate.wasm")).length / 1000;
  row("its module, gzipped", `${size.toFixed(0)} KB`, target("400 KB", size < 400));
}

/** The most that any renderer, with its workers, has had resident. */
async function peakBytes(browser) {
  if (process.platform !== "linux") return 0;
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const peak = ({ id }) =>
    1024 * /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1];
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak));
}

function megabytes(bytes) {
  return `${(bytes / 1e6).toFixed(0)} MB`;
}
