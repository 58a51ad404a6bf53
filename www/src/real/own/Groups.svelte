<!-- @component The accuracy by groups of classes. -->
<script lang="ts">
  import type { Groups } from "zeroshot-lab/embeddings";
  import Card from "../../draw/Card.svelte";
  import { percent } from "../../words.js";
  import { type Gallery, type Shown, ofGroup } from "./galleries.js";
  import Ranked from "./Ranked.svelte";

  interface Props {
    groups: Groups;
    shown: Shown;
    colour: string;
    onshow: (gallery: Gallery) => void;
  }

  const { groups, shown, colour, onshow }: Props = $props();
  const BARS =
    "The bars show the share of each group’s images that are put in the right group. The share that is also in the right class follows in brackets.";
  const finding = $derived(
    `Overall, ${percent(groups.right_group, 1)} of the images are put in the right group.`,
  );
</script>

<Card
  title="Accuracy by group"
  keys={[]}
  canEmbed={false}
  details={[finding, BARS]}
  summary={() => finding}
  table={() => [
    ["group", "images", "right_group", "top1"],
    ...groups.groups.map((own) => [own.name, own.images, own.right_group, own.top1]),
  ]}
>
  <Ranked
    items={groups.groups.map((own) => ({
      label: own.name,
      value: own.right_group,
      text: `${percent(own.right_group)} (${percent(own.top1)})`,
      open: () => onshow(ofGroup(shown, own)),
    }))}
    {colour}
    full={1}
  />
  {#snippet notes()}
    <p class="lesson">{finding}</p>
    <p class="note last">{BARS}</p>
  {/snippet}
</Card>
