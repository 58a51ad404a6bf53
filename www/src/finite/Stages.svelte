<script lang="ts" module>
  export interface Node {
    name: string;
    /** The text after the name, such as a probability. */
    value?: string;
    /** The class whose symbol stands before the name. */
    label?: number;
    state?: "on" | "off";
    onchoose?: () => void;
    onhover?: (isOver: boolean) => void;
  }

  /** A ribbon joins a node of one stage to a node of the next. */
  export interface Ribbon {
    from: number;
    to: number;
    /** The ribbon's thickness, from 0 to 1. */
    weight: number;
    colour: string;
    isOn: boolean;
  }
</script>

<!-- @component Columns of named nodes, with ribbons between neighbouring columns. -->
<script lang="ts">
  import { classKey } from "../draw/keys.js";
  import Swatch from "../draw/Swatch.svelte";
  import { getApp } from "../state/app.js";

  interface Props {
    stages: { title: string; nodes: Node[] }[];
    /** One list of ribbons for each gap between two stages. */
    ribbons: Ribbon[][];
    /** The height, in nodes. Diagrams that stand side by side share it. */
    rows: number;
  }

  const { stages, ribbons, rows }: Props = $props();
  const { theme } = getApp();
  const [ROW, THICKEST] = [46, 20];
  const height = $derived(ROW * rows);
  const widths: number[] = $state([0, 0]);

  function curve(gap: number, { from, to }: Ribbon): string {
    const y = (stage: number, node: number): number =>
      (height * (node + 0.5)) / (stages[stage]?.nodes.length ?? 1);
    const [start, end, width] = [y(gap, from), y(gap + 1, to), widths[gap] ?? 0];
    return `M0,${start}C${width / 2},${start} ${width / 2},${end} ${width},${end}`;
  }
</script>

{#snippet face({ name, value, label }: Node)}
  {#if label !== undefined}<Swatch key={classKey(theme.palette, label, name)} />{/if}
  <bdi data-export="text" title={name}>{name}</bdi>
  {#if value}<b class="number" data-export="text">{value}</b>{/if}
{/snippet}

<div class="stages">
  {#each stages as { title, nodes }, stage (title)}
    {#if stage > 0}
      <div class="gap" style:height="{height}px" bind:clientWidth={widths[stage - 1]}>
        <svg width={widths[stage - 1]} {height} fill="none" aria-hidden="true">
          {#each ribbons[stage - 1]
            ?.filter(({ weight }) => weight > 0)
            .toSorted((a, b) => +a.isOn - +b.isOn) as ribbon (`${ribbon.from} ${ribbon.to}`)}
            <path
              d={curve(stage - 1, ribbon)}
              stroke={ribbon.isOn ? ribbon.colour : theme.palette.edge}
              stroke-width={ribbon.isOn ? 1 + THICKEST * ribbon.weight : 0.5 + 2 * ribbon.weight}
              stroke-opacity={ribbon.isOn ? 0.6 : 0.7}
            />
          {/each}
        </svg>
      </div>
    {/if}
    <div class="stage">
      <span class="note" data-export="text">{title}</span>
      <ul style:height="{height}px" aria-label={title}>
        {#each nodes as node, position (position)}
          <li>
            {#if node.onchoose}
              <button
                class={["node", node.state]}
                aria-pressed={node.state === "on"}
                onclick={node.onchoose}
                onpointerenter={({ pointerType }) => node.onhover?.(pointerType === "mouse")}
                onpointerleave={() => node.onhover?.(false)}
              >
                {@render face(node)}
              </button>
            {:else}
              <span class={["node", node.state]}>{@render face(node)}</span>
            {/if}
          </li>
        {/each}
      </ul>
    </div>
  {/each}
</div>

<style>
  .stages {
    display: flex;
    align-items: end;
  }

  .stage {
    flex: 3 1 0;
    min-width: 0;
  }

  .stage:last-child {
    flex-grow: 3.6;
  }

  .gap {
    flex: 1.2 1 0;
    contain: strict;
  }

  ul {
    display: grid;
    grid-auto-rows: minmax(0, 1fr);
    grid-template-columns: minmax(0, 1fr);
    align-items: center;
    padding: 0;
    list-style: none;
  }

  .node {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    width: 100%;
    min-height: 2.4rem;
    padding: 0 0.45rem;
    border: 1px solid var(--edge);
    border-radius: 0.5rem;
    font-size: 0.8rem;
    font-weight: 450;
    line-height: 1.15;
    text-align: left;
    white-space: normal;
  }

  bdi {
    display: -webkit-box;
    flex: 1;
    overflow: hidden;
    overflow-wrap: break-word;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .on {
    border-color: var(--ink);
    box-shadow: 0 0 0 1px var(--ink);
  }

  .off {
    border-style: dashed;
    color: var(--muted);
  }

  @media (width < 38rem) {
    .gap {
      flex-grow: 0.8;
    }

    .node {
      flex-wrap: wrap;
      align-content: center;
      gap: 0 0.2rem;
      padding: 0 0.25rem;
      font-size: 0.72rem;
    }

    .node:has(b) bdi {
      -webkit-line-clamp: 1;
      line-clamp: 1;
    }

    b {
      width: 100%;
    }
  }
</style>
