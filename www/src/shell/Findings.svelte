<script lang="ts" module>
  import type { Changes } from "zeroshot-lab";

  export interface Finding {
    claim: string;
    reason: string;
    /** What shows it, in the paper's world. */
    changes: Changes;
  }
</script>

<!-- @component Points to take away, each with the settings that show it. -->
<script lang="ts">
  import { getApp } from "../state/app.js";
  import Explained from "./Explained.svelte";

  const { findings }: { findings: Finding[] } = $props();
  const { lab, address } = getApp();
  const { prompt_spread, top_k } = lab.read("").live;
  const papers = lab.settings.filter(({ stage }) => stage === "world");
  const PLAIN: Changes = {
    ...Object.fromEntries(papers.map((setting) => [setting.name, setting.default])),
    prompt_spread,
    top_k,
  };
</script>

<ul class="extra">
  {#each findings as { claim, reason, changes } (claim)}
    <li>
      <b>{claim}</b>
      <Explained text={reason} />
      <button
        class="inline"
        onclick={(event) => {
          address.show({ ...PLAIN, ...changes });
          event.currentTarget
            .closest("ul")
            ?.previousElementSibling?.scrollIntoView({ block: "nearest" });
        }}
      >
        Show me<span class="visually-hidden">: {claim}</span>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr));
    gap: 0.6rem 1.5rem;
    padding: 0.2rem 0;
    list-style: none;
  }

  li {
    padding-left: 0.7rem;
    border-left: 3px solid var(--indirect);
    color: var(--muted);
    font-size: 0.84rem;
  }

  b {
    display: block;
    color: var(--ink);
  }

  button {
    color: var(--indirect);
  }
</style>
