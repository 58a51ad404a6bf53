<!-- @component The screens. Each is found again as it was left. -->
<script lang="ts">
  import type { Screen } from "zeroshot-lab";
  import { getApp } from "../state/app.js";

  const { lab, address } = getApp();
  const NAMES: Record<Screen, string> = { why: "Why", prompts: "Prompts", workbench: "Workbench" };

  const left: Partial<Record<Screen, string>> = $state({
    why: lab.read("").link,
    prompts: lab.read("experiment=prompts-per-class&screen=prompts").link,
  });
  const current = $derived(address.reading.live.screen);

  $effect(() => {
    left[current] = address.reading.link;
  });

  function visit(event: MouseEvent, screen: Screen): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const link = left[screen];
    // The workbench starts with the experiment at hand.
    if (link === undefined) address.edit({ screen });
    else if (screen !== current) address.open(link);
  }
</script>

<nav aria-label="Screens">
  {#each Object.keys(NAMES) as Screen[] as screen (screen)}
    <a
      href={left[screen] ?? `#v=1&screen=${screen}`}
      aria-current={screen === current ? "page" : undefined}
      onclick={(event) => visit(event, screen)}
    >
      {NAMES[screen]}
    </a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    gap: 0.2rem;
    margin-right: auto;
  }

  a {
    padding: 0.35rem 0.7rem;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    font-weight: 560;
    text-decoration: none;
  }

  a:hover,
  [aria-current] {
    color: var(--ink);
  }

  [aria-current] {
    border-color: var(--indirect);
  }

  @media (width < 46rem) {
    nav {
      order: 1;
      width: 100%;
      border-bottom: 1px solid var(--line);
    }
  }
</style>
