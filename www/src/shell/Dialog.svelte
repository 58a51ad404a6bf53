<!-- @component A dialog, which is open for as long as it is on the page. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";

  interface Props {
    title: string;
    /** Where it stands: in the middle, over most of the window, or along its side. */
    shape?: "box" | "wide" | "drawer";
    onclose: () => void;
    /** What stays in view under the title. */
    head?: Snippet;
    /** Is given the way to close it, which hands the focus back. */
    children: Snippet<[() => void]>;
  }

  const { title, shape = "box", onclose, head, children }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;
  const close = (): void => dialog.close();
  $effect(() => dialog.showModal());

  // A click on the backdrop closes the dialog. The attribute `closedby` would do that, but Safari
  // lacks it, and it reacts to the second half of the double click that opened the dialog.
  let isPressedOutside = false;

  function onpointerdown({ target, clientX: x, clientY: y }: PointerEvent): void {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    isPressedOutside = target === dialog && (x < left || x > right || y < top || y > bottom);
  }

  function onclick({ target }: MouseEvent): void {
    if (isPressedOutside && target === dialog) close();
  }
</script>

<dialog class={shape} aria-labelledby={id} {onclose} {onpointerdown} {onclick} bind:this={dialog}>
  <div class="top">
    <h2 {id}>{title}</h2>
    <button class="icon" aria-label="Close" onclick={close}><Icon name="close" /></button>
    {@render head?.()}
  </div>
  {@render children(close)}
</dialog>

<style>
  dialog {
    width: min(32rem, 100vw / var(--zoom, 1) - 1rem);
    max-width: none;
    padding: 0 1.1rem 1.1rem;
    border: 1px solid var(--line);
    border-radius: 0.75rem;
    background: var(--card);
    color: var(--ink);
    font-size: 0.9rem;
    box-shadow: 0 0 40px #0004;
    overscroll-behavior: contain;
    scroll-padding-top: 6rem;
  }

  dialog::backdrop {
    background: #0004;
  }

  .wide {
    width: min(56rem, 100vw / var(--zoom, 1) - 1rem);
  }

  .drawer {
    width: min(27rem, 100vw);
    height: 100dvh;
    max-height: none;
    margin: 0 0 0 auto;
    border-radius: 0;
  }

  .drawer::backdrop {
    background: none;
  }

  .top {
    position: sticky;
    top: 0;
    z-index: 1;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem;
    margin-bottom: 0.8rem;
    padding: 0.65rem 0;
    border-bottom: 1px solid var(--line);
    background: var(--card);
  }

  h2 {
    flex: 1 0 70%;
    font-size: 1.15rem;
  }
</style>
