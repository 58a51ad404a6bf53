<!-- @component A drawing that is dragged, or moved by the arrow keys. Places run from 0 to 1. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  type Place = [right: number, up: number];

  interface Props {
    label: string;
    /** Where it stands, from left to right, and the same in words. */
    value: [number, string];
    /** Called when a drag starts. Gives what to do with the places that it passes. */
    grab: (start: Place) => (place: Place) => void;
    /** Called with −1, 0 or 1 for each direction. */
    nudge: (by: Place) => void;
    children: Snippet;
  }

  const { label, value, grab, nudge, children }: Props = $props();
  const ARROWS: Record<string, Place> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
  };
  let pad: HTMLElement;
  let drag = $state.raw<(place: Place) => void>();

  function placeOf({ clientX, clientY }: PointerEvent): Place {
    const { left, bottom, width, height } = pad.getBoundingClientRect();
    return [(clientX - left) / width, (bottom - clientY) / height];
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    pad.setPointerCapture(event.pointerId);
    drag = grab(placeOf(event));
  }

  function type(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    nudge(arrow);
  }
</script>

<!-- Nothing moves on the press itself, as a finger may only be starting to scroll. -->
<div
  role="slider"
  tabindex="0"
  aria-label={label}
  aria-valuenow={Math.round(100 * Math.min(1, Math.max(0, value[0])))}
  aria-valuetext={value[1]}
  class={{ held: drag }}
  onpointerdown={press}
  onpointermove={(event) => drag?.(placeOf(event))}
  onpointerup={(event) => drag?.(placeOf(event))}
  onlostpointercapture={() => (drag = undefined)}
  onkeydown={type}
  bind:this={pad}
>
  {@render children()}
</div>

<style>
  div {
    cursor: grab;
    touch-action: pan-y pinch-zoom;
    user-select: none;
  }

  .held {
    cursor: grabbing;
  }
</style>
