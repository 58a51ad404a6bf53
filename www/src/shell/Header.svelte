<script lang="ts">
  import { getApp } from "../state/app.js";
  import Drawer from "./Drawer.svelte";
  import Icon from "./Icon.svelte";
  import Nav from "./Nav.svelte";
  import Share from "./Share.svelte";

  const { address, theme } = getApp();
</script>

<header>
  <a
    href="#v=1&experiment=figure-2"
    onclick={(event) => {
      event.preventDefault();
      address.open("");
    }}
  >
    <img src="icon.svg" alt="" width="20" height="20" />Zero-Shot Lab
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
  <Drawer />
  <Share />
</header>

<style>
  header {
    position: relative;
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
  @media (width < 54rem) {
    a {
      margin-right: auto;
    }
  }
</style>
