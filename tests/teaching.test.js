// What the tour and the teachers' page say must be what the lab computes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createLab } from "zeroshot-lab";
import { createEmoji } from "zeroshot-lab/emoji";
import { readLesson } from "zeroshot-lab/lessons";

const lab = await createLab({ workers: 2 });
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const exact = async (link) =>
  Object.fromEntries(
    Object.entries(await lab.exact(link)).map(([name, { value }]) => [name, value]),
  );

test("the tour's answers are right", async () => {
  const { steps } = readLesson(read("../www/src/teach/story-tour.json"));
  const trained = (link) => lab.snapshot(link, Infinity, { along: 0, across: 0 });
  const shown = (link) => lab.scenes.scenes[lab.read(link).live.chosen_image - 1];
  for (const { link, from } of steps)
    assert.deepEqual([...lab.read(link).problems, ...lab.read(from).problems], []);

  const penguins = shown(steps[0].link);
  assert.match(penguins.description, /^two penguins .* in the desert at night$/);
  const { candidates } = (await trained(steps[0].link)).scenes;
  assert.ok(candidates[3].shares[lab.scenes.scenes.indexOf(penguins)] > 0.5);
  const homes = await lab.promptCurve(steps[6].link);
  assert.ok(Math.abs(homes.chosen.at(-1) - 0.7) < 0.02 && homes.unbiased.at(-1) > 0.99);
  assert.match(shown(steps[2].link).description, /duck/);
  assert.equal((await exact(steps[2].link)).indirect_accuracy, 1);
  assert.equal((await exact(steps[3].link)).indirect_accuracy, 0.5);
  assert.ok((await trained(steps[4].link)).accuracy > 0.98);
  const { accuracy, scenes } = await trained(steps[5].link);
  const lostCow = lab.scenes.scenes.findIndex(({ description }) => /cow.*desert/.test(description));
  assert.ok(Math.abs(accuracy - 0.7) < 0.02 && scenes.answers[lostCow] === 1);
  const thirdLoss = (link) => lab.estimation(lab.edit(link, { written_prompts: "" }).link);
  const [few, many] = [await thirdLoss(steps[7].from), await thirdLoss(steps[7].link)];
  assert.ok(many.errors.estimation_error < few.errors.estimation_error / 2);
  assert.deepEqual(await exact(steps[7].from), await exact(steps[7].link));
  assert.deepEqual(
    steps.map(({ answer }) => answer),
    [2, 0, 1, 3, 2, 2, 2, 1, 0],
  );
});

test("the answers of the tour of the theory are right", async () => {
  const { steps } = readLesson(read("../www/src/teach/tour.json"));
  for (const { link, from } of steps)
    assert.deepEqual(
      [link, from].flatMap((each) => lab.read(each).problems),
      [],
    );
  const both = (step, ask = exact) =>
    Promise.all([steps[step - 1].from, steps[step - 1].link].map((link) => ask(link)));

  const [vague, perfect] = await both(1);
  assert.ok(vague.mse > 0.01 && perfect.mse === 0);
  const [, poor] = await both(2);
  assert.ok(poor.root_mse > 0.25 && poor.direct_accuracy - poor.indirect_accuracy < 0.005);
  const [, unequal] = await both(3);
  assert.ok(unequal.direct_accuracy - unequal.indirect_accuracy > 0.05);
  const [pets, fabrics] = await both(4);
  assert.ok(pets.mse_bound < 1e-9 && fabrics.prompt_bias < 1e-9 && fabrics.mse > 0.1);
  const [unbiased, biased] = await both(5);
  assert.ok(unbiased.mse === 0 && biased.residual_term === 0 && biased.mse > 0.03);
  const [one, two] = await both(6);
  assert.ok(one.prompt_bias === 0 && two.mse < one.mse / 2 && two.mse_bound > one.mse_bound);
  const [few, many] = await both(7, lab.estimation);
  assert.ok(
    few.errors.mse > 1.3 * many.errors.mse &&
      Math.abs(many.errors.mse / many.remaining.value - 1) < 0.1,
  );
  const { modes } = await lab.modes(steps[7].link);
  assert.ok(modes[1].error < 0.02 * modes[0].error);
  const rows = await (await createEmoji(lab).pretrain(steps[8].link)).figure();
  const last = (name) => rows.findLast(({ series }) => series === name).value;
  assert.ok(last("real_captions") > last("templates") + 0.02);
  const errors = (await lab.run(steps[9].link)).curves[0].points.map(({ mean }) => mean);
  assert.ok(errors.every((error, i) => i === 0 || error > errors[i - 1]));
  assert.deepEqual(
    steps.map(({ answer }) => answer),
    [1, 2, 2, 2, 2, 3, 2, 3, 2, 0],
  );
});

/** For each exercise, the numbers that its answer has in bold, from its link. */
const at = (link, changes) => exact(lab.edit(link, changes).link);
const percents = async (...values) =>
  (await Promise.all(values)).map(({ indirect_accuracy }) => 100 * indirect_accuracy);
const ANSWERS = [
  async (link) => {
    const { images, pointed_at } = await lab.flow(link, lab.read(link).live.chosen_image - 1);
    return [100 * images.find(({ index }) => index === pointed_at).indirect[1]];
  },
  (link) => percents(exact(link), at(link, { mention_facing: 0.05 })),
  (link) =>
    percents(exact(link), at(link, { mention_animal: 0.35 }), at(link, { mention_animal: 0.4 })),
  async (link) => {
    const gaps = await Promise.all([0.5, 0.8].map((live_theta) => at(link, { live_theta })));
    return gaps.map(({ root_mse }) => 100 * root_mse);
  },
  async (link) => {
    const { direct_accuracy, indirect_accuracy } = await exact(link);
    return [100 * direct_accuracy, 100 * indirect_accuracy];
  },
  async (link) => {
    const { residual_term, prompt_bias, mse } = await exact(link);
    return [residual_term, prompt_bias, mse];
  },
  async (link) => {
    const { few_shot_dependence, residual_dependence, indirect_accuracy } = await exact(link);
    return [few_shot_dependence, residual_dependence, 100 * indirect_accuracy];
  },
  async (link) => {
    const [wide, narrow] = [await exact(link), await at(link, { prompt_spread: 0.5 })];
    return [wide.mse, narrow.mse, wide.mse_bound, narrow.mse_bound];
  },
  async (link) => {
    const { indirect_accuracy, rule_accuracy } = await exact(link);
    return [100 * indirect_accuracy, 100 * rule_accuracy];
  },
  async (link) => {
    const { errors, remaining } = await lab.estimation(link);
    return [errors.estimation_error, remaining.value];
  },
  async (link) => {
    const { values, modes } = await lab.modes(link);
    return [values[1], modes[0].error, modes[1].error];
  },
];

test("the exercises' answers are right, to the digits that they give", async () => {
  const exercises = [
    ...read("../docs/teaching.md").matchAll(/^\| \d+ \|.*`(#v=1[^`]*)` \|(.*)\|\r?$/gm),
  ];
  assert.equal(exercises.length, ANSWERS.length);
  for (const [position, [, link, answer]] of exercises.entries()) {
    const stated = [...answer.matchAll(/\*\*([\d.]+)%?\*\*/g)].map(([, number]) => number);
    const digits = (i) => stated[i]?.split(".")[1]?.length ?? 0;
    const found = (await ANSWERS[position](link)).map((value, i) => value.toFixed(digits(i)));
    assert.deepEqual(stated, found, `exercise ${position + 1}`);
  }
});
