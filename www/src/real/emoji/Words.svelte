<!-- @component A text field in which the words that the encoder does not know are underlined. -->
<script lang="ts">
  interface Props {
    id: string;
    value: string;
    unknown: string[];
    placeholder?: string;
    /** The field's name, where its label does not say enough. */
    label?: string;
    /** Whether it holds the names of one class. A link separates classes with semicolons. */
    isOneClass?: boolean;
    ontype: (text: string) => void;
  }

  const { id, value, unknown, placeholder, label, isOneClass = false, ontype }: Props = $props();
  const pieces = $derived(
    unknown.length > 0 ? value.split(/([\p{L}\p{N}]+(?:['’]+[\p{L}\p{N}]+)*)/u) : [],
  );
  let scrolled = $state(0);

  function read(field: HTMLInputElement): void {
    if (isOneClass && field.value.includes(";")) {
      const { selectionStart, selectionEnd } = field;
      field.value = field.value.replaceAll(";", ",");
      field.setSelectionRange(selectionStart, selectionEnd);
    }
    ontype(field.value);
  }
</script>

<div class="words">
  <input
    {id}
    type="text"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    aria-label={label}
    aria-describedby="{id}-unknown"
    {value}
    {placeholder}
    oninput={(event) => read(event.currentTarget)}
    onscroll={(event) => (scrolled = event.currentTarget.scrollLeft)}
  />
  <!-- A field cannot style its words, so an unseen copy of them lies on top. -->
  <div class="copy" aria-hidden="true">
    <span style:translate="{-scrolled}px">
      {#each pieces as piece, position (position)}{#if unknown.includes(piece)}<u>
            {piece}
          </u>{:else}{piece}{/if}{/each}
    </span>
  </div>
  <span class="copy exported" data-export="text">{value}</span>
  <span id="{id}-unknown" hidden>
    {unknown.length > 0 ? `Unknown words: ${unknown.join(", ")}` : ""}
  </span>
</div>

<style>
  .words {
    position: relative;
    display: grid;
    min-width: 0;
  }

  input {
    width: 100%;
  }

  .copy {
    position: absolute;
    inset: 0 calc(0.7rem + 1px);
    display: flex;
    align-items: center;
    overflow: hidden;
    color: transparent;
    white-space: pre;
    pointer-events: none;
  }

  .exported {
    color: inherit;
    visibility: hidden;
  }

  u {
    text-decoration: underline wavy var(--alarm) 1.5px;
    text-decoration-skip-ink: none;
    text-underline-offset: 0.2em;
  }

  @media (pointer: coarse) {
    .copy {
      font-size: 1rem;
    }
  }
</style>
