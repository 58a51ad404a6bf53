// What users store: links, lessons and saved experiments, whole and damaged.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { createLab } from "zeroshot-lab";
import { LIMITS, packLesson, readLesson, unpackLesson, writeLesson } from "zeroshot-lab/lessons";
import { openExperiment, saveExperiment } from "zeroshot-lab/saved";
import { damaged } from "./fuzz.js";
import { largeWorld } from "./worlds.js";

const lab = await createLab({ workers: 2 });
const fixture = (name) => readFileSync(new URL(`format-1/${name}`, import.meta.url), "utf8");
const [LINKS, LESSON, EXPERIMENT] = [
  JSON.parse(fixture("links.json")),
  fixture("lesson.json"),
  fixture("experiment.json"),
];

/** Gives how many of `texts` were read. The others must be refused with a plain `Error`, and no crash. */
async function countRead(texts, read) {
  let count = 0;
  for (const text of texts) {
    try {
      await read(text);
      count++;
    } catch (error) {
      assert.equal(error.constructor, Error, `${error.stack}\n${text}`);
    }
  }
  return count;
}

test("links of format 1 open with the same settings", () => {
  for (const { link, settings, asides } of LINKS.links) {
    const { texts, problems } = lab.read(link);
    assert.deepEqual(problems, [], link);
    for (const [name, text] of Object.entries({ ...LINKS.defaults, ...settings })) {
      assert.equal(texts[name], text, `${name} of ${link}`);
    }
    assert.deepEqual(lab.pageOptions(link), asides);
  }
});

test("a lesson of format 1 opens whole, from its file and from its link", async () => {
  const lesson = readLesson(LESSON);
  assert.deepEqual(JSON.parse(writeLesson(lesson)), JSON.parse(LESSON));
  const packed = LINKS.links
    .map(({ asides }) => asides.lesson)
    .find((name) => name?.startsWith("z-"));
  assert.deepEqual(await unpackLesson(packed), lesson);
  assert.deepEqual(await unpackLesson(await packLesson(lesson)), lesson);
});

test("an experiment of format 1 opens with its rows", () => {
  const { csv, verdict } = openExperiment(lab, EXPERIMENT);
  assert.equal(csv, fixture("experiment.csv").replaceAll("\r", ""));
  assert.equal(verdict.same, true);
  assert.equal(
    openExperiment(lab, EXPERIMENT.replace(/"value": ?0\.\d/, '"value":0.00')).verdict.same,
    false,
  );
});

test("one with huge and tiny numbers verifies, although CSV now gives them exponents", async () => {
  const { csv, link, verdict } = openExperiment(lab, fixture("huge-and-tiny.json"));
  assert.match(verdict.message, /An earlier release computed them/);
  assert.match(csv, /^few_shot_dependence,1,1e-30,,2\.4660435668261305e55$/m);
  assert.equal(verdict.same, true);
  assert.equal((await lab.run(link)).verdict.same, true);
});

test("a withheld value keeps its reason in a saved experiment", async () => {
  const link = "series=caption_mismatch&a=0.1&b=0.1&prompts=template&prompt_shift=10";
  const { rows, curves } = openExperiment(lab, saveExperiment(lab, await lab.run(link)));
  const { value, withheld } = (await lab.exact(link)).caption_mismatch;
  assert.ok(Number.isNaN(value) && Number.isNaN(rows[0].value));
  assert.match(withheld, /overflows/);
  assert.deepEqual([rows[0].withheld, curves[0].points[0].withheld], [withheld, withheld]);
});

test("a saved experiment carries a world that no link holds", async () => {
  const result = await lab.run(
    `series=mse,clip_accuracy&epochs=1&world=${lab.loadWorld(largeWorld([40, 5, 31]))}`,
  );
  const file = saveExperiment(lab, result);
  // A lab keeps only its last few worlds.
  for (let more = 1; more <= 17; more++) lab.loadWorld(largeWorld([40, 5, 31 + more]));
  assert.match(lab.read(result.link).problems[0], /^world:/);
  assert.deepEqual(openExperiment(lab, file).rows, result.rows);
});

test("files are read as editors save them", () => {
  const windows = `\ufeff${LESSON.replaceAll("\n", "\r\n")}`;
  for (const file of [
    Buffer.from(windows),
    Buffer.from(windows, "utf16le"),
    Buffer.from(windows, "utf16le").swap16(),
  ]) {
    assert.deepEqual(readLesson(file), readLesson(LESSON));
  }
  assert.throws(() => readLesson(Buffer.from('{"title": "café"}', "latin1")), /as UTF-8/);
  const world = largeWorld([2, 2, 2]);
  assert.equal(lab.loadWorld(Buffer.from(`\ufeff${world}`, "utf16le")), lab.loadWorld(world));
});

test("a bad lesson is refused, with the step and the field", async () => {
  const lesson = (...steps) => JSON.stringify({ format: "zeroshot-lab-lesson", version: 1, steps });
  const link = "#v=1";
  const CASES = [
    ["", /empty/],
    [EXPERIMENT, /not a lesson/],
    [LESSON.replace('"version": 1', '"version": 2'), /newer lab/],
    [lesson({ link }, null), /Step 2 has no "link"/],
    [lesson({ link, captoin: "x" }), /Step 1 has a field "captoin"/],
    [lesson({ link, choices: ["a"], answer: 2 }), /one of its 1 choices/],
    [lesson({ link, caption: "x".repeat(LIMITS.text + 1) }), /"caption" has 4001 characters/],
    [lesson(...Array(101).fill({ link })), /101 steps/],
  ];
  for (const [file, reason] of CASES) assert.throws(() => readLesson(file), reason);
  const bomb = (size) =>
    `z-${deflateSync(lesson({ link, caption: "x".repeat(size) })).toString("base64url")}`;
  await assert.rejects(unpackLesson(bomb(4e6)), /4000000 characters/);
  await assert.rejects(unpackLesson(bomb(4e7)), /longer than the limit/);
});

test("a damaged lesson is read whole or refused", async () => {
  const read = await countRead(damaged([LESSON]), (text) => {
    const lesson = readLesson(text);
    assert.deepEqual(readLesson(writeLesson(lesson)), lesson);
  });
  assert.ok(read > 20);
  const whole = readLesson(LESSON);
  await countRead(damaged([await packLesson(whole)]), async (text) =>
    assert.deepEqual(await unpackLesson(text), whole),
  );
});

test("a damaged experiment is refused, or does not pass for the original", async () => {
  const { csv } = openExperiment(lab, EXPERIMENT);
  const read = await countRead(damaged([EXPERIMENT]), (text) => {
    const opened = openExperiment(lab, text);
    if (opened.verdict?.same) assert.equal(opened.csv, csv);
  });
  assert.ok(read > 5);
});

test("a damaged link gives a whole one, which is priced or refused", async () => {
  const priced = await countRead(damaged(LINKS.links.map(({ link }) => link)), (text) => {
    let again;
    assert.doesNotThrow(() => (again = [lab.read(lab.read(text).link), lab.pageOptions(text)][0]));
    assert.deepEqual(again.problems, [], text);
    assert.doesNotMatch(again.link, /[<>"\s]/);
    assert.ok(lab.plan(again.link).rows <= 20_000);
  });
  assert.ok(priced > 200);
});
