// The scenes, through the npm package.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createLab } from "zeroshot-lab";

const lab = await createLab({ workers: 1 });

test("the list of scenes agrees with their descriptions and labels", () => {
  const { traits, scenes, questions } = lab.scenes;
  assert.equal(scenes.length, 128);
  for (const [position, { values, description }] of scenes.entries()) {
    for (const [i, [, names]] of traits.entries())
      assert.match(description, RegExp(names[values[i]]));
    assert.equal(questions.bird.labels[position], Number(/duck|penguin/.test(description)));
    assert.equal(questions.lost.labels[position], Number(values[0] !== values[1]));
  }
});

test("a scene has a large picture and a small one, which is darker at night", () => {
  const at = (text) => lab.scenes.scenes.findIndex(({ description }) => description === text);
  const [day, night] = ["by day", "at night"].map((time) =>
    lab.scenePixels(at(`one duck facing left at the pond ${time}`)),
  );
  const mean = (pixels) => pixels.reduce((sum, value) => sum + value) / pixels.length;
  assert.equal(day.length, 16 * 16 * 3);
  assert.ok(mean(night) < 0.7 * mean(day));
  assert.match(lab.scenePicture(5), /^<svg xmlns.*<\/svg>$/);
  for (const scene of [-1, 128, 0.5, NaN])
    assert.throws(() => lab.scenePicture(scene), /whole number from 0 to 127/);
});

test("the curve of prompts is refused in another world", async () => {
  await assert.rejects(lab.promptCurve("#v=1&epochs=1"), /world=scenes/);
});
