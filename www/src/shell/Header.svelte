<script lang="ts">
  import icon from "../icon.svg?inline";
  import { getApp } from "../state/app.js";
  import { START } from "../state/screens.js";
  import Icon from "./Icon.svelte";
  import Later from "./Later.svelte";
  import Nav from "./Nav.svelte";

  const { address, theme } = getApp();
  const DIALOGS = {
    teach: () => import("../teach/Teach.svelte"),
    settings: () => import("./Drawer.svelte"),
    share: () => import("./Share.svelte"),
  };
  let open = $state<keyof typeof DIALOGS>();
  const onclose = (): void => (open = undefined);
</script>

<header>
  <a
    href={START.story}
    onclick={(event) => {
      event.preventDefault();
      address.open(START.story);
    }}
  >
    <img src={icon} alt="" width="20" height="20" />Zero-Shot Lab
  </a>
  <Nav />
  <button
    class="icon"
    aria-label="Dark theme"
    title="Dark theme"
    aria-pressed={theme.isDark}
    onclick={() => theme.toggle()}
  >
    <Icon name="theme" />
  </button>
  <button aria-label="Teach" onclick={() => (open = "teach")}>
    <Icon name="teach" /><span>Teach</span>
  </button>
  <button aria-label="Settings" onclick={() => (open = "settings")}>
    <Icon name="settings" /><span>Settings</span>
  </button>
  <button class="primary" aria-label="Share" onclick={() => (open = "share")}>
    <Icon name="link" /><span>Share</span>
  </button>
  {#if open}<Later load={DIALOGS[open]} props={{ onclose }} isQuiet />{/if}
</header>

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.2rem 0.5rem;
    padding: 0.65rem 0;
  }

  a {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    margin-right: 1.2rem;
    font-size: 1rem;
    font-weight: 660;
    letter-spacing: -0.01em;
    text-decoration: none;
    white-space: nowrap;
  }

  /* The editor takes room from the page. */
  :global([data-mode="edit"]) span {
    display: none;
  }

  @media (width < 68rem) {
    a {
      margin-right: auto;
    }
  }

  @media (width < 34rem) {
    header {
      column-gap: 0.3rem;
    }

    header > button {
      width: 2.5rem;
      padding: 0;
    }

    span {
      display: none;
    }
  }
</style>
