<!-- @component A chart with its title, its legend and its downloads. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  import Icon from "../shell/Icon.svelte";
  import Later from "../shell/Later.svelte";
  import Menu from "../shell/Menu.svelte";
  import { missingFiles } from "../shell/sharing.js";
  import { getApp } from "../state/app.js";
  import { nameOf } from "../state/panels.js";
  import type { DataTable } from "./download.js";
  import type { Key } from "./keys.js";
  import Swatch from "./Swatch.svelte";

  interface Props {
    title: string;
    /** The name by which links point at the card. By default it is made from the title. */
    name?: string;
    keys: Key[];
    /** The numbers that are drawn, under a header. */
    table: () => DataTable;
    /** A summary of the numbers, in a few sentences. The default gives the range of each column. */
    summary?: () => string;
    /** Whether the card shows the live settings, and not the sweep. */
    isLive?: boolean;
    /** What the downloads must say besides the settings, such as the step of a run. */
    details?: string[] | undefined;
    /** Whether the page's link alone can draw the card on another site. */
    canEmbed?: boolean;
    /** Opens the export for print, if the card has one. */
    onprint?: () => void;
    children: Snippet;
    /** The text under the legend. */
    notes?: Snippet;
  }

  const {
    title,
    name = nameOf(title),
    keys,
    table,
    summary,
    isLive = false,
    details = [],
    canEmbed = true,
    onprint,
    children,
    notes,
  }: Props = $props();
  const app = getApp();
  const { panels } = app;
  const id = $props.id();
  let card = $state<HTMLElement>();
  let open = $state<"table" | "embed" | "SVG" | "PNG" | "CSV">();
  /** Costly live work waits for a button, which an embedded frame would not show. */
  const drawsByItself = $derived(!missingFiles(app) && !(isLive && app.address.isLiveCostly));
  const onclose = (): void => (open = undefined);
</script>

<figure class="card" aria-labelledby={id} bind:this={card} {@attach panels.mark(title, name)}>
  <header>
    <h3 {id} data-export="text">{title}</h3>
    <div class="tools extra">
      <button
        class="icon quiet"
        aria-label="Summary and table of {title}"
        title="Summary and table"
        onclick={() => (open = "table")}
      >
        <Icon name="table" />
      </button>
      <Menu label="Download {title}">
        {#snippet face()}<Icon name="download" />{/snippet}
        {#each ["SVG", "PNG", "CSV"] as const as format (format)}
          <button onclick={() => (open = format)}>{format}</button>
        {/each}
        {#if onprint}<button onclick={onprint}>For print…</button>{/if}
        {#if canEmbed && drawsByItself}<button onclick={() => (open = "embed")}>
            Embed…
          </button>{/if}
      </Menu>
    </div>
  </header>
  <div data-export>{@render children()}</div>
  {#if keys.length > 0}<ul class="note" data-export aria-label="Legend">
      {#each keys as key, position (position)}
        <li><Swatch {key} /><span data-export="text">{key.label}</span></li>
      {/each}
    </ul>{/if}
  {@render notes?.()}
  {#if open === "table"}
    <Later
      load={() => import("./Numbers.svelte")}
      props={{ title, table, summary, onclose }}
      isQuiet
    />
  {:else if open === "embed"}
    <Later
      load={() => import("../teach/EmbedCode.svelte")}
      props={{ title, name, onclose }}
      isQuiet
    />
  {:else if open && card}
    <Later
      load={() => import("./Export.svelte")}
      props={{ format: open, card, title, table, isLive, details, onclose }}
      isQuiet
    />
  {/if}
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

  .tools {
    display: flex;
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
