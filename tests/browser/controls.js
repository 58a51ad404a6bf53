// The rule for every control: it changes only the setting that it names, and moving it away and
// back restores the same link and the same state of every other control.
import { createLab } from "zeroshot-lab";
import { expect } from "./lab.js";

const reader = await createLab();

export const MOVABLE = [
  "input[type=range]",
  "input[type=checkbox]:enabled",
  "select:enabled",
  "[role=group]:has(> [aria-pressed=true]):has(> [aria-pressed=false])",
]
  .map((selector) => `main ${selector}:visible`)
  .join();

/** The controls that name more than one setting. Any other may change one. */
const SEVERAL = {
  // Real captions have no shift or spread, so moving them makes them written prompts.
  "Shift the prompts": ["prompt_shift", "prompt_spread", "prompts"],
  "Spread the prompts": ["prompt_shift", "prompt_spread", "prompts"],
  // A finite world has its own table of prompts.
  World: ["world", "prompts"],
  // Typed prompts belong to one question, and replace the drawn ones.
  "The question": ["question", "written_prompts"],
  "Kind of prompt": ["prompts", "written_prompts"],
  // Only some objectives can pool by density.
  Objective: ["objective", "pooling"],
  "The claim": ["experiment", "series", "seeds", "pairs", "prompt_count", "filter"],
  "The figure": ["experiment", "series", "seeds", "steps"],
};

/** The settings as the reader chose them. The address also gains a stamp whenever a run ends. */
async function chosen(page) {
  // The address follows a slider a moment later.
  await page.waitForTimeout(450);
  return reader.read(await page.evaluate(() => history.state?.source ?? location.href));
}

function valuesOfControls() {
  const inputs = document.querySelectorAll("main :is(input:not([type=radio]), select)");
  const pressed = document.querySelectorAll("main [role=group] > [aria-pressed=true]");
  return [
    ...[...inputs].map((input) => (input.type === "checkbox" ? input.checked : input.value)),
    ...[...pressed].map((button) => button.textContent),
  ];
}

/** Moves a control to the other value at `share` of its range, and gives the way back. */
async function moveAway(control, share) {
  const among = (values) => values[Math.floor(share * values.length)];
  const { type, value, min, max, step, options } = await control.evaluate((element) => {
    const { type, value, min, max, step } = element;
    const others = [...(element.options ?? [])].filter((each) => !each.selected && !each.disabled);
    return { type, value, min, max, step, options: others.map((option) => option.value) };
  });
  if (type === "range") {
    const count = Math.round((max - min) / step) + 1;
    const steps = Array.from({ length: count }, (_, i) => String(+(+min + i * step).toFixed(6)));
    await control.fill(among(steps.filter((each) => each !== value)) ?? value);
    return () => control.fill(value);
  }
  if (type === "select-one") {
    await control.selectOption(among(options));
    return () => control.selectOption(value);
  }
  const [away, back] = type
    ? [control, control]
    : [among(await control.$$("[aria-pressed=false]")), await control.$("[aria-pressed=true]")];
  await away.dispatchEvent("click");
  return () => back.dispatchEvent("click");
}

/** Checks the rule on one control, which is given as an element handle. */
export async function expectToKeepTheRule(page, control, share) {
  const label = await control.evaluate((each) =>
    (each.ariaLabel ?? each.labels[0].innerText).trim(),
  );
  const before = await chosen(page);
  const values = await page.evaluate(valuesOfControls);
  const unfolded = await page.locator(".fold[open] > summary > b").allTextContents();
  const moveBack = await moveAway(control, share);
  const after = await chosen(page);

  const isAxis = /^(Setting on the x-axis|Second setting to compare)$/.test(label);
  const axes = [...before.swept, ...after.swept];
  const sweptByOne = axes.filter(
    (name) => before.swept.includes(name) !== after.swept.includes(name),
  );
  const changed = Object.keys(before.texts).filter((name) => {
    if (name.startsWith("live_")) return false;
    // A switch of figures changes what is swept, and must leave every live value alone.
    const isListChanged = label !== "The figure" && before.texts[name] !== after.texts[name];
    return isListChanged || before.live[name] !== after.live[name];
  });
  const named = isAxis ? ["experiment", ...sweptByOne] : (SEVERAL[label] ?? changed.slice(0, 1));
  const unnamed = changed.filter((name) => !named.includes(name));
  // The scenes and the circle each keep their own settings, so only the way back is checked.
  const isAlike = (ability) => before.abilities[ability] === after.abilities[ability];
  if (label !== "World" || ["has_scenes", "has_known_rates"].every(isAlike))
    expect(unnamed, `${label}: ${before.link} became ${after.link}`).toEqual([]);

  await moveBack();
  expect((await chosen(page)).link, `${label}, moved back`).toBe(before.link);
  // Another kind of world has other folds, so this world's come back closed.
  for (const fold of await page.locator(".fold:has(> summary > b)").all()) {
    await fold.evaluate((each, titles) => {
      if (titles.includes(each.querySelector("b").textContent)) each.open = true;
    }, unfolded);
  }
  await expect
    .poll(() => page.evaluate(valuesOfControls), { message: label, timeout: 20_000 })
    .toEqual(values);
}
