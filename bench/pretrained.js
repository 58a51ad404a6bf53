// The default pretrained model: zslab against PyTorch, and the package against ONNX Runtime Web.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { host } from "../tests/host.js";
import { header, median, ms, row, target } from "./report.js";

const ZSLAB = "target/installed/bin/zslab";
/** The photos and the peer's files are kept here between runs. */
const FOLDER = "target/bench-pretrained";
const PEER = "onnxruntime-web@1.31.1";

export async function pretrained({ rounds, browser }) {
  const { model } = python("prepare");
  if (!existsSync(`${FOLDER}/node_modules`)) execSync(`npm install --prefix ${FOLDER} ${PEER}`);
  let reference;

  /** Takes the peer's measure and ours in turn, so that a slow spell hits them alike. */
  async function compare(name, least, measurePeer, measureOurs) {
    const pairs = [];
    while (pairs.length < rounds) pairs.push([await measurePeer(), await measureOurs()]);
    reference ??= pairs[0][0].embeddings;
    const times = (of) => [0, 1].map((side) => ms(median(pairs.map((pair) => pair[side][of]))));
    const gain = (of) => median(pairs.map(([peer, ours]) => peer[of] / ours[of]));
    row(
      name,
      ...["seconds", "cpu"].flatMap((of) => [...times(of), `${gain(of).toFixed(2)}×`]),
      target(`${least}×`, gain("seconds") >= least),
      ...pairs[0].map(({ embeddings }) => cosines(embeddings, reference)),
    );
  }

  const columns = ["Peer", "Ours", "Gain", "Peer's CPU time", "Ours", "Gain", "Target"];
  header("A photo, with decoding", ...columns, "Peer's mean and least cosine", "Ours");
  for (const threads of new Set([1, availableParallelism()])) {
    await compare(
      `zslab against PyTorch in float32, --threads ${threads}`,
      1.5,
      () => python("pytorch", threads),
      () => python("zslab", threads, ZSLAB),
    );
  }

  const { site, bare, close } = await host(FOLDER);
  const page = await browser.newPage();
  await page.exposeFunction("cpuSeconds", () => cpuSeconds(browser));
  await page.goto(bare);
  await page.setContent("<input type=file multiple>");
  const inFolder = (folder) => readdirSync(folder).map((name) => join(folder, name));
  await page.setInputFiles("input", [...inFolder(`${FOLDER}/photos`), ...inFolder(model)]);
  await page.evaluate(setUp, site);
  await compare(
    "wasm against ONNX Runtime Web in 8 bits, one thread",
    1,
    () => page.evaluate(() => window.measure("peer")),
    () => page.evaluate(() => window.measure("ours")),
  );
  close();
}

function python(command, ...args) {
  const words = ["bench/pretrained.py", command, FOLDER, ...args];
  return JSON.parse(execFileSync(process.env.ZSLAB_PYTHON, words, { stdio: "pipe" }));
}

function cosines(found, expected) {
  const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
  const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  const values = found.map((embedding, at) => cosine(embedding, expected[at]));
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return `${mean.toFixed(5)}, ${Math.min(...values).toFixed(5)}`;
}

async function cpuSeconds(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** Runs in the page. It loads both engines, and defines `measure`. */
async function setUp(site) {
  const files = [...document.querySelector("input").files];
  const isPhoto = ({ name }) => name.endsWith(".jpg");
  const lab = await (await import("/pkg/dist/browser.js")).createLab({ workers: 1 });
  const photos = (await import("/pkg/dist/photos.js")).createPhotos(lab);
  const model = photos.model(files.filter((file) => !isPhoto(file)));
  await model.download("vision");

  const ort = await import(`${site}node_modules/onnxruntime-web/dist/ort.wasm.min.mjs`);
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create(`${site}vision.onnx`);
  const canvas = new OffscreenCanvas(224, 224).getContext("2d", { willReadFrequently: true });
  canvas.imageSmoothingQuality = "high";

  const engines = {
    ours: (files, onPhoto) => model.embedPhotos(files, { onPhoto, engine: "cpu" }),
    async peer(files, onPhoto) {
      for (const file of files) {
        canvas.drawImage(await createImageBitmap(file), 0, 0, 224, 224);
        const { data } = canvas.getImageData(0, 0, 224, 224);
        const value = (at) => data[4 * (at % 224 ** 2) + Math.floor(at / 224 ** 2)] / 127.5 - 1;
        const values = new Float32Array(3 * 224 ** 2).map((_, at) => value(at));
        const pixels = new ort.Tensor("float32", values, [1, 3, 224, 224]);
        onPhoto({ embedding: (await session.run({ pixels })).embedding.data });
      }
    },
  };

  /** The clock starts after the first photo, which loads the model and warms up the compiler. */
  window.measure = async (engine) => {
    // A few bytes at the end of each file keep it out of the store of embeddings.
    const fresh = files.filter(isPhoto).map((file) => new File([file, Math.random()], file.name));
    const [embeddings, marks] = [[], []];
    await engines[engine](fresh, ({ embedding }) => {
      embeddings.push([...embedding]);
      if (embeddings.length === 1 || embeddings.length === fresh.length) {
        marks.push(Promise.all([performance.now() / 1000, window.cpuSeconds()]));
      }
    });
    const [start, end] = await Promise.all(marks);
    const [seconds, cpu] = end.map((time, at) => (time - start[at]) / (fresh.length - 1));
    return { seconds, cpu, embeddings };
  };
}
