// Choosing which settings are swept, without changing any other setting.
import type { Changes, Lab, Preset, Reading, Settings } from "zeroshot-lab";

/**
 * The link of `reading` with other swept settings, each given with its list of values.
 * The live panels show the same values as before, and the preset stays if it allows that order.
 */
export function withAxes(
  lab: Lab,
  { swept, texts, live }: Reading,
  axes: [name: string, values: string][],
): string {
  const names = axes.map(([name]) => name);
  const [defaults, preset] = [lab.read("v=1"), lab.read(`experiment=${live.experiment}`)];
  const changes: Record<string, unknown> = { ...texts };
  for (const name of new Set([...swept, ...names])) {
    const [control, value] = [`live_${name}`, live[name as keyof Settings]];
    if (!(control in texts))
      changes[name] = (preset.swept.includes(name) ? defaults : preset).texts[name];
    // A live control cannot show prompts_per_class=0, which switches that setting off.
    else if (names.includes(name))
      changes[control] = value === 0 && name !== "theta" ? texts[control] : value;
    else Object.assign(changes, { [name]: value, [control]: defaults.texts[control] });
  }
  const fixed = Object.entries(changes).filter(([name]) => !names.includes(name));
  const spelled = (experiment: Preset): Reading =>
    lab.edit("v=1", { ...Object.fromEntries([...fixed, ...axes]), experiment });
  const next = spelled(live.experiment);
  // A preset keeps its own axes first.
  return (next.swept.join() === names.join() ? next : spelled("custom")).link;
}

/** The link of `reading` with the figure of another preset. The sliders keep their values. */
export function withFigure(lab: Lab, reading: Reading, experiment: Preset): string {
  const preset = lab.read(`experiment=${experiment}`);
  const others = reading.swept.slice(1).filter((name) => !preset.swept.includes(name));
  const axes = [...axesOf(preset, preset.swept), ...axesOf(reading, others)];
  const { link, texts } = lab.read(withAxes(lab, reading, axes));
  const sliders = Object.entries(texts).filter(([name]) => `live_${name}` in texts);
  return lab.edit(link, { ...Object.fromEntries(sliders), experiment } as Changes).link;
}

function axesOf({ texts }: Reading, names: string[]): [string, string][] {
  return names.map((name) => [name, texts[name] ?? ""]);
}
