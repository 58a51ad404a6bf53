<!-- @component The QR code that takes a class to what the presenter shows. -->
<script lang="ts">
  import Dialog from "../shell/Dialog.svelte";
  import PublicAddress from "../shell/PublicAddress.svelte";
  import QrCode from "../shell/QrCode.svelte";
  import { missingFiles, qrObstacle, stepUrl, viewUrl } from "../shell/sharing.js";
  import { getApp } from "../state/app.js";
  import { clipped } from "../words.js";

  const { onclose }: { onclose: () => void } = $props();
  const app = getApp();
  const step = $derived(stepUrl(app));
  const stepObstacle = $derived(step && qrObstacle(app, step));
  /** If no code can open the lesson, the code opens the page that is shown. */
  const url = $derived((!stepObstacle && step) || viewUrl(app));
  const obstacle = $derived(missingFiles(app) ?? qrObstacle(app, url));
</script>

<Dialog title="Open this on your own device" shape="wide" {onclose}>
  <div class="beside" style:--module-size="16px">
    {#if !obstacle && app.home.isPublic}<QrCode {url} />{/if}
    <div class="stack">
      {#if obstacle}
        <p>There is no QR code, because {obstacle}.</p>
      {:else}
        {#if stepObstacle}
          <p>This code opens the page without the lesson, because {stepObstacle}.</p>
        {/if}
        <code>{clipped(url, 160)}</code>
      {/if}
      <PublicAddress />
    </div>
  </div>
</Dialog>
