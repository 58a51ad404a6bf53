<!-- @component The link to what is on the page, as text and as a QR code. -->
<script lang="ts">
  import { saveWorld } from "../draw/download.js";
  import { getApp } from "../state/app.js";
  import Choice from "./Choice.svelte";
  import Copy from "./Copy.svelte";
  import Dialog from "./Dialog.svelte";
  import NoHome from "./NoHome.svelte";
  import QrCode from "./QrCode.svelte";
  import { stepUrl, viewUrl } from "./sharing.js";

  const { onclose }: { onclose: () => void } = $props();
  const app = getApp();
  const { lab, address } = app;
  let subject = $state<"step" | "view">("step");
  const step = $derived(stepUrl(app));
  const url = $derived((subject === "step" && step) || viewUrl(app));
  const { screen, images } = $derived(address.reading.live);
</script>

<Dialog title="Share" {onclose}>
  <div class="stack">
    {#if step}
      <Choice
        label="What to share"
        options={{ step: "This step of the lesson", view: "What is on the page" }}
        value={subject}
        onchoose={(chosen) => (subject = chosen)}
      />
    {/if}
    <Copy label="Link" text={url} isEager />
    <p class="note">
      {#if url === step}
        It opens the lesson at this step{step.includes("lesson=file-") ? ", beside its file" : ""}.
        It holds none of your answers.
      {:else if screen === "real"}
        It holds the settings{images === "files"
          ? ", and needs your files, which no link holds"
          : ""}.
      {:else if url.includes("fingerprint=")}
        It holds the settings and a fingerprint of the results, so whoever opens it is told whether
        they got the same.
      {:else if url.includes("engine=webgpu")}
        It gives the same data, starting weights and batches. WebGPU does not promise the same
        rounding.
      {:else}
        It holds the settings. Once the figure has finished, it also records the results.
      {/if}
    </p>
    {#if address.needsFile}
      <p>
        <b>This world is too large for a link.</b> Send its file too.
        <button class="inline" onclick={() => saveWorld(lab, address.reading.link)}>
          Save the world
        </button>
      </p>
    {/if}
    <NoHome />
    <QrCode {url} size="13rem" />
  </div>
</Dialog>
