// The package's entry for users' embeddings, in Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { createLab } from "zeroshot-lab";
import { evaluate, outline } from "zeroshot-lab/embeddings";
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
  const parts = names.map((name) => ({
    file: file(name, "formats"),
    array: name.startsWith("all") ? "matrix" : undefined,
  }));
  // Each holds the same six rows, so as a template it finds each of them.
  const { report } = await evaluate(lab, { images: parts[0], labels, sets: [{ prompts: parts }] });
  const { ranked } = report.sets[0].prompts;
  assert.deepEqual(
    ranked.map(({ value }) => value),
    names.map(() => 1),
  );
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

test("its module is under 350 KB, gzipped", () => {
  assert.ok(
    gzipSync(readFileSync(new URL("../pkg/wasm/evaluate.wasm", import.meta.url))).length < 350_000,
  );
});
