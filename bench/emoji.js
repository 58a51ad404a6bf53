// The emoji's screen: how long its reader waits.
import { header, median, ms, row, target } from "./report.js";

export async function emoji({ rounds, site, newPage }) {
  const measured = [];
  for (let round = 0; round < rounds; round++) {
    const page = await newPage();
    await page.goto(`${site}#v=1&screen=real`);
    await page.getByTestId("figure-3").waitFor();
    measured.push(await page.evaluate(measure));
    await page.close();
  }
  const of = (name) => median(measured.map((each) => each[name]));
  header("The emoji, in wasm on one thread", "Measured", "Target");
  row("preparing the pictures", ms(of("preparing")), "");
  row("pre-training", ms(of("training")), target("5 s", of("training") < 5));
  row("from a key to the new accuracy", ms(of("typing")), "");
}

async function measure() {
  const seconds = (name) => {
    const { posted, answered } = window.calls.find((call) => call.name === name);
    return (answered - posted) / 1000;
  };
  const accuracy = document.querySelector("[data-testid=accuracy]");
  const [field, before] = [
    document.querySelector("[aria-label='Prompts for face']"),
    accuracy.textContent,
  ];
  const start = performance.now();
  field.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
  while (accuracy.textContent === before) await new Promise(requestAnimationFrame);
  const typing = (performance.now() - start) / 1000;
  return { preparing: seconds("summary"), training: seconds("task"), typing };
}
