// The prompts' shift and spread. Only class-conditional and template prompts have them.
import type { Changes, MapAxis, Settings } from "zeroshot-lab";

/** The least value that the controls offer, the greatest, and the step. */
export const RANGES = {
  prompt_shift: [-3, 3, 0.05],
  prompt_spread: [0.2, 2, 0.02],
} as const;

type Placement = Record<MapAxis, number>;

export const NEUTRAL: Placement = { prompt_shift: 0, prompt_spread: 1 };

export function isWritten({ prompts }: Settings): boolean {
  return prompts === "class-conditional" || prompts === "template";
}

/** The prompts' shift and spread. Real captions have no shift, and their own spread. */
export function placement(live: Settings): Placement {
  const { prompt_shift, prompt_spread } = isWritten(live) ? live : NEUTRAL;
  return { prompt_shift, prompt_spread };
}

/** The nearest value that a slider of this range has. */
export function snapped(
  value: number,
  [min, max, step]: readonly [number, number, number],
): number {
  return Number(Math.min(max, Math.max(min, Math.round(value / step) * step)).toFixed(2));
}

/** The changes that move the prompts. Moving real captions makes them class-conditional prompts. */
export function moved(live: Settings, to: Partial<Placement>): Changes {
  const changes = isWritten(live) ? {} : { prompts: "class-conditional", ...placement(live) };
  const axes = Object.entries(to) as [MapAxis, number][];
  return {
    ...changes,
    ...Object.fromEntries(axes.map(([axis, value]) => [axis, snapped(value, RANGES[axis])])),
  };
}
