<!-- @component The paper's Figure 1: what few-shot theory assumes, beside what zero-shot needs. -->
<script lang="ts">
  import type { Population } from "zeroshot-lab";
  import Fold from "../shell/Fold.svelte";
  import type { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { estimate, signOf } from "../words.js";

  const { exact }: { exact: Answer<Population | undefined> } = $props();
  const { panels } = getApp();
  const id = $props.id();
  const CONDITIONS = [
    {
      name: "few_shot_dependence",
      title: "Few-shot theory assumes",
      claim: "that an image and its caption are independent once the label is known.",
      chain: ["image", "label", "caption"],
      measure: "few-shot dependence",
    },
    {
      name: "residual_dependence",
      title: "Zero-shot prediction needs",
      claim: "an image and its label to be independent once the caption is known.",
      chain: ["image", "caption", "label"],
      measure: "residual dependence",
    },
  ] as const;
</script>

<Fold
  title="How does zero-shot learning differ from few-shot learning?"
  hint="The paper’s Figure 1"
>
  <section class="card" aria-labelledby={id} {@attach panels.mark("Two conditions")}>
    <h3 {id}>Each needs a different condition</h3>
    <div class={["both", { stale: exact.isStale }]}>
      {#each CONDITIONS as { name, title, claim, chain, measure } (name)}
        {const found = $derived(exact.value?.[name])}
        {const sign = $derived(found && signOf(found))}
        {const holds = $derived(sign === "zero")}
        <div class="condition">
          <svg
            viewBox="0 0 250 84"
            role="img"
            aria-label="{chain[0]} and {chain[2]}, joined through {chain[1]}{sign
              ? { zero: ' alone', positive: ' and directly' }[sign]
              : ''}"
          >
            <path class="bypass" d="M35,52Q125,-22 215,52" opacity={sign === "positive" ? 1 : 0} />
            <path d="M35,64H215" />
            {#each chain as node, position (node)}
              <rect
                class={{ given: position === 1 }}
                x={3 + 90 * position}
                y="51"
                width="64"
                height="26"
                rx="13"
              />
              <text x={35 + 90 * position} y="68.5">{node}</text>
            {/each}
          </svg>
          <div>
            <p><b>{title}</b> {claim}</p>
            <p data-testid={name}>
              {#if sign}<b class={holds ? "holds" : "problem"}>
                  This condition {holds ? "holds" : "is not met"} here:
                </b>{:else if found}<b>The estimate is too uncertain to tell:</b>{/if}
              {measure} is <b class="number">{estimate(found)}</b>.
            </p>
          </div>
        </div>
      {/each}
    </div>
    <p class="note">
      Few-shot learning fits a classifier to a few labelled images. A dashed line shows dependence
      that remains when the shaded variable is known. The number measures that dependence, and is 0
      if the condition holds. Neither condition implies the other.
    </p>
  </section>
</Fold>

<style>
  .both {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: 0.6rem 2rem;
    margin: 0.2rem 0 0.5rem;
  }

  .condition {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.4rem 1rem;
  }

  .condition > div {
    display: grid;
    flex: 1 1 14rem;
    gap: 0.3rem;
  }

  svg {
    width: 15rem;
    fill: none;
    stroke: var(--ink);
    stroke-width: 1.4;
  }

  rect {
    fill: var(--card);
  }

  .given {
    fill: var(--line);
  }

  .bypass {
    stroke: var(--alarm);
    stroke-dasharray: 5 4;
    stroke-width: 2;
  }

  text {
    fill: var(--ink);
    stroke: none;
    font-size: 13px;
    text-anchor: middle;
  }

  .holds {
    color: var(--clip);
  }
</style>
