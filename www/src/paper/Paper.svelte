<!-- @component An index of the paper, and the figure of the one result that no other screen shows. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import Decisions from "./Decisions.svelte";
  import { ENTRIES } from "./entries.js";

  const { address } = getApp();

  function follow(event: MouseEvent, link: string): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    address.open(link);
    if (address.reading.live.screen !== "paper") scrollTo(0, 0);
    else document.getElementById("decisions")?.scrollIntoView();
  }
</script>

<h1>What does the paper claim?</h1>
<p class="lead">
  The paper is <a href="https://arxiv.org/abs/2507.09128">
    <i>A Generalization Theory for Zero-Shot Prediction</i>
  </a>, by Ronak Mehta and Zaid Harchaoui (ICML 2025). Its main results are summarised informally
  here, each with an experiment that shows it.
</p>

<dl class="card">
  {#each ENTRIES as { name, statement, shown, link } (name)}
    <div>
      <dt>{name}</dt>
      <dd>{statement}</dd>
      <dd>
        {#if link}<a href={link} onclick={(event) => follow(event, link)}>{shown}</a>
        {:else}<span class="note">{shown}</span>{/if}
      </dd>
    </div>
  {/each}
</dl>

<Decisions />

<style>
  dl {
    margin: 0;
    padding-block: 0.2rem;
  }

  div {
    display: grid;
    gap: 0.1rem 1.2rem;
    padding: 0.5rem 0;
  }

  div + div {
    border-top: 1px solid var(--line);
  }

  dt {
    font-weight: 620;
  }

  dd {
    margin: 0;
  }

  dd a {
    display: inline-block;
    min-height: 1.5rem;
    color: var(--indirect);
  }

  @media (width >= 44rem) {
    div {
      grid-template-columns: 9rem 1fr 15rem;
    }
  }
</style>
