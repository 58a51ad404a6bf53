<!-- @component The HTML that puts a panel on another page. -->
<script lang="ts">
  import Copy from "../shell/Copy.svelte";
  import Dialog from "../shell/Dialog.svelte";
  import PublicAddress from "../shell/PublicAddress.svelte";
  import { viewUrl } from "../shell/sharing.js";
  import { linkSuffix } from "../state/address.svelte.js";
  import { getApp } from "../state/app.js";

  const { title, name, onclose }: { title: string; name: string; onclose: () => void } = $props();
  const app = getApp();
  const { home, panels } = app;
  /** In pixels: the frame's margins and link, the gap between its parts, and its least width. */
  const [FRAME, GAP, LEAST_WIDTH] = [52, 8, 360];
  /** The panels that every world has. Any other would vanish if the frame could change the world. */
  const IN_EVERY_WORLD = [
    "theorem-1",
    "confusion-matrix",
    "learned",
    "exact",
    "equation-12",
    "image-pattern",
    "caption-pattern",
    "the-predictor-rebuilt",
  ];
  /** A frame that shows a live panel runs no sweep, so Run would do nothing there. */
  const controls = $derived(
    [...panels.controls].filter(
      ([control]) =>
        (control !== "world" || IN_EVERY_WORLD.includes(name)) &&
        (control !== "run" || name.startsWith("figure-")),
    ),
  );
  let chosen = $state<string[]>([]);

  const url = $derived(
    viewUrl(app) + linkSuffix({ mode: "embed", panel: name, controls: chosen.join() }),
  );
  const code = $derived.by(() => {
    const panel = panels.get(name)?.element;
    const others = chosen.map((control) => panels.controls.get(control)?.element);
    const [own, tall] = [panel?.offsetWidth ?? 0, panel?.offsetHeight ?? 0];
    const width = Math.max(own, LEAST_WIDTH);
    // A square drawing grows as much in height as in width.
    const height = others.reduce(
      (sum, each) => sum + (each?.offsetHeight ?? 0) + GAP,
      tall + width - own + FRAME,
    );
    const frame = Object.assign(document.createElement("iframe"), {
      src: url,
      title,
      width,
      height,
    });
    frame.setAttribute("frameborder", "0");
    return frame.outerHTML;
  });
</script>

<Dialog title="Embed “{title}”" {onclose}>
  <div class="stack">
    <p>Paste this into your page. The panel stays interactive, and runs on each reader’s device.</p>
    {#if controls.length > 0}
      <fieldset class="row">
        <legend class="note">Include these controls</legend>
        {#each controls as [value, control] (value)}
          <label class="toggle">
            <input type="checkbox" {value} bind:group={chosen} />{control.title}
          </label>
        {/each}
      </fieldset>
    {/if}
    {#if home.address}<Copy label="HTML" text={code} rows={5} />{/if}
    <PublicAddress />
  </div>
</Dialog>

<style>
  fieldset {
    margin: 0;
    padding: 0;
    border: 0;
  }
</style>
