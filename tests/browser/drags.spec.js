// What a drag shows while it goes on, and that the exact results follow when it ends.
import { outlines } from "../../www/src/draw/contour.ts";
import { spyOnWorkers } from "../spy.js";
import { expect, test } from "./lab.js";

/** The area inside some rings, from which those that run the other way round are subtracted. */
function area(rings) {
  const terms = rings.flatMap((ring) =>
    ring.map(([x, y], i) => (x * ring.at(i - 1)[1] - y * ring.at(i - 1)[0]) / 2),
  );
  return Math.abs(terms.reduce((sum, term) => sum + term, 0));
}

test("contours enclose the right areas, with holes and at the edges", () => {
  const size = 41;
  const field = (f) => ({
    size,
    values: Array.from({ length: size * size }, (_, i) => f(i % size, Math.floor(i / size))),
  });
  const radius = (x, y) => Math.hypot(x - 20, y - 20);
  const ring = outlines(
    field((x, y) => -Math.abs(radius(x, y) - 12)),
    -4,
  );
  expect(ring).toHaveLength(2);
  expect(area(ring) / (Math.PI * (16 ** 2 - 8 ** 2))).toBeCloseTo(1, 2);
  // The right part of the grid, with a margin of half a step whose corners are cut off.
  const [right] = outlines(
    field((x) => x),
    30.25,
  );
  expect(Math.min(...right.map(([x]) => x))).toBe(30.25);
  expect(area([right])).toBeCloseTo(10.25 * 41 - 2 * 0.125 - 2 * 0.1875);
  expect(
    outlines(
      field((x, y) => (x + y) % 2),
      0.5,
    ),
  ).toHaveLength(840);
  expect(
    outlines(
      field(() => NaN),
      0,
    ),
  ).toEqual([]);
});

const THETA = "How much does the caption tell?";
const DRAGS = [
  ["prompts&classes=5", THETA, "theta", "roughExact"],
  ["data&pairs=200", THETA, "theta", "roughEstimation"],
  ["encoders", THETA, "theta", "roughModes"],
];

for (const [screen, label, setting, approximation] of DRAGS) {
  test(`a drag on ${screen} is approximated, and ends with the numbers of its link`, async ({
    lab,
    page,
  }) => {
    const link = `#v=1&series=mse&steps=1&test_images=500&screen=${screen}`;
    const numbers = async () => {
      await lab.done();
      // The live training on Encoders has numbers too, and it pauses before its first step.
      if (screen === "encoders") await expect(lab.step).toHaveText("step 1 of 1");
      await lab.settled();
      return page.locator("figure .number").allTextContents();
    };
    await page.addInitScript(spyOnWorkers);
    await lab.open(`${link}&${setting}=0.9`);
    const expected = await numbers();
    await lab.open(link);
    await page.reload();
    expect(await numbers()).not.toEqual(expected);
    for (const value of ["0.7", "0.9"]) await page.getByRole("slider", { name: label }).fill(value);
    const isAnswered = (name) =>
      window.calls.some((call) => call.name === name && call.reply?.value);
    await page.waitForFunction(isAnswered, approximation);
    await expect.poll(numbers).toEqual(expected);
  });
}
