<!-- @component The links to the screens. Each screen reopens with the settings that it last had. -->
<script lang="ts">
  import type { Screen } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import { NAMES, START } from "../state/screens.js";

  const { address } = getApp();
  const lastLinks: Partial<Record<Screen, string>> = $state({});
  const current = $derived(address.reading.live.screen);
  /** The sweep that the workbench took from another screen. Until it is edited there, the workbench takes the next one too. */
  let takenOver: string | undefined;

  $effect(() => {
    const { link, rows_key } = address.reading;
    lastLinks[current] = current === "workbench" && rows_key === takenOver ? undefined : link;
  });

  export function visit(screen: Screen): void {
    if (screen === current) return;
    if (screen === "workbench" && !lastLinks.workbench) {
      takenOver = address.reading.rows_key;
      address.edit({ screen });
    } else address.open(lastLinks[screen] ?? START[screen]);
  }

  function follow(event: MouseEvent, screen: Screen): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(screen);
  }
</script>

<nav aria-label="Screens">
  {#each Object.keys(NAMES) as Screen[] as screen (screen)}
    <a
      href={lastLinks[screen] ?? START[screen]}
      aria-current={screen === current ? "page" : undefined}
      onclick={(event) => follow(event, screen)}
    >
      {const last = $derived(NAMES[screen].lastIndexOf(" ") + 1)}
      <span class="first">{NAMES[screen].slice(0, last)}</span><span class="last">
        {NAMES[screen].slice(last)}
      </span>
    </a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-wrap: wrap;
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

  @media (width < 34rem) {
    /* A second line of links would push the first figure off a phone's screen. */
    nav {
      flex-wrap: nowrap;
      column-gap: 0.25rem;
      overflow-x: auto;
    }

    /* Only a name's last word is drawn. A screen reader still reads all of it. */
    .first {
      font-size: 0;
    }

    .last {
      text-transform: capitalize;
    }

    a {
      padding-inline: 0.05rem;
      font-size: 0.72rem;
      white-space: nowrap;
    }
  }

  @media (width < 68rem) {
    nav {
      justify-content: space-between;
      order: 1;
      width: 100%;
      border-bottom: 1px solid var(--line);
    }
  }
</style>
