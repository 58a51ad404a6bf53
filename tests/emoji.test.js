// The package's emoji in Node, against the native command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { createLab } from "zeroshot-lab";
import { createEmoji } from "zeroshot-lab/emoji";
import { ZSLAB } from "./host.js";

const file = (name) => readFile(new URL(`../pkg/wasm/${name}`, import.meta.url));
const lab = await createLab();
const emoji = createEmoji(lab);
after(() => emoji.close());

const QUICK = "#v=1&seed=3&emoji_epochs=2&words_kept=0.7";

test("WebAssembly gives the command line's rows, to the last bit", async () => {
  const model = await emoji.pretrain(QUICK);
  // Labels and prompts need no new run.
  const { link } = lab.edit(QUICK, {
    emoji_labels: "groups",
    class_names: "face, heart;hand & man",
  });
  assert.equal(emoji.trainingKey(link), emoji.trainingKey(QUICK));
  const typed = { series: "typed", value: (await model.sort(link)).accuracy };
  const rows = [...(await model.figure(link)), typed].map(
    ({ series, prompts_per_class, value }) => `${series},${prompts_per_class ?? ""},3,${value}`,
  );
  const native = String(execFileSync(ZSLAB, ["emoji", link], { stdio: "pipe" }));
  assert.deepEqual(rows, native.trim().split("\n").slice(1));
});

test("a sweep of the emoji gives the command line's rows, and reuses its runs", async () => {
  const link = "#v=1&experiment=emoji&emoji_epochs=2&words_kept=0.2,1";
  const { csv } = await lab.run(link);
  assert.equal(csv, String(execFileSync(ZSLAB, ["run", link], { stdio: "pipe" })));
  assert.equal((await lab.run(`${link}&emoji_epochs=2`)).reused, 2);
  await assert.rejects(lab.exact(link), /no exact values/);
});

test("a run reports its progress, can be cancelled, and leaves earlier models whole", async () => {
  const model = await emoji.pretrain(QUICK);
  const before = await model.sort();
  const stop = new AbortController();
  const onProgress = (share) => share > 0 && stop.abort();
  await assert.rejects(
    emoji.pretrain("v=1&seed=4&emoji_epochs=200", { signal: stop.signal, onProgress }),
    {
      name: "AbortError",
    },
  );
  assert.deepEqual(await model.sort(), before);
});

test("without WebGPU, the CPU takes over and says so", async () => {
  const [asked, plain] = [
    await emoji.pretrain(`${QUICK}&engine=webgpu`),
    await emoji.pretrain(QUICK),
  ];
  assert.deepEqual(
    [asked.engine.name, asked.engine.fellBack, plain.engine.fellBack],
    ["cpu", true, false],
  );
  assert.match(asked.engine.reason, /WebGPU could not be used, as it is not available here/);
  assert.deepEqual(await asked.sample(), await plain.sample());
});

test("bad input is named", async () => {
  await assert.rejects(emoji.pretrain("v=1&words_kept=2"), /words_kept/);
  const model = await emoji.pretrain(QUICK);
  await assert.rejects(model.sort(`v=1&class_names=${"a;".repeat(20)}a`), /21 classes/);
});

test("the module is small, loads only when it is used, and is tried again after a failure", async () => {
  const asked = [];
  const loadFile = async (name) => {
    if (asked.push(name) === 2) throw new Error("no connection");
    return file(name);
  };
  const own = createEmoji(await createLab({ loadFile }));
  assert.deepEqual(asked, ["core.wasm"]);
  await assert.rejects(own.sheet(), /The emoji could not be loaded \(no connection\)/);
  assert.equal(Buffer.from(await own.sheet()).toString("latin1", 8, 12), "WEBP");
  assert.deepEqual(asked, ["core.wasm", "emoji.wasm", "emoji.wasm"]);
  assert.ok((await file("emoji.wasm")).length < 2_200_000);
  own.close();
});
