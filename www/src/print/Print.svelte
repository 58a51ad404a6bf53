<!-- @component Saves a chart at a size for print, with the reader's own title, labels, axes and band. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { save } from "../draw/download.js";
  import type { Key } from "../draw/keys.js";
  import { svg } from "../draw/picture.js";
  import { type Band, type Chart, axisLabels, isLogAlong } from "../figure/chart.js";
  import Dialog from "../shell/Dialog.svelte";
  import { viewUrl } from "../shell/sharing.js";
  import { getApp } from "../state/app.js";
  import { nameOf } from "../state/panels.js";
  import { messageOf } from "../words.js";
  import { SIZES, type Size, sheet } from "./sheet.js";

  interface Props {
    chart: Chart;
    legendOf: (chart: Chart) => Key[];
    /** What the file must say besides its link, such as the number of seeds. */
    notes: string[];
    onclose: () => void;
  }

  const { chart, legendOf, notes, onclose }: Props = $props();
  const app = getApp();
  const BANDS: Record<Band, string> = {
    deviation: "Standard deviation",
    error: "Standard error",
    range: "Range",
    none: "No band",
  };
  // The PDF writer and its font would take the single file past its limit.
  const loadPdf = import.meta.env.MODE === "one-file" ? undefined : () => import("./pdf.js");

  const start = untrack(() => chart);
  let size = $state<Size>("column");
  let title = $state(start.title);
  const labels = $state(axisLabels(start));
  let isLogX = $state(isLogAlong(start) ?? false);
  let isLogY = $state(start.kind.scale === "log");
  let band = $state<Band>("deviation");
  let hasLegend = $state(true);
  let error = $state<string>();

  const points = $derived(chart.lines.flatMap((line) => line.points));
  const canBeLogY = $derived(start.kind.scale === "log" || !points.some(({ mean }) => mean <= 0));
  const bands = $derived(
    points.some(({ range }) => range) ? (Object.keys(BANDS) as Band[]) : undefined,
  );
  const link = $derived(viewUrl(app));
  const drawn = $derived.by(() => {
    const changed = {
      ...chart,
      title,
      labels: { ...labels },
      isLogX,
      isLogY: isLogY && canBeLogY,
      band,
    };
    return sheet(changed, hasLegend ? legendOf(changed) : [], size, notes, link);
  });
  const unfinished = $derived(notes.find((note) => note.startsWith("Unfinished")));

  async function download(format: "svg" | "pdf"): Promise<void> {
    try {
      const writer = format === "pdf" ? await loadPdf?.() : undefined;
      const file = writer ? await writer.pdf(drawn, title, link) : svg(drawn.svg);
      save(`${nameOf(chart.title)}-${size}.${format}`, file);
      error = undefined;
    } catch (cause) {
      error = `The ${format.toUpperCase()} could not be made (${messageOf(cause)}).`;
    }
  }
</script>

<Dialog title="A figure for print" shape="wide" {onclose}>
  <div class="layout">
    <div class="stack">
      <label class="entry">
        Width
        <select bind:value={size}>
          {#each Object.entries(SIZES) as [value, { name, width, text }] (value)}
            <option {value}>{name}: {width} inches, {text}-point text</option>
          {/each}
        </select>
      </label>
      <label class="entry">Title <input type="text" bind:value={title} /></label>
      <label class="entry">Horizontal label <input type="text" bind:value={labels.x} /></label>
      <label class="entry">Vertical label <input type="text" bind:value={labels.y} /></label>
      <p class="note">An empty title or label is left out.</p>
      {#if bands}
        <label class="entry">
          The band shows
          <select bind:value={band}>
            {#each bands as value (value)}<option {value}>{BANDS[value]}</option>{/each}
          </select>
        </label>
      {/if}
      <label class="toggle">
        <input type="checkbox" bind:checked={isLogX} disabled={isLogAlong(chart) === undefined} />
        Logarithmic horizontal axis
      </label>
      <label class="toggle">
        <input type="checkbox" bind:checked={isLogY} disabled={!canBeLogY} />
        Logarithmic vertical axis
      </label>
      <label class="toggle"><input type="checkbox" bind:checked={hasLegend} /> Legend</label>
    </div>
    <div class="stack">
      <div
        class="preview"
        role="img"
        aria-label="A preview of the figure"
        {@attach (place) => place.replaceChildren(drawn.svg.cloneNode(true))}
      ></div>
      {#if unfinished}<p class="problem">The chart is not finished yet.</p>{/if}
      <div class="row">
        <button onclick={() => download("svg")}>Save SVG</button>
        {#if loadPdf}<button onclick={() => download("pdf")}>Save PDF</button>{/if}
      </div>
      <p class="note">
        The link that reproduces the figure is stored in the file’s metadata. Do not scale the
        figure in your document, or its text will change size. {loadPdf
          ? ""
          : "The lab’s single file cannot write a PDF, but its site can."}
      </p>
      {#if error}<p class="problem" role="alert">{error}</p>{/if}
    </div>
  </div>
</Dialog>

<style>
  .layout {
    display: grid;
    align-items: start;
    gap: 1rem 1.5rem;
  }

  @media (width >= 44rem) {
    .layout {
      grid-template-columns: 19rem minmax(0, 1fr);
    }
  }

  .entry {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.2rem;
  }

  .preview {
    display: grid;
    justify-items: center;
    padding: 1rem;
    border-radius: 0.5rem;
    background: var(--line);
  }

  .preview :global(svg) {
    max-width: 100%;
    height: auto;
  }
</style>
