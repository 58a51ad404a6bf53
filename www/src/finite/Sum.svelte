<!-- @component The sum behind one image's indirect prediction. -->
<script lang="ts">
  import type { Flow, FlowImage } from "zeroshot-lab";
  import { clipped, percent } from "../words.js";

  const { flow, image, labels }: { flow: Flow; image: FlowImage; labels: number[] } = $props();
  const [images, names, captions] = $derived(flow.names);
  const name = $derived(clipped(images[image.index] ?? "", 40));
  const used = $derived(
    flow.captions
      .map((caption, i) => ({ ...caption, chance: image.captions[i] ?? 0 }))
      .filter(({ chance }) => chance > 0),
  );
  const share = (values: number[], label: number): string =>
    percent(values[label] ?? 0, 1).replace(".0", "");
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="scrolls" role="region" aria-label="The sum behind the prediction" tabindex="0">
  {#if image.share === 0}
    <p>
      <b>“<bdi>{name}</bdi>” never occurs:</b> all its weights are 0. It has no prediction, and it does
      not affect any result.
    </p>
  {:else}
    <table class="number">
      <thead class="note">
        <tr>
          <th>captions of “<bdi>{name}</bdi>”</th>
          {#each labels as label (label)}<th>
              probability × vote for <bdi>{clipped(names[label] ?? "", 20)}</bdi>
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each used as { index, chance, votes, terms, prompt_share } (index)}
          <tr>
            <th scope="row">
              <bdi>{clipped(captions[index] ?? "", 40)}</bdi>
              {#if prompt_share === 0}<span class="note">
                  appears in no prompt, so it gets the average vote of all prompts
                </span>{/if}
            </th>
            {#each labels as label (label)}
              <td>
                <span class="note working">{share([chance], 0)} × {share(votes, label)} =</span>
                {share(terms, label)}
              </td>
            {/each}
          </tr>
        {/each}
        {#if flow.other_terms.some((term) => term > 0)}
          <tr>
            <th scope="row">all other captions</th>
            {#each labels as label (label)}<td>{share(flow.other_terms, label)}</td>{/each}
          </tr>
        {/if}
      </tbody>
      <tfoot>
        <tr style:color="var(--indirect)">
          <th scope="row">Indirect prediction (the sum)</th>
          {#each labels as label (label)}<td>{share(image.indirect, label)}</td>{/each}
        </tr>
        <tr>
          <th scope="row">Direct prediction</th>
          {#each labels as label (label)}<td>{share(image.direct, label)}</td>{/each}
        </tr>
      </tfoot>
    </table>
  {/if}
</div>

<style>
  div {
    min-height: 9.6rem;
  }

  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 0.84rem;
  }

  th,
  td {
    padding: 0.15rem 0 0.15rem 0.6rem;
    font-weight: inherit;
    text-align: right;
  }

  th:first-child {
    padding-left: 0;
    text-align: left;
  }

  thead,
  tbody {
    border-bottom: 1px solid var(--line);
  }

  .working {
    white-space: nowrap;
  }

  tfoot {
    font-weight: 640;
  }
</style>
