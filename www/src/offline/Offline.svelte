<!-- @component Keeps the lab for use with no network, and says how that stands. -->
<script lang="ts">
  import { messageOf } from "../words.js";
  import OneFile from "./OneFile.svelte";

  const isPossible = import.meta.env.MODE === "production" && "serviceWorker" in navigator;
  const savesData = (navigator as { connection?: { saveData?: boolean } }).connection?.saveData;
  let status = $state<"unasked" | "keeping" | "kept" | "renewed" | "failed">("unasked");
  let reason = $state("");

  async function keep(): Promise<void> {
    try {
      const { serviceWorker } = navigator;
      const hadRelease = serviceWorker.controller !== null;
      status = hadRelease ? "kept" : "keeping";
      serviceWorker.addEventListener(
        "controllerchange",
        () => (status = status === "keeping" ? "kept" : "renewed"),
      );
      serviceWorker.controller?.postMessage(import.meta.url);
      const registration = await serviceWorker.register("sw.js");
      if (!registration.active) await installed(registration.installing);
      else void registration.update().catch(() => undefined);
      if (registration.active && status === "keeping" && !registration.installing) status = "kept";
    } catch (error) {
      if (status === "keeping" || status === "unasked")
        [status, reason] = ["failed", messageOf(error)];
    }
  }

  function installed(worker: ServiceWorker | null): Promise<void> {
    return new Promise((resolve, reject) => {
      worker?.addEventListener("statechange", () => {
        if (worker.state === "activated") resolve();
        if (worker.state === "redundant")
          reject(new Error("a download failed, or storage is full"));
      });
    });
  }

  if (isPossible && !savesData) void keep();
</script>

<p>
  <span role="status" data-testid="offline">
    {#if status === "keeping"}Saving the lab for offline use…
    {:else if status === "kept"}The lab is saved on this device and works offline.
    {:else if status === "renewed"}A new release is ready. It opens the next time that you load the
      page.
    {:else if status === "failed"}The lab could not be saved for offline use ({reason}).
    {/if}
  </span>
  {#if isPossible && (status === "unasked" || status === "failed")}
    <button class="inline" onclick={keep}>Save the lab for offline use</button>.
  {/if}
  <OneFile />
</p>
