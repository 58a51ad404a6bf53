<!-- @component A dialog with a card's numbers, as a summary and as a table. -->
<script lang="ts">
  import Dialog from "../shell/Dialog.svelte";
  import { counted, short } from "../words.js";
  import type { DataTable } from "./download.js";
  import { ranges } from "./summary.js";

  interface Props {
    title: string;
    table: () => DataTable;
    summary: (() => string) | undefined;
    onclose: () => void;
  }

  const { title, table, summary, onclose }: Props = $props();
  const PAGE = 100;
  const [header = [], ...rows] = $derived(table());
  let shown = $state(PAGE);
</script>

<Dialog {title} shape="wide" {onclose}>
  <div class="stack">
    <p data-testid="summary">
      {rows.length > 0 ? (summary?.() ?? ranges(header, rows)) : "This chart has no numbers yet."}
    </p>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <div class="scrolls" role="group" aria-label="The table" tabindex="0">
      <table class="number">
        <thead>
          <tr>
            {#each header as name, column (column)}<th scope="col">{name}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each rows.slice(0, shown) as row, position (position)}
            <tr>
              {#each row as value, column (column)}
                <td>
                  {typeof value === "number" && !Number.isInteger(value) ? short(value) : value}
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    {#if rows.length > PAGE}
      <p class="row">
        <button data-repeats aria-disabled={shown >= rows.length} onclick={() => (shown += PAGE)}>
          Show more
        </button>
        <span class="note" role="status">
          {Math.min(shown, rows.length)} of {counted(rows.length, "row")}. The CSV download has
          every row, without rounding.
        </span>
      </p>
    {/if}
  </div>
</Dialog>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
  }

  th,
  td {
    padding: 0.2rem 0.8rem 0.2rem 0;
    border-bottom: 1px solid var(--line);
    text-align: left;
  }
</style>
