<!-- @component Text whose terms explain themselves, each where it first stands. -->
<script lang="ts" module>
  import { GLOSSARY } from "../glossary.js";

  const TERMS = Object.keys(GLOSSARY).sort((a, b) => b.length - a.length);
  const PATTERN = new RegExp(String.raw`(?<![\p{L}-])((?:${TERMS.join("|")})s?)(?![\p{L}-])`, "iu");

  /** The text in pieces, where those that are a term have a meaning. */
  function pieces(text: string): [words: string, meaning: string | undefined][] {
    const parts = text.split(PATTERN);
    const meanings = parts.map((part, i) =>
      i % 2 ? GLOSSARY[part.toLowerCase().replace(/s$/, "")] : undefined,
    );
    return parts.map((part, i) => [
      part,
      meanings.indexOf(meanings[i]) === i ? meanings[i] : undefined,
    ]);
  }
</script>

<script lang="ts">
  import Term from "./Term.svelte";

  const { text }: { text: string } = $props();
</script>

{#each pieces(text) as [words, meaning], position (position)}{#if meaning}<Term
      {words}
      {meaning}
    />{:else}{words}{/if}{/each}
