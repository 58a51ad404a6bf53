<!-- @component Saves a card as a file, with the link that made it. It shows only what goes wrong. -->
<script lang="ts">
  import { viewUrl } from "../shell/sharing.js";
  import { getApp } from "../state/app.js";
  import { nameOf } from "../state/panels.js";
  import { watch } from "../state/watch.svelte.js";
  import { departures, messageOf } from "../words.js";
  import { type Table, csv, save, withLink } from "./download.js";
  import { picture, png, svg } from "./picture.js";

  interface Props {
    format: "SVG" | "PNG" | "CSV";
    card: HTMLElement;
    title: string;
    table: () => Table;
    isLive: boolean;
    onclose: () => void;
  }

  const { format, card, title, table, isLive, onclose }: Props = $props();
  const app = getApp();
  let error = $state<string>();

  /** What a picture needs to say of itself, away from the page. */
  function settings(): string[] {
    const { reading } = app.address;
    const { swept, unread, live } = reading;
    if (live.screen === "real") return [];
    const hasTheta = !unread.includes("theta") && (isLive || !swept.includes("theta"));
    return [...(hasTheta ? [`theta=${live.theta}`] : []), ...departures(reading, isLive)];
  }

  async function make(link: string): Promise<Blob> {
    if (format === "CSV") return csv(withLink(table(), link));
    const drawn = picture(card, settings(), link);
    return format === "SVG" ? svg(drawn) : png(drawn, link);
  }

  watch(
    () => format,
    async () => {
      try {
        save(`${nameOf(title)}.${format.toLowerCase()}`, await make(viewUrl(app)));
        onclose();
      } catch (cause) {
        error = `The ${format} could not be made (${messageOf(cause)}).`;
      }
    },
  );
</script>

{#if error}
  <p class="problem" role="alert">
    {error} <button class="inline" onclick={onclose}>Dismiss</button>
  </p>
{/if}
