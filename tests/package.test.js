// The built npm package, in Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createLab } from "zeroshot-lab";
import { ZSLAB } from "./host.js";
import { largeWorld } from "./worlds.js";

const lab = await createLab({ workers: 3 });
const zslab = (...args) => String(execFileSync(ZSLAB, args, { stdio: "pipe" }));

test("stamped links give the same results in WebAssembly as natively", async () => {
  const links = readFileSync(new URL("reference/links.txt", import.meta.url), "utf8");
  for (const link of links.trim().split(/\r?\n/)) {
    const { csv, verdict } = await lab.run(link);
    assert.equal(csv, zslab("run", link));
    assert.equal(verdict.same, true, link);
  }
});

test("population values are zslab's", async () => {
  for (const world of [
    "theta=0.3 prior=0.2",
    "classes=4 prompts=template image_shift=0.2",
    "world=cranes",
  ]) {
    const exact = await lab.exact(world.replaceAll(" ", "&"));
    const values = Object.entries(exact).map(([name, { value }]) => [name, value]);
    const spectrum = await lab.spectrum(world.replaceAll(" ", "&"));
    assert.deepEqual(
      { ...Object.fromEntries(values), spectrum },
      JSON.parse(zslab("exact", ...world.split(" "))),
    );
  }
});

test("worlds too large for a link reach every worker, in turn", async () => {
  const files = [largeWorld([40, 5, 30]), largeWorld([30, 5, 40])];
  const links = files.map(
    (file) =>
      `series=mse,clip_accuracy,conditional_mean_mse&seeds=4&epochs=1&world=${lab.loadWorld(file)}`,
  );
  const errors = new Set();
  for (const link of [...links, ...links]) {
    const { rows } = await lab.run(link, { reuse: false });
    assert.equal(rows[0].value, (await lab.exact(link)).mse.value);
    errors.add(rows[0].value);
  }
  assert.equal(errors.size, 2);
  assert.deepEqual(JSON.parse(lab.saveWorld(links[0])), JSON.parse(files[0]));
  assert.throws(() => lab.loadWorld("{}"), /images is missing/);
  await assert.rejects(lab.scene(links[0]), /only in the Gaussian world/);
});

test("finished runs are reused, unless that is switched off", async () => {
  const link = "series=clip_accuracy&epochs=2&seed=50";
  assert.equal((await lab.run(`${link}&seeds=2`)).reused, 0);
  assert.equal((await lab.run(`${link}&seeds=3`)).reused, 2);
  assert.equal((await lab.run(`${link}&seeds=3`, { reuse: false })).reused, 0);
  const rescored = `${link}&seeds=3&prompt_count=4`;
  assert.equal((await lab.run(rescored)).csv, zslab("run", rescored));
});

test("the estimators' module loads when it is needed, and again after a failure", async () => {
  let loads = 0;
  const own = await createLab({
    async loadFile(name) {
      if (name === "learning.wasm" && ++loads === 1) throw new Error("no connection");
      return readFileSync(new URL(`../pkg/wasm/${name}`, import.meta.url));
    },
  });
  await own.run("series=mse,barlow_accuracy&epochs=1");
  assert.equal(loads, 0);
  await assert.rejects(
    own.run("series=conditional_mean_mse"),
    /could not be loaded \(no connection/,
  );
  const [{ link }] = own.remedies("pairs=200");
  assert.equal((await own.run(link)).rows[0].value, (await own.estimation("pairs=200")).errors.mse);
  own.close();
});

test("a cancelled sweep rejects, and the lab goes on", async () => {
  // One is cancelled between steps, and the other in a computation that never yields.
  for (const link of [
    "series=clip_accuracy&epochs=10000",
    "series=mse&dim=9&monte_carlo_draws=1e6",
  ]) {
    await assert.rejects(lab.run(link, { signal: AbortSignal.timeout(300) }), {
      name: "TimeoutError",
    });
    assert.equal((await lab.run("series=mse&theta=1", { reuse: false })).rows[0].value, 0);
  }
});

test("a sweep is restored from its finished tasks, with nothing computed", async () => {
  const link = "series=vicreg_accuracy&learning_rate=0.01,1000&prompt_count=4,8&epochs=5";
  const { finished, csv } = await lab.run(link);
  const whole = lab.restore(link, finished);
  assert.deepEqual([whole.csv, whole.runs, whole.diverged], [csv, 2, 1]);
  const half = lab.restore(link, finished.slice(0, 1));
  assert.deepEqual([half.rows, half.runs, half.curves[0].points.length], [undefined, 1, 1]);
});

test("no time left is promised before any learner has made progress", async () => {
  let arrive;
  const own = await createLab({
    workers: 1,
    async loadFile(name) {
      if (name === "learning.wasm") await new Promise((resolve) => (arrive = resolve));
      return readFileSync(new URL(`../pkg/wasm/${name}`, import.meta.url));
    },
  });
  const promised = [];
  await own.run("series=mse,conditional_mean_mse&pairs=500", {
    onProgress({ finished, secondsLeft }) {
      if (finished.length === 1 && promised.push(secondsLeft) >= 6) arrive();
    },
  });
  assert.deepEqual(new Set(promised), new Set([undefined]));
  own.close();
});

test("bad input names its cause", async () => {
  assert.match(lab.read("thetta=1").problems[0], /closest match is theta/);
  assert.throws(() => lab.edit("", { theta: 2 }), /from 0 to 1/);
  await assert.rejects(lab.run("batch=200&pairs=100"), /larger than the number of pairs/);
  await assert.rejects(lab.probe("", { along: NaN, across: 0 }), /must be numbers/);
  await assert.rejects(createLab({ workers: 0 }), /from 1 to 256/);
});

test("the example of a finite world in the docs loads", async () => {
  const page = readFileSync(new URL("../docs/finite-worlds.md", import.meta.url), "utf8");
  const world = lab.loadWorld(page.match(/```json\r?\n(.*?)```/s)[1]);
  assert.equal((await lab.exact(`world=${world}`)).total_variation.value, 0.25);
});

test("the examples in its README run, and the process then ends", () => {
  const readme = readFileSync(new URL("../pkg/README.md", import.meta.url), "utf8");
  const outputOf = (entry) => {
    const examples = [...readme.matchAll(/```js\r?\n(.*?)```/gs)].map(([, code]) => code);
    const input = examples.find((code) => code.includes(`from "${entry}"`));
    return String(
      execFileSync(process.execPath, ["--input-type=module"], { input, timeout: 60_000 }),
    );
  };
  assert.match(outputOf("zeroshot-lab"), /0\.07.*series,theta,seed,value.*fingerprint=/s);
  assert.match(outputOf("zeroshot-lab/emoji"), /0\.[4-7].*thingumajig/);
  assert.match(
    outputOf("zeroshot-lab/saved"),
    /mse,0,,0\.07.*mse,1,,0\n.*rows match the fingerprint/s,
  );
});
