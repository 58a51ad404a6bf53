<!-- @component A scene's likeliest captions, the vote of each, and the two predictors' answers. -->
<script lang="ts">
  import Vote from "./Vote.svelte";
  import { Answer } from "../state/answer.svelte.js";
  import { getApp } from "../state/app.js";
  import { percent } from "../words.js";

  interface Props {
    scene: number;
    /** The most captions to list. */
    rows: number;
    /** Whether to show the votes and the answers, which depend on the prompts. */
    showsVotes?: boolean;
  }

  const { scene, rows, showsVotes = true }: Props = $props();
  const { lab, address } = getApp();
  const flow = new Answer(
    () => `${address.reading.world_key} ${scene}`,
    () => lab.flow(address.reading.link, scene),
  );
  const image = $derived(flow.value?.images.find(({ index }) => index === flow.value?.pointed_at));
  const captions = $derived(
    (flow.value?.captions ?? [])
      .map(({ index, votes }, i) => {
        return { text: flow.value?.names[2][index], votes, share: image?.captions[i] ?? 0 };
      })
      .filter(({ share }) => share > 0)
      .sort((a, b) => b.share - a.share)
      .slice(0, rows),
  );
</script>

{#if flow.error}
  <p class="problem" role="alert">{flow.error}</p>
{:else if image?.share === 0}
  <p>This scene never occurs with these settings.</p>
{:else if image}
  <table class={{ stale: flow.isStale }}>
    <thead class="note">
      <tr>
        <th scope="col">The picture’s likeliest captions</th>
        <th scope="col" class="chance">Probability</th>
        {#if showsVotes}<th scope="col" class="vote">The caption’s vote</th>{/if}
      </tr>
    </thead>
    <tbody>
      {#each captions as { text, votes, share } (text)}
        <tr>
          <th scope="row">“{text}”</th>
          <td class="number chance">{percent(share)}</td>
          {#if showsVotes}<td><Vote shares={votes} /></td>{/if}
        </tr>
      {/each}
    </tbody>
    {#if showsVotes}<tfoot>
        <tr data-testid="indirect">
          <th scope="row" colspan="2" class="indirect">Indirect: weighted average of all votes</th>
          <td><Vote shares={image.indirect} /></td>
        </tr>
        <tr data-testid="direct">
          <th scope="row" colspan="2">Direct: learned from labels</th>
          <td><Vote shares={image.direct} /></td>
        </tr>
      </tfoot>{/if}
  </table>
{/if}

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: clamp(0.78rem, 1.9cqw, 0.92rem);
    line-height: 1.2;
  }

  th,
  td {
    padding: 0.17rem 0;
    font-weight: 440;
    text-align: left;
  }

  .chance {
    width: 3.6rem;
    padding-inline: 0.3rem 0.6rem;
    text-align: right;
  }

  .vote {
    width: 38%;
  }

  tbody tr:last-child > * {
    padding-bottom: 0.5rem;
  }

  tfoot tr:first-child > * {
    padding-top: 0.5rem;
    border-top: 1px solid var(--edge);
  }

  tfoot th {
    font-weight: 640;
  }

  .indirect {
    color: var(--indirect);
  }
</style>
