// What goes wrong around the page. A lost GPU device is in webgpu.spec.js.
import { SMALL, STAMPED, expect, test } from "./lab.js";

test("a crashed worker is replaced, and after a second crash the sweep says so and can go on", async ({
  lab,
  page,
}) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    const crashesOfTask = { 2: 1, 8: 2 };
    Worker.prototype.postMessage = function (message) {
      const crashes = message.name === "task" && crashesOfTask[message.args[1]]-- > 0;
      if (!crashes) return postMessage.call(this, message);
      this.terminate();
      setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" })));
    };
  });
  await lab.open(STAMPED);
  await expect(page.getByRole("alert")).toContainText("out of memory");
  await lab.button("Continue").click();
  await expect(page.getByText("same results")).toBeVisible();
});

test("a part that fails to download says so, and comes with a reload", async ({ lab, page }) => {
  await page.route("**/Workbench-*.js", (route) => route.abort());
  await lab.open("#v=1&series=mse&prior=0.3");
  await page.getByRole("link", { name: "Workbench" }).click();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.unrouteAll();
  await lab.button("reload the page").click();
  await expect(page.getByRole("heading", { name: "Workbench" })).toBeVisible();
  await expect(page).toHaveURL(/prior=0\.3/);
});

const STORAGE = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  forbidden: () => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "caches"])
      Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, "serviceWorker", { get });
  },
  garbled: () => {
    Storage.prototype.getItem = () => '{"lesson":[1';
    Storage.prototype.setItem = () => {
      throw new Error();
    };
  },
};

for (const [state, spoil] of Object.entries(STORAGE)) {
  test(`with ${state} storage, the lab works and says what it cannot keep`, async ({
    lab,
    page,
  }) => {
    await page.addInitScript(spoil);
    await lab.open(`${SMALL}&mode=edit`);
    await lab.done();
    await lab.button("Dark theme").click();
    await lab.button("Add this page as a step").click();
    await page.getByLabel("Question (optional)").fill("Why?");
    await expect(page.getByRole("alert")).toContainText("save the lesson as a file");
    await lab.button("Try it").click();
    await page.getByLabel("Your answer").fill("Because.");
    await lab.button("Answer").click();
    await lab.button("Your answers").click();
    await expect(page.getByText("save your answers before you leave")).toBeVisible();
    expect(String(await lab.download("Save as text"))).toContain("Because.");
    await expect(lab.value("offline")).toBeAttached();
  });
}

test("a sweep finishes in a hidden tab, which gets no frames and few timers", async ({
  lab,
  page,
}) => {
  await lab.open(`${SMALL}&screen=workbench`);
  await expect(lab.progress).toContainText("Ready");
  await page.evaluate(() => {
    const { setTimeout, setInterval } = window;
    const slowed =
      (timer) =>
      (work, ms = 0) =>
        timer(work, Math.max(ms, 1000));
    Object.assign(window, {
      requestAnimationFrame: () => 0,
      setTimeout: slowed(setTimeout),
      setInterval: slowed(setInterval),
    });
    Object.defineProperties(document, {
      hidden: { value: true },
      visibilityState: { value: "hidden" },
    });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await lab.button("Run").dispatchEvent("click");
  await expect(page).toHaveURL(/fingerprint/);
  await expect(page.getByRole("slider", { name: "Values along Accuracy" })).toHaveAttribute(
    "aria-valuetext",
    /CLIP \d/,
  );
});

test("the policy stops markup that would run", async ({ lab, page }) => {
  await lab.open("#v=1&series=mse");
  const blocked = await page.evaluate(() => {
    document.body.insertAdjacentHTML(
      "beforeend",
      '<button id="x" onclick="window.ran = true"></button>',
    );
    const breach = new Promise((resolve) => addEventListener("securitypolicyviolation", resolve));
    document.getElementById("x").click();
    return breach.then(({ effectiveDirective }) => [effectiveDirective, window.ran]);
  });
  expect(blocked).toEqual(["script-src-attr", undefined]);
  await expect.poll(() => lab.faults.splice(0).length).toBe(1);
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  expect(policy).not.toContain("'unsafe-");
  // The only other hosts are the model hub's, and the page may only fetch from them.
  expect(policy.split("; ").filter((rule) => /\*|https?:/.test(rule))).toEqual([
    "connect-src 'self' https://huggingface.co https://*.huggingface.co https://*.hf.co",
  ]);
});
