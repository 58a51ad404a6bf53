<!-- @component A chart with its title, its legend and its downloads. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import Icon from "../shell/Icon.svelte";
  import Menu from "../shell/Menu.svelte";
  import { getApp } from "../state/app.js";
  import { departures } from "../words.js";
  import { type Table, csv, picture, png, save, svg } from "./download.js";
  import type { Key } from "./keys.js";
  import Swatch from "./Swatch.svelte";

  interface Props {
    title: string;
    keys: Key[];
    /** The numbers that are drawn, under a header. */
    table: () => Table;
    /** Whether it shows the one world that is live, and not the sweep. */
    isLive?: boolean;
    children: Snippet;
    /** What stands under the legend. */
    notes?: Snippet;
  }

  const { title, keys, table, isLive = false, children, notes }: Props = $props();
  const { address } = getApp();
  const id = $props.id();
  let card: HTMLElement;

  const FORMATS: Record<string, () => Blob | Promise<Blob>> = {
    SVG: () => svg(picture(card, settings(), address.url)),
    PNG: () => png(picture(card, settings(), address.url)),
    CSV: () => csv(table()),
  };

  /** What a picture needs to say of itself, away from the page. */
  function settings(): string[] {
    const { swept, unread, live } = address.reading;
    const hasTheta = !unread.includes("theta") && (isLive || !swept.includes("theta"));
    return [...(hasTheta ? [`theta=${live.theta}`] : []), ...departures(address.reading, isLive)];
  }

  function fileName(format: string): string {
    return `${title.replaceAll(/\W+/g, "-")}.${format}`.toLowerCase();
  }
</script>

<figure class="card" aria-labelledby={id} bind:this={card}>
  <header>
    <h3 {id} data-export="text">{title}</h3>
    <Menu label="Download {title}">
      {#snippet face()}<Icon name="download" />{/snippet}
      {#each Object.entries(FORMATS) as [format, make] (format)}
        <button onclick={async () => save(fileName(format), await make())}>{format}</button>
      {/each}
    </Menu>
  </header>
  <div data-export>{@render children()}</div>
  {#if keys.length > 0}<ul class="note" data-export aria-label="Legend">
      {#each keys as key (key.label)}
        <li><Swatch {key} /><span data-export="text">{key.label}</span></li>
      {/each}
    </ul>{/if}
  {@render notes?.()}
</figure>

<style>
  figure {
    display: flex;
    flex-direction: column;
    gap: 0.4rem;
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin: -0.3rem -0.35rem -0.2rem 0;
  }

  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.1rem 0.7rem;
    padding: 0;
    color: var(--ink);
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    white-space: nowrap;
  }
</style>
