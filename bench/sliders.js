// Finds every slider on every screen, drags it, and times the first visible answer to each move.
import { header, median, ms, percentile, row, target } from "./report.js";

/** The views with sliders that the navigation does not open at first. */
const MORE_VIEWS = {
  "Prompts, Gaussian": "#v=1&experiment=prompts-per-class&screen=prompts",
  "Prompts, 5 classes": "#v=1&experiment=prompts-per-class&classes=5&screen=prompts",
  "Data, Gaussian": "#v=1&experiment=pair-rates&screen=data",
  "Data, circle": "#v=1&experiment=circle-pairs&screen=data",
  "Encoders, Gaussian": "#v=1&experiment=widths&screen=encoders",
  Emoji: "#v=1&screen=real&images=emoji",
};
const MOVES = 20;
/** A move that has no answer after this long has left the results as they were. */
const GIVE_UP_MS = 1500;

export async function sliders({ rounds, site, newPage }) {
  const measured = new Map();
  const screens = await screensOf(await newPage(), site);
  const isNew = ([, link]) => !screens.some((screen) => screen[1] === link);
  const views = [...screens, ...Object.entries(MORE_VIEWS).filter(isNew)];

  async function dragAll(page, view) {
    await page.evaluate(revealEverything);
    const all = await page.locator("input[type=range]:visible:enabled").all();
    if (all.length > 0) await page.evaluate(workersIdle, 10_000);
    for (const slider of all) {
      const key = `${view} | ${await slider.evaluate(({ labels }) => labels[0].innerText)}`;
      const seconds = await slider.evaluate(drag, [MOVES, GIVE_UP_MS]);
      measured.set(key, [...(measured.get(key) ?? []), ...seconds]);
      await page.evaluate(workersIdle, 100);
    }
  }

  header("Screen", "Slider", "Moves", "Changed nothing", "Median", "95th percentile", "Target");
  for (const [view, link] of views) {
    measured.clear();
    for (let round = 0; round < rounds; round++) {
      const page = await newPage();
      // One seed is enough, as the drags begin only after the figure has finished.
      await page.goto(`${site}${link}&seeds=1`);
      await page.locator("main h1").first().waitFor();
      await dragAll(page, view);
      const steps = page
        .getByRole("navigation", { name: "Steps of the story" })
        .getByRole("button");
      for (let step = 1; step < (await steps.count()); step++) {
        await steps.nth(step).click();
        await dragAll(page, `${view}, step ${step + 1}`);
      }
      await page.close();
    }
    for (const [key, moves] of measured) {
      const seconds = moves.filter((each) => each !== null);
      const [middle, slow] = [median(seconds), percentile(seconds, 95)];
      const verdict = target("50 ms; 100 ms", middle < 0.05 && slow < 0.1);
      row(key, moves.length, moves.length - seconds.length, ms(middle), ms(slow), verdict);
    }
  }
}

/** The name and link of each screen in the navigation. */
async function screensOf(page, site) {
  await page.goto(site);
  const links = page.getByRole("navigation", { name: "Screens" }).getByRole("link");
  await links.first().waitFor();
  const screens = await links.evaluateAll((all) => all.map((a) => [a.textContent.trim(), a.hash]));
  await page.close();
  return screens;
}

/** Answers any question, opens what is folded and scrolls through the page, as some sliders appear only then. */
async function revealEverything() {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
  while (document.querySelector("main p.part[aria-busy=true]")) await pause();
  document.querySelector("[aria-label='Your prediction'] button")?.click();
  for (let top = 0; top < document.documentElement.scrollHeight; top += innerHeight) {
    for (const folded of document.querySelectorAll("main details")) folded.open = true;
    scrollTo(0, top);
    await pause();
  }
}

/** Waits until no worker has had anything to do for a moment, but at most `limit` milliseconds. */
async function workersIdle(limit) {
  const start = performance.now();
  const isBusy = ({ answered, isCancelled }) =>
    !isCancelled && performance.now() - (answered ?? Infinity) < 350;
  do await new Promise((resolve) => setTimeout(resolve, 50));
  while (window.calls.some(isBusy) && performance.now() - start < limit);
}

/**
 * Drags a slider back and forth, and gives the seconds from each move until the browser has
 * rendered a frame with an answer to it. An answer is a change to a drawing or a number that is in
 * the window and outside any slider, made by a worker's reply to a call that followed the move. If
 * no reply changes anything, the answer is the drawing or number that the page changed at once. A
 * move that changes nothing, such as one between two sizes that both give 100%, gives null.
 */
async function drag(slider, [moves, giveUpMs]) {
  const rendered = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(null);
      }),
    );
  const isShown = ({ type, target, attributeName }, selector) => {
    const element = target instanceof Element ? target : target.parentElement;
    if (!element?.closest(selector) || element.closest(".slider, [role=status], button.icon"))
      return false;
    if (type === "attributes" && /^(class|aria-|data-)/.test(attributeName)) return false;
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const moveTo = (value) => {
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const answer = (value) =>
    new Promise((resolve) => {
      const start = performance.now();
      const elapsed = () => rendered().then(() => (performance.now() - start) / 1000);
      let [isImmediate, immediate] = [true, null];
      const finish = (seconds) => {
        observer.disconnect();
        clearInterval(timer);
        resolve(seconds);
      };
      const isWaiting = (call) => call.answered === undefined && !call.isCancelled;
      const timer = setInterval(() => {
        const isSettled = immediate && !window.calls.some(isWaiting);
        if (isSettled || performance.now() - start > giveUpMs) finish(immediate);
      }, 100);
      const observer = new MutationObserver((changes) => {
        if (!changes.some((each) => isShown(each, "svg, img, [role=img], table, .number"))) return;
        if (window.lastAnswered?.posted >= start) finish(elapsed());
        else if (isImmediate) immediate ??= elapsed();
      });
      const everything = { subtree: true, attributes: true, childList: true, characterData: true };
      observer.observe(document.querySelector("main"), everything);
      setTimeout(() => (isImmediate = false));
      moveTo(value);
    });

  // The slider's figure comes into view with it, unless the figure is taller than the window.
  slider.scrollIntoView({ block: "start" });
  scrollBy(0, -200);
  const [first, min, max, step] = [slider.value, +slider.min, +slider.max, +slider.step || 1];
  const last = Math.round((max - min) / step);
  const stride = Math.max(1, Math.round(last / 10));
  let [position, direction] = [Math.round((first - min) / step), 1];
  const seconds = [];
  await rendered();
  while (seconds.length < moves) {
    if (position + direction * stride > last || position + direction * stride < 0) direction *= -1;
    position += direction * stride;
    seconds.push(await answer(min + position * step));
  }
  moveTo(first);
  return seconds;
}
