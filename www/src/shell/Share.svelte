<!-- @component The link to what is on the page, as text and as a QR code. -->
<script lang="ts">
  import { saveWorld } from "../draw/download.js";
  import { worldDrafts } from "../finite/drafts.svelte.js";
  import { getApp } from "../state/app.js";
  import Choice from "./Choice.svelte";
  import Copy from "./Copy.svelte";
  import Dialog from "./Dialog.svelte";
  import PublicAddress from "./PublicAddress.svelte";
  import QrCode from "./QrCode.svelte";
  import { missingFiles, qrObstacle, stepUrl, viewUrl } from "./sharing.js";

  const { onclose }: { onclose: () => void } = $props();
  const app = getApp();
  const { lab, address } = app;
  let subject = $state<"step" | "view">("step");
  const step = $derived(stepUrl(app));
  const url = $derived((subject === "step" && step) || viewUrl(app));
  const missing = $derived(missingFiles(app) ?? missingFiles(app, url));
  const obstacle = $derived(missing ?? qrObstacle(app, url));
  const draft = $derived(worldDrafts(lab).of(address.reading.live.world));
  let acceptsOlderWorld = $state(false);
</script>

<Dialog title="Share" shape="wide" {onclose}>
  {#if draft?.error && url !== step && !acceptsOlderWorld}
    <div class="stack" role="alert">
      <p><b>Your edited world is not valid yet, so it cannot be shared.</b></p>
      <p class="problem">{draft.error}</p>
      <div class="row">
        <button class="primary" onclick={() => draft.dropInvalidEdits(address)}>
          Undo the invalid edit and share
        </button>
        <button onclick={() => (acceptsOlderWorld = true)}>Share the last valid world</button>
      </div>
    </div>
  {:else}
    <div class="beside">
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
          {#if missing}
            <b>The link is not enough on its own, because {missing}.</b>
          {:else if url === step}
            The link opens the lesson at this step. It does not include your answers.
          {:else if address.reading.live.screen === "real"}
            The link contains the settings.
          {:else if url.includes("fingerprint=")}
            The link contains the settings and a fingerprint (a checksum) of the results, so anyone
            who opens it is told whether their results match yours.
          {:else if url.includes("engine=webgpu")}
            The link reproduces the data, initial weights and batches. Results may differ slightly,
            because WebGPU rounds differently on different devices.
          {:else}
            The link contains the settings. Once the figure has finished, it also records a
            fingerprint (a checksum) of the results.
          {/if}
        </p>
        {#if address.needsFile}
          <button onclick={() => saveWorld(lab, address.reading.link)}>Save the world</button>
        {/if}
        <PublicAddress />
        {#if obstacle}<p class="note">There is no QR code, because {obstacle}.</p>{/if}
      </div>
      {#if !obstacle && app.home.isPublic}<QrCode {url} />{/if}
    </div>
  {/if}
</Dialog>
