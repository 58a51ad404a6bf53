<script lang="ts" module>
  /** A place on a drawing. Both coordinates run from 0 to 1. */
  export type Place = [right: number, up: number];
</script>

<!-- @component A drawing that is clicked, dragged, or worked by the arrow keys. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    label: string;
    /** For screen readers: the position from left to right, and the value in words. */
    value: [number, string];
    /** Called when a drag starts. It returns the function that gets each place along the drag. */
    grab: (start: Place) => (place: Place) => void;
    /** Called with the place under the mouse, and with nothing when the mouse leaves. */
    hover?: (place: Place | undefined) => void;
    /** Called with −1, 0 or 1 for each direction. */
    nudge: (by: Place) => void;
    children: Snippet;
  }

  const { label, value, grab, hover, nudge, children }: Props = $props();
  const ARROWS: Record<string, Place> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
  };
  /** A finger must move this many pixels sideways before it drags. Until then it may be scrolling. */
  const SLACK = 10;
  let pad: HTMLElement;
  let touchedAt: PointerEvent | undefined;
  let drag = $state.raw<(place: Place) => void>();

  function placeOf({ clientX, clientY }: PointerEvent): Place {
    const { left, bottom, width, height } = pad.getBoundingClientRect();
    return [(clientX - left) / width, (bottom - clientY) / height];
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    pad.setPointerCapture(event.pointerId);
    drag = grab(placeOf(event));
    touchedAt = event.pointerType === "mouse" ? undefined : event;
  }

  function move(event: PointerEvent): void {
    if (touchedAt) {
      const sideways = Math.abs(event.clientX - touchedAt.clientX);
      if (sideways < Math.max(SLACK, Math.abs(event.clientY - touchedAt.clientY))) return;
      touchedAt = undefined;
    }
    if (drag) drag(placeOf(event));
    else if (event.pointerType === "mouse") hover?.(placeOf(event));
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
  class={{ held: drag, points: hover }}
  onpointerdown={press}
  onpointermove={move}
  onpointerleave={() => hover?.(undefined)}
  onpointerup={(event) => drag?.(placeOf(event))}
  onlostpointercapture={() => (drag = touchedAt = undefined)}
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

  .points {
    cursor: crosshair;
  }

  .held {
    cursor: grabbing;
  }
</style>
