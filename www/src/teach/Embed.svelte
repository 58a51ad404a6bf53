<!-- @component One panel of a screen and some of its controls, for a frame on another page. -->
<script lang="ts">
  import Screen from "../shell/Screen.svelte";
  import { viewUrl } from "../shell/sharing.js";
  import { getApp } from "../state/app.js";

  const app = getApp();
  const { address, panels } = app;
  /** A panel that has not appeared after this long is reported as missing. */
  const PATIENCE_MS = 8000;
  const { panel = "", controls = "" } = $derived(address.pageOptions);
  const shownPanel = $derived(panels.get(panel));
  const controlNames = $derived(controls.split(",").filter(Boolean).slice(0, 20));
  const start = address.reading.link;
  /** Whether the frame's controls have changed the settings. A part may then rightly be gone. */
  const isChanged = $derived(address.reading.link !== start);
  const missing = $derived([
    ...(shownPanel ? [] : [panel]),
    ...controlNames.filter((name) => !panels.get(name)),
  ]);
  let isLate = $state(false);
  setTimeout(() => (isLate = true), PATIENCE_MS);

  $effect(() => {
    const shown = controlNames.flatMap(
      (name) => panels.controls.get(name) ?? panels.get(name) ?? [],
    );
    for (const { element } of shown) element.dataset.shown = "control";
    if (shownPanel) shown.push(shownPanel);
    shownPanel?.element.setAttribute("data-shown", "panel");
    return () => shown.forEach(({ element }) => delete element.dataset.shown);
  });
</script>

<main>
  <div class="parts"><Screen /></div>
  <h1 class="visually-hidden">{shownPanel?.title ?? "Zero-Shot Lab"}</h1>
  {#if isChanged && !shownPanel}
    <p role="status">
      This panel is not available with these settings.
      <button class="inline" onclick={() => address.replace(start)}>Go back to the start</button>
    </p>
  {:else if isLate && !isChanged && missing.length > 0}
    <p class="problem" role="alert">
      This screen has no part called “{missing.join("” or “")}”. Its parts are
      {[...panels.panels.keys(), ...panels.controls.keys()].join(", ")}.
    </p>
  {:else if !shownPanel}
    <p class="note" role="status">Loading…</p>
  {/if}
  <p class="note"><a href={viewUrl(app)} target="_blank">Open in Zero-Shot Lab</a></p>
</main>

<style>
  main {
    padding: 0.5rem;
  }

  main > p {
    margin-top: 0.4rem;
    text-align: right;
  }

  .parts {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.5rem 1.5rem;
  }

  /* The whole screen runs, so that its parts work as usual. Only the chosen parts are displayed. */
  .parts :global(:has([data-shown])) {
    display: contents !important;
  }

  .parts
    :global(
      :not(
        [data-shown],
        [data-shown] *,
        :has([data-shown]),
        .parts > [role="alert"],
        .parts > [role="alert"] *
      )
    ) {
    display: none !important;
  }

  .parts :global([data-shown="control"]) {
    flex: 1 1 14rem;
  }

  .parts :global([data-shown="panel"]) {
    order: 1;
    width: 100%;
  }

  .parts :global([data-shown] .extra .menu) {
    display: none;
  }
</style>
