import type { Lab, Reading, Snapshot } from "zeroshot-lab";
import { getApp } from "../state/app.js";
import { Training } from "../state/training.svelte.js";

/**
 * The model that the story trains on the link's scenes. It takes `pace` of a live run's frames at a
 * time, as testing it after every one would take longer than training it.
 */
export function trainModel(pace = 15): Training<Snapshot> {
  const { lab, address } = getApp();
  return new Training(address, {
    fit: () => address.reading.fit_key,
    view: () => address.reading.live_key,
    async frame(step, signal) {
      const frame = await lab.snapshot(address.reading.link, step, { along: 0, across: 0 }, signal);
      return { ...frame, stride: pace * frame.stride };
    },
  });
}

/** The scene that the reader has chosen, or else `suggested`. */
export function chosenScene(lab: Lab, { live }: Reading, suggested: number): number {
  return live.chosen_image ? Math.min(live.chosen_image, lab.scenes.scenes.length) - 1 : suggested;
}
