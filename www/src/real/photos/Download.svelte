<!-- @component Asks before anything is fetched from the hub, and then shows the download. -->
<script lang="ts">
  import { percent } from "../../words.js";
  import { DEFAULT_SIZES } from "./samples.js";
  import type { Session } from "./session.svelte.js";
  import { TOWERS, megabytes } from "./words.js";

  const { session }: { session: Session } = $props();
  const IS_ONE_FILE = import.meta.env.MODE === "one-file";
  const { access, needed } = $derived(session);
  const { model, status, progress, error } = $derived(access);
  /** Another model's sizes are unknown until it has been looked up. */
  const sizes = $derived(status ?? (access === session.standard ? DEFAULT_SIZES : undefined));
  const total = (field: "bytes" | "missing" | "rounded"): number =>
    needed.reduce((sum, tower) => sum + (sizes?.[tower][field] ?? 0), 0);
  const parts = $derived(needed.map((tower) => TOWERS[tower]).join(" and "));
  const who = $derived(needed.map((tower) => (tower === "text" ? "prompts" : "photos")));
  const isAsking = $derived(access.isChecked && (needed.length > 0 || !sizes));

  /** One button does all of this, so that it keeps the keyboard's focus. */
  const action = $derived.by((): string | undefined => {
    if (progress) return "Cancel";
    if (IS_ONE_FILE || (!model.isFromHub && isAsking)) return undefined;
    if (error) return "Try again";
    if (!sizes) return "Look it up";
    return `${total("missing") < total("bytes") ? "Resume" : "Download"} ${megabytes(total("missing"))}`;
  });

  function act(): void {
    if (progress) access.cancel();
    else void access.download(sizes ? needed : []);
  }
</script>

<div class="region" aria-live="polite">
  {#if progress || error || isAsking}
    <section class="card" aria-label="The model’s download" data-testid="download">
      <div class="stack">
        {#if progress?.tower}
          <p>
            <b>{model.isFromHub ? "Downloading" : "Reading"} the {TOWERS[progress.tower]}</b>
            <span class="number" aria-hidden="true">
              {percent(progress.share)} of {megabytes(sizes?.[progress.tower].bytes ?? 0)}
            </span>
          </p>
          <progress aria-label="Download" value={progress.share}></progress>
        {:else if progress}
          <p><b>Reading the settings of {model.name}…</b></p>
        {:else if IS_ONE_FILE}
          <p>
            <b>This single file cannot run the model.</b> It holds only the samples’ precomputed embeddings.
            Open the lab’s website to use your own prompts and photos.
          </p>
        {:else if error}
          <p class="problem">{error}</p>
          {#if total("missing") < total("bytes")}
            <p class="note">What has arrived is kept, so another try goes on from there.</p>
          {/if}
        {:else if !model.isFromHub}
          <p><b>Part of {model.name} is not in this browser.</b> Drop its folder here again.</p>
        {:else if !sizes}
          <p>
            <b>Look up {model.name} on huggingface.co?</b> This fetches only its settings and tokenizer,
            usually a few MB. You will see the size of its weights before they are downloaded.
          </p>
        {:else}
          <p>
            <b>Your {who.join(" and ")} need the model’s {parts}.</b>
            That is a download of {megabytes(total("missing"))} from huggingface.co.
          </p>
          <p class="note">
            This browser then keeps {megabytes(total("rounded"))} of rounded weights, for later visits
            and offline use. Your photos and prompts are never sent anywhere.
          </p>
        {/if}
      </div>
      {#if action}<button class={{ primary: !progress }} onclick={act}>{action}</button>{/if}
    </section>
  {/if}
</div>

<style>
  /* An empty live region must stay on the page, but it takes no row. */
  .region:not(:has(section)) {
    position: absolute;
  }

  section {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 1.2rem;
    border-color: var(--indirect);
    background: color-mix(in srgb, var(--indirect) 7%, var(--card));
  }

  .stack {
    flex: 1 1 18rem;
    gap: 0.2rem;
    overflow-wrap: anywhere;
  }

  progress {
    width: 100%;
  }
</style>
