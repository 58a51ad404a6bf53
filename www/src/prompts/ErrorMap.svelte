<!-- @component The error over θ and the prompts' shift or spread, with the current point on it. -->
<script lang="ts">
  import { interpolateLab } from "d3-interpolate";
  import Card from "../draw/Card.svelte";
  import { MARKS } from "../draw/keys.js";
  import Label from "../draw/Label.svelte";
  import Pad from "../draw/Pad.svelte";
  import Square from "../draw/Square.svelte";
  import Choice from "../shell/Choice.svelte";
  import { getApp } from "../state/app.js";
  import { percent } from "../words.js";
  import { ErrorMap } from "./map.svelte.js";
  import { NEUTRAL, RANGES, isWritten, moved, placement, snapped } from "./placement.js";

  const { lab, address, theme } = getApp();
  const map = new ErrorMap(lab, address);
  const LADDER = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3];
  const WORDS = { prompt_shift: "shift", prompt_spread: "spread" };

  const live = $derived(address.reading.live);
  const axis = $derived(live.map);
  const [min, max, step] = $derived(RANGES[axis]);
  const value = $derived(placement(live)[axis]);
  const other = $derived(axis === "prompt_shift" ? "prompt_spread" : "prompt_shift");
  /** Unbiased prompts equal class-conditional ones with no shift only if the classes are equally common. */
  const isOnMap = $derived((isWritten(live) || live.prior === 0.5) && value >= min && value <= max);
  const grid = $derived(map.grid?.axis === axis ? map.grid : undefined);
  /** Errors are smaller with more classes, so the contour levels depend on the largest error. */
  const levels = $derived.by(() => {
    const largest = Math.max(0.04, ...(map.grid?.values ?? [0.4]).filter(Number.isFinite)) ** 2;
    return LADDER.filter((level) => level < largest).slice(-4);
  });
  const shade = (level: number): string =>
    interpolateLab(
      theme.palette.card,
      theme.palette.indirect,
    )(0.12 + (0.55 * level) / (levels.length - 1));
  const height = (value: number): number => Math.min(1, Math.max(0, (value - min) / (max - min)));

  const about = $derived(
    `The map shades the error of ${isWritten(live) ? live.prompts : "class-conditional"} prompts with a ${WORDS[other]} of ${placement(live)[other]}.`,
  );
  const message = $derived.by(() => {
    if (map.status === "waiting")
      return "This map is slow to compute. Press “Compute it” to start.";
    return map.error ?? (grid ? undefined : "Computing the map…");
  });

  function go(theta: number, to: number): void {
    const prompts = snapped(to, RANGES[axis]) === value ? {} : moved(live, { [axis]: to });
    address.slide({ theta: snapped(theta, [0, 1, 0.01]), ...prompts });
  }

  function rows(): number[][] {
    const { size = 0, values = [] } = grid ?? {};
    const at = (node: number): number => node / (size - 1);
    return values.map((root, i) => [
      at(i % size),
      min + (max - min) * at(Math.floor(i / size)),
      root,
    ]);
  }
</script>

<Card
  title="Map of the error"
  isLive
  details={[about]}
  keys={(grid ? levels : []).map((level, i) => ({
    label: `${i === 0 ? "over " : ""}${level}`,
    colour: shade(i),
    mark: MARKS.block,
  }))}
  table={() => [["theta", axis, "root_mse"], ...rows()]}
>
  <Pad
    label="The point on the map. Left and right arrows move θ, and up and down the prompts’ {WORDS[
      axis
    ]}."
    value={[live.theta, `θ ${live.theta}, ${WORDS[axis]} ${value}`]}
    grab={() =>
      ([right, up]) =>
        go(right, min + up * (max - min))}
    nudge={([right, up]) => go(live.theta + 0.02 * right, value + 2 * step * up)}
  >
    <Square extent={1} label="The error over θ and the prompts’ {WORDS[axis]}" {message}>
      {#snippet children(plane)}
        {const size = $derived(plane.size)}
        {const level = $derived(size * (1 - height(NEUTRAL[axis])))}
        {#if grid}
          <!-- A plane's first coordinate grows to the left. -->
          <g
            class={{ stale: map.status !== "done" }}
            transform="matrix(-1 0 0 1 {size} 0)"
            data-testid="map"
          >
            {#each levels as level, i (i)}<path
                d={plane.contour(grid, Math.sqrt(level))}
                fill={shade(i)}
              />{/each}
          </g>
        {/if}
        <path d="M0,{level}H{size}" stroke={theme.palette.ink} stroke-dasharray="2 3" />
        <Label
          colour={theme.palette.ink}
          x={6}
          y={level - 5}
          text="{WORDS[axis]} {NEUTRAL[axis]}"
          anchor="start"
        />
        <Label colour={theme.palette.ink} x={6} y={14} text="{WORDS[axis]} {max}" anchor="start" />
        <Label
          colour={theme.palette.ink}
          x={6}
          y={size - 6}
          text="{WORDS[axis]} {min}, θ = 0"
          anchor="start"
        />
        <Label colour={theme.palette.ink} x={size - 6} y={size - 6} text="θ = 1" anchor="end" />
        {const inside = $derived((at: number): number =>
          Math.min(size - 9, Math.max(9, size * at)),
        )}
        <circle
          cx={inside(live.theta)}
          cy={inside(1 - height(value))}
          stroke-dasharray={isOnMap ? undefined : "2 2"}
          r="7"
          fill={theme.palette.card}
          stroke={theme.palette.ink}
          stroke-width="2.5"
        />
      {/snippet}
    </Square>
  </Pad>
  {#snippet notes()}
    <p class="note">
      {about}
      {#if !isOnMap}The current prompts lie outside it.{/if}
    </p>
    <div>
      <Choice
        label="The map’s vertical axis"
        options={{ prompt_shift: "Shift", prompt_spread: "Spread" }}
        value={axis}
        onchoose={(map) => address.edit({ map })}
      />
      {#if map.status === "waiting"}
        <button onclick={() => map.start()}>Compute it</button>
      {:else if !map.error}
        <span class="note">
          {map.status === "running"
            ? `computing: ${percent(map.share)}`
            : live.dim > 2
              ? "estimated"
              : "exact on a grid"}
        </span>
      {/if}
    </div>
  {/snippet}
</Card>

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-top: auto;
  }
</style>
