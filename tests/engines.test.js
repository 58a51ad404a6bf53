// How the package chooses an engine and survives a failing one, with workers that play a part.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createLab } from "zeroshot-lab";

const LINK = "series=clip_accuracy&seeds=8";
const [ON_CPU, ON_GPU] = [0.25, 0.75];
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A lab whose workers give `answers`, and the list of what they were asked. */
async function labWith(answers) {
  const asked = [];
  const all = {
    task: (_link, _task, weights) => ({
      values: [{ value: weights ? ON_GPU : ON_CPU, standard_error: null }],
      weights: new Float32Array(1),
    }),
    gpuAdapter: () => ({ name: "a mock", isSoftware: false }),
    gpuLoad: () => {},
    gpuCapacity: () => 3,
    gpuCheck: () => 1e-7,
    gpuTrain: (_link, tasks) => tasks.map(() => new Float32Array(1)),
    ...answers,
  };
  const startWorker = () => {
    let reply;
    return {
      listen: (onMessage) => (reply = onMessage),
      terminate: () => (reply = () => {}),
      async post({ kind, id, name, args }) {
        if (kind !== "call") return;
        asked.push([name, ...args]);
        const report = (share) => reply({ kind: "progress", id, share });
        try {
          await sleep(0);
          const value = await all[name](...args, report);
          reply({ kind: "result", id, value });
        } catch (error) {
          reply({ kind: "error", id, message: error.message });
        }
      },
    };
  };
  const gpuFiles = { manifest: "", script: "", module: "" };
  return { lab: await createLab({ workers: 1, startWorker, gpuFiles }), asked };
}

/** A CPU that reports a pace of hours, until `isSlow` says otherwise. */
function slowCpu(isSlow) {
  let share = 0;
  return async (_link, _task, weights, _module, report) => {
    while (!weights && isSlow()) {
      report((share += 1e-6));
      await sleep(20);
    }
    const values = [{ value: weights ? ON_GPU : ON_CPU, standard_error: null }];
    return { values, weights: new Float32Array(1) };
  };
}

const valuesOf = (result) => result.rows.map((row) => row.value);

test("ensembles are split evenly to fit the adapter's buffers", async () => {
  const { lab, asked } = await labWith({});
  const result = await lab.run(`${LINK}&engine=webgpu`);
  const sizes = asked.filter(([name]) => name === "gpuTrain").map(([, , tasks]) => tasks.length);
  assert.deepEqual(sizes, [3, 3, 2]);
  assert.deepEqual(valuesOf(result), Array(8).fill(ON_GPU));
});

test("after a lost device, only the unfinished fits restart on the CPU", async () => {
  const { lab } = await labWith({
    gpuTrain(_link, tasks) {
      if (tasks[0] > 0) throw new Error("the device was lost");
      return tasks.map(() => new Float32Array(1));
    },
  });
  const result = await lab.run(`${LINK}&engine=webgpu`);
  assert.deepEqual(valuesOf(result), [...Array(3).fill(ON_GPU), ...Array(5).fill(ON_CPU)]);
  assert.match(result.engine.reason, /the device was lost/);
  assert.doesNotMatch(result.link, /fingerprint/);
});

for (const [gpuSeconds, engine] of [
  [1, "webgpu"],
  [1e9, "cpu"],
]) {
  test(`auto takes ${engine} if a timing of WebGPU gives ${gpuSeconds} s`, async () => {
    let isSlow = true;
    const gpuTime = () => {
      setTimeout(() => (isSlow = false), 100);
      return gpuSeconds;
    };
    const { lab } = await labWith({ task: slowCpu(() => isSlow), gpuTime });
    assert.equal((await lab.run(LINK)).engine.name, engine);
  });
}

test("auto loads nothing for a short job, or on a software adapter", async () => {
  const until = performance.now() + 4500;
  const software = {
    gpuAdapter: () => ({ name: "a mock", isSoftware: true }),
    task: slowCpu(() => performance.now() < until),
  };
  for (const [answers, reason] of [
    [software, /software/],
    [{}, /too short/],
  ]) {
    const { lab, asked } = await labWith(answers);
    assert.match((await lab.run(LINK)).engine.reason, reason);
    assert.ok(asked.every(([name]) => name !== "gpuLoad"));
  }
});

test("a failed task is tried once more, on a new worker", async () => {
  let failures = 1;
  const succeed = slowCpu(() => false);
  const { lab } = await labWith({
    task(...args) {
      if (failures-- > 0) throw new Error("out of memory");
      return succeed(...args);
    },
  });
  assert.deepEqual(valuesOf(await lab.run(`${LINK}&engine=cpu`)), Array(8).fill(ON_CPU));
  failures = 2;
  await assert.rejects(lab.run(`${LINK}&engine=cpu&seed=9`), /failed twice: out of memory/);
});
