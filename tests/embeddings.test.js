// The package's entry for users' embeddings, in Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { createLab } from "zeroshot-lab";
import { Evaluator, QuestionError, evaluate, outline } from "zeroshot-lab/embeddings";
import { ZSLAB } from "./host.js";

const FIXTURES = new URL("reference/embeddings/", import.meta.url);
const file = (name, folder = "model") =>
  new File([readFileSync(new URL(`${folder}/${name}`, FIXTURES))], name);
const truth = JSON.parse(await file("truth.json").text());

const lab = await createLab();
const inputs = {
  images: file("images.npy"),
  labels: file("labels.npy"),
  sets: [{ prompts: file("templates.npy") }],
};

test("the report is scikit-learn's, and is saved as zslab prints it", async () => {
  const stages = new Set();
  const { report, json } = await evaluate(
    lab,
    {
      ...inputs,
      captions: file("captions.npy"),
      sets: [...inputs.sets, { prompts: file("flat.npy"), classes: file("flat-classes.npy") }],
      settings: { seed: 4 },
    },
    { onProgress: (stage) => stages.add(stage) },
  );
  assert.deepEqual([...stages], ["read", "score", "varyPrompts", "probe"]);
  for (const { name, top1, top5 } of report.sets.slice(0, 2)) {
    assert.deepEqual([top1, top5], [truth[name].top1, truth[name].top5]);
  }
  const line = `evaluate --images images.npy --labels labels.npy --captions captions.npy --seed 4
    --prompts templates.npy --prompts flat.npy --prompt-classes flat-classes.npy`;
  const native = execFileSync(ZSLAB, line.split(/\s+/), {
    cwd: new URL("model", FIXTURES),
    stdio: "pipe",
  });
  // Matrix products round differently on each platform.
  const compare = (found, expected, path) => {
    if (typeof found === "number") return assert.ok(Math.abs(found - expected) < 1e-4, path);
    if (typeof found === "string") return assert.equal(found, expected, path);
    assert.deepEqual(Object.keys(found), Object.keys(expected), path);
    for (const key in found) compare(found[key], expected[key], `${path}.${key}`);
  };
  compare(JSON.parse(json), JSON.parse(native), "report");
});

test("every format is read in WebAssembly", async () => {
  const names = readdirSync(new URL("formats", FIXTURES)).filter((name) =>
    /^(matrix|all)/.test(name),
  );
  const labels = new File(["0 1 2 3 4 5"], "labels.txt");
  const sets = [{ prompts: file("matrix-f16.npy", "formats") }];
  const evaluator = new Evaluator(lab);
  try {
    // Each holds the same six rows, so each row is nearest to itself among the prompts.
    for (const name of names) {
      const images = {
        file: file(name, "formats"),
        array: name.startsWith("all") ? "matrix" : undefined,
      };
      const { report } = await evaluator.evaluate({ images, labels, sets }, { until: "score" });
      assert.equal(report.sets[0].top1, 1, name);
    }
  } finally {
    evaluator.close();
  }
});

test("one bad file does not hide what the others hold", async () => {
  const [bad, good] = await outline(lab, [
    file("bad-object.npy", "formats"),
    file("all-stored.npz", "formats"),
  ]);
  assert.match(bad.problem, /^bad-object.npy: It is an object array/);
  assert.deepEqual(good.arrays[0], { name: "matrix", shape: [6, 4], element: "float64" });
});

test("bad input is refused with its cause", async () => {
  const refuses = (changes, words) =>
    assert.rejects(evaluate(lab, { ...inputs, ...changes }), words);
  await refuses(
    { labels: file("flat-classes.npy") },
    /images.npy: It has 600 rows, but there are 27 labels/,
  );
  await refuses({ images: "images.npy" }, /images: it takes a File/);
  await refuses({ sets: [] }, /1 to 8 sets/);
  await refuses({ settings: { draw: 3 } }, /unknown field `draw`/);
});

test("it stops after a stage, or at a cancel", async () => {
  const { report } = await evaluate(lab, inputs, { until: "score" });
  assert.deepEqual([report.sets[0].top1, report.sets[0].curve], [truth.templates.top1, undefined]);
  const controller = new AbortController();
  const onProgress = (stage, share) => stage === "varyPrompts" && share > 0 && controller.abort();
  const long = { ...inputs, settings: { draws: 1000 } };
  await assert.rejects(evaluate(lab, long, { signal: controller.signal, onProgress }), {
    name: "AbortError",
  });
});

test("the example in the entry point's documentation prints what it says", () => {
  const source = readFileSync(new URL("../pkg/src/embeddings.ts", import.meta.url), "utf8");
  const example = /```js\n([^]*?) \* ```/.exec(source)[1].replaceAll(/^ \* ?/gm, "");
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", example], {
    cwd: new URL(".", import.meta.url),
  });
  assert.equal(String(printed).trim(), /\/\/ (.*)/.exec(example)[1]);
});

test("plain arrays are checked, and may leave images unlabelled", async () => {
  const dataset = {
    width: 2,
    images: Float32Array.of(3, 1, 1, 2, 2, 0, 0, 1),
    labels: [0, 1, -1, null],
    classes: ["cat", "dog"],
    sets: [{ embeddings: [1, 0, 0, 5], classes: [0, 1] }],
  };
  const { report } = await evaluate(lab, dataset);
  assert.deepEqual([report.sets[0].top1, report.understood.unlabelled], [1, 2]);
  const refuses = (changes, words) =>
    assert.rejects(evaluate(lab, { ...dataset, ...changes }), words);
  await refuses({ labels: [0, 1, 0.5, 1] }, /labels: found 0.5/);
  await refuses({ labels: [0, 1, 2, 1] }, /Row 2 \(counting from 0\) has the class 2/);
  await refuses({ images: [[3, 1]] }, /one flat array/);
});

test("the outlook follows added labels and a target, and predictions are zslab's", async () => {
  const evaluator = new Evaluator(lab);
  try {
    const whole = await evaluator.evaluate({ ...inputs, target: 0.05 });
    assert.equal(whole.report.outlook.target.step, "Today's prompts");
    const folder = mkdtempSync(join(tmpdir(), "zslab-"));
    const line = "evaluate --images images.npy --labels labels.npy --prompts templates.npy";
    const table = join(folder, "predictions.csv");
    const options = { cwd: new URL("model", FIXTURES), stdio: "pipe" };
    execFileSync(ZSLAB, [...line.split(" "), "--predictions", table], options);
    const withoutScores = (text) => text.replaceAll(/-?\d\.\d+/g, "");
    assert.equal(
      withoutScores(await evaluator.predictionsCsv()),
      withoutScores(readFileSync(table, "utf8")),
    );
    rmSync(folder, { recursive: true });
    assert.equal(JSON.parse(await evaluator.chosenPrompts()).prompts.length, 6);

    const unlabelled = { ...inputs, labels: undefined, target: 0.05 };
    const { report, images } = await evaluator.evaluate(unlabelled);
    assert.deepEqual([report.outlook, report.understood.unlabelled], [undefined, 600]);
    assert.deepEqual(images.sets[0].predicted, whole.images.sets[0].predicted);
    const addedLabels = Array.from(whole.images.sets[0].label, (label, image) => [image, label]);
    const again = await evaluator.evaluate({ ...unlabelled, addedLabels });
    assert.deepEqual(again.report.outlook, whole.report.outlook);
    await assert.rejects(evaluator.evaluate({ ...inputs, target: 90 }), /target: found 90/);
  } finally {
    evaluator.close();
  }
});

test("a file name from macOS, whose accent is stored apart, finds its label", async () => {
  const table = (name, ...lines) => new File([lines.join("\n")], `${name}.csv`);
  const { report } = await evaluate(lab, {
    images: table("images", "file,0,1", "pin\u0303a.jpg,0.9,0.1", "fig.jpg,0.2,0.7"),
    labels: table("labels", "file,label", "fig.jpg,1", "pi\u00f1a.jpg,0"),
    sets: [{ prompts: table("prompts", "0.9,0.1", "0.1,0.9") }],
  });
  assert.deepEqual([report.understood.images, report.sets[0].top1], [2, 1]);
});

test("ambiguous files throw a question, which the next call answers", async () => {
  const text = (name, content) => new File([content], name);
  const rows = "0.9 0.1\n0.1 0.9";
  const named = {
    images: text("images.txt", rows),
    labels: text("labels.txt", "cat\ndog"),
    sets: [{ prompts: text("prompts.txt", rows) }],
  };
  const error = await evaluate(lab, named).catch((error) => error);
  assert.ok(error instanceof QuestionError);
  const answers = { [error.question.id]: error.question.readings[0].answer };
  assert.equal((await evaluate(lab, { ...named, answers })).report.sets[0].top1, 1);
});

test("the large readers load on demand, and a new seed reads nothing again", async () => {
  const [modules, calls] = [[], []];
  const watched = await createLab({
    loadFile: (name) => (modules.push(name), lab.platform.loadFile(name)),
    startWorker(script) {
      const worker = lab.platform.startWorker(script);
      return { ...worker, post: (message) => (calls.push(message.name), worker.post(message)) };
    },
  });
  const evaluator = new Evaluator(watched);
  try {
    await evaluator.evaluate(inputs);
    calls.length = 0;
    const reseeded = { ...inputs, settings: { seed: 9 } };
    const { json } = await evaluator.evaluate(reseeded);
    assert.deepEqual(calls, ["restart", "advance", "advance", "advance", "saved"]);
    assert.equal(json, (await evaluate(lab, reseeded)).json);
    assert.deepEqual(modules, ["core.wasm", "evaluate.wasm"]);
    const [table] = await evaluator.outline([file("all-zstd.parquet", "formats")]);
    assert.deepEqual(table.arrays[0], { name: "matrix", shape: [6, 4], element: "float16" });
    assert.equal(modules.at(-1), "evaluate-large.wasm");
  } finally {
    evaluator.close();
  }
});

test("its module is under 400 KB, gzipped", () => {
  assert.ok(
    gzipSync(readFileSync(new URL("../pkg/wasm/evaluate.wasm", import.meta.url))).length < 400_000,
  );
});
