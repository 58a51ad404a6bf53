<!-- @component Saves a card as a file, with the link that made it. It shows only what goes wrong. -->
<script lang="ts">
  import { viewUrl } from "../shell/sharing.js";
  import { getApp } from "../state/app.js";
  import { nameOf } from "../state/panels.js";
  import { watch } from "../state/watch.svelte.js";
  import { UNFINISHED, departures, messageOf } from "../words.js";
  import { type DataTable, csv, save, withLink } from "./download.js";
  import { picture, png, svg } from "./picture.js";

  interface Props {
    format: "SVG" | "PNG" | "CSV";
    card: HTMLElement;
    title: string;
    table: () => DataTable;
    isLive: boolean;
    details: string[];
    onclose: () => void;
  }

  const { format, card, title, table, isLive, details, onclose }: Props = $props();
  const app = getApp();
  let error = $state<string>();

  /** The settings that a picture must show to be understood away from the page. */
  function settings(): string {
    const { reading } = app.address;
    const { swept, unread, live } = reading;
    if (live.screen === "real") return "";
    const hasTheta = !unread.includes("theta") && (isLive || !swept.includes("theta"));
    const seed = isLive ? live.seed : Number(reading.texts.seed);
    return [
      ...(hasTheta ? [`theta=${isLive ? live.theta : reading.texts.theta}`] : []),
      ...departures(reading, isLive),
      ...(seed === 0 ? [] : [`seed=${seed}`]),
    ].join(" ");
  }

  async function make(link: string): Promise<Blob> {
    const isBehind = card.querySelector(".stale, [aria-busy=true]") !== null;
    const notes = [...(isBehind ? [UNFINISHED] : []), ...details];
    if (format === "CSV") return csv(withLink(table(), link, notes));
    const drawn = picture(card, [...notes, settings() && `Settings: ${settings()}`], link);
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
