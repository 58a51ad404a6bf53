// A seeded random walk over the page. ZSLAB_WALK=moves,seed makes it longer, or another.
import { seeded } from "../random.js";
import { MOVABLE, expectToKeepTheRule } from "./controls.js";
import { SMALL, expect, labOf, test } from "./lab.js";

const [MOVES, SEED = 1] = (process.env.ZSLAB_WALK ?? "100").split(",").map(Number);
const CHECK_EVERY = 50;
const KEYS =
  "Tab Shift+Tab Escape Space ArrowLeft ArrowRight ArrowUp ArrowDown PageDown Home End 1 x".split(
    " ",
  );
const CONTROLS = "button:enabled, nav a, summary, input:not([type=file]), textarea, [role=slider]";
const DRAGGED = "[type=range], [role=slider]";

/** Brings one of the elements that `selector` finds into view, and gives its box. */
function boxOf([selector, share]) {
  const all = [...(document.querySelector("dialog") ?? document).querySelectorAll(selector)];
  const shown = all.filter((element) => element.checkVisibility());
  const element = shown[Math.floor(share * shown.length)];
  element?.scrollIntoView({ block: "center" });
  return element?.getBoundingClientRect().toJSON();
}

/** What the charts draw and the live numbers say, without what a pointer adds. */
function drawn() {
  const paths = document.querySelectorAll("svg.plot path:not(.tip *)");
  const gap = document.querySelector("[aria-label='The gap between the predictors']");
  return [gap?.textContent, ...[...paths].map((path) => path.getAttribute("d"))];
}

test(`${MOVES} random moves leave no error, stuck spinner, stale chart or stray setting`, async ({
  lab,
  page,
  browser,
  hosted,
}) => {
  test.setTimeout(180_000 + 3000 * MOVES);
  const { next, pick } = seeded(SEED);
  page.on("filechooser", () => undefined);
  const within = ({ x, y, width, height }) => [x + next() * width, y + next() * height];

  async function click() {
    const box = await page.evaluate(boxOf, [CONTROLS, next()]);
    if (box) await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  }
  async function drag() {
    const box = await page.evaluate(boxOf, [DRAGGED, next()]);
    if (!box) return page.keyboard.press("Escape");
    await page.mouse.move(...within(box));
    await page.mouse.down();
    await page.mouse.move(...within(box), { steps: 4 });
    await page.mouse.up();
  }
  const press = () => page.keyboard.press(pick(KEYS));
  const travel = () =>
    page.evaluate(
      (by) => navigation[by < 0 ? "canGoBack" : "canGoForward"] && history.go(by),
      pick([-1, -1, 1]),
    );

  let movedBack = 0;
  /** Moves any control away and back, from wherever the walk has led. */
  async function awayAndBack() {
    while (await page.getByRole("dialog").count()) await page.keyboard.press("Escape");
    await expect(page.getByText(/^Loading…$/)).toHaveCount(0);
    const control = pick(await page.locator(MOVABLE).elementHandles());
    // In a lesson, a step's own settings take over from the link's.
    if (!control || page.url().includes("lesson=")) return;
    await expectToKeepTheRule(page, control, next());
    movedBack++;
  }

  async function rest() {
    while (await page.getByRole("dialog").count()) await page.keyboard.press("Escape");
    if (await lab.button("Unpin").isVisible()) await lab.button("Unpin").dispatchEvent("click");
    // A long sweep must at least obey its button.
    await lab
      .button("Cancel")
      .first()
      .waitFor({ state: "detached", timeout: 30_000 })
      .catch(() => lab.button("Cancel").first().dispatchEvent("click"));
    await lab.settled();
    await expect(page.getByText(/^(Loading|Learning again)…$/)).toHaveCount(0);
    expect(lab.faults).toEqual([]);
  }

  let compared = 0;
  async function check() {
    // The address follows a drag a moment later.
    await page.waitForTimeout(500);
    await rest();
    const isDone = async () => /Done/.test((await lab.progress.allTextContents()).join());
    if (!(await isDone())) {
      // The first screen is found as it was left, and its sweep starts by itself.
      await page.getByRole("link", { name: "Why", exact: true }).dispatchEvent("click");
      await rest();
      if (!(await isDone())) return;
    }

    const other = await browser.newPage({ viewport: page.viewportSize() });
    const fresh = labOf(other, hosted.site);
    await other.goto(page.url().replace(/&(lesson|step)=[^&]*/g, ""));
    await expect(fresh.progress).toContainText(/Done|Ready/);
    if (await fresh.button("Run").isVisible()) await fresh.button("Run").click();
    await fresh.done();
    await expect(async () =>
      expect(await page.evaluate(drawn)).toEqual(await other.evaluate(drawn)),
    ).toPass({ timeout: 30_000 });
    await other.close();
    compared++;
  }

  await lab.open(SMALL);
  await expect(lab.progress).toBeVisible();
  for (let move = 1; move <= MOVES; move++) {
    await pick([click, click, click, click, drag, drag, press, press, travel, awayAndBack])();
    if (move % CHECK_EVERY === 0) await check();
  }
  console.log(`The charts were compared with a fresh page's ${compared} times.`);
  console.log(`${movedBack} controls were moved away and back.`);
  expect(movedBack).toBeGreaterThan(0);
  expect(compared).toBeGreaterThan(0);
});
