<script lang="ts" module>
  let isButtonPressed = false;
  addEventListener("mousedown", ({ target }) => {
    isButtonPressed =
      target instanceof Element && target.closest("button, summary, label, a") !== null;
  });
  for (const end of ["mouseup", "keydown"]) addEventListener(end, () => (isButtonPressed = false));
</script>

<!-- @component One setting's control. A refused value stays in it, with the reason. -->
<script lang="ts">
  import { flushSync } from "svelte";
  import type { Description } from "zeroshot-lab";
  import { getApp } from "../state/app.js";
  import { messageOf, worldName } from "../words.js";

  const { setting, isSwept = false }: { setting: Description; isSwept?: boolean } = $props();
  const { address } = getApp();
  const id = $props.id();
  const text = $derived(address.reading.texts[setting.name] ?? "");
  const listed = $derived(text.split(","));
  let typed = $derived(text);
  let refusal = $state<{ of: string; reason: string }>();
  const reason = $derived(refusal?.of === typed ? refusal.reason : undefined);

  function apply(value: string): void {
    try {
      address.edit({ [setting.name]: value });
      [typed, refusal] = [text, undefined];
    } catch (error) {
      [typed, refusal] = [value, { of: value, reason: messageOf(error) }];
    }
  }

  /**
   * A field is left as soon as a button is pressed. Applying it then could move that button from
   * under the pointer and lose the click, so it is applied on release, just before the click.
   */
  function applyTyped(): void {
    if (!isButtonPressed) return apply(typed);
    addEventListener("mouseup", () => flushSync(() => apply(typed)), { once: true, capture: true });
  }

  function toggle(choice: string): void {
    const others = listed.filter((word) => word !== choice);
    const isOn = others.length < listed.length;
    const value = (isOn ? others : [...listed, choice]).join();
    address.move(`${id} ${choice}`, isOn, !isOn, () => apply(value));
  }
</script>

<div class={["setting", { swept: isSwept }]}>
  {#if setting.name === "series" || (isSwept && setting.choices.length > 0)}
    <code {id}>{setting.name}</code>
    <div class="choices" role="group" aria-labelledby={id}>
      {#each setting.choices as choice (choice)}
        {const checked = $derived(listed.includes(choice))}
        <label class="toggle">
          <input
            type="checkbox"
            {checked}
            disabled={checked && listed.length === 1}
            onchange={() => toggle(choice)}
          />
          <code>{choice}</code>
        </label>
      {/each}
    </div>
  {:else}
    <label for={id}><code>{setting.name}</code></label>
    {#if setting.choices.length > 0}
      <select {id} value={text} onchange={(event) => apply(event.currentTarget.value)}>
        {#each new Set([...setting.choices, text]) as choice (choice)}
          <option value={choice}>{setting.name === "world" ? worldName(choice) : choice}</option>
        {/each}
      </select>
    {:else}
      <input
        {id}
        type="text"
        autocomplete="off"
        spellcheck="false"
        aria-invalid={reason !== undefined}
        aria-describedby="{id}-help"
        bind:value={typed}
        onchange={applyTyped}
      />
    {/if}
  {/if}
  {#if reason}<p class="problem" role="alert">{reason}</p>{/if}
  <p class="note" id="{id}-help">
    {setting.help}
    {#if setting.choices.length === 0}Enter {setting.allowed}.{/if}
    {#if address.reading.unread.includes(setting.name)}<i>
        It has no effect with the current settings.
      </i>{/if}
  </p>
</div>

<style>
  .setting {
    display: grid;
    grid-template-columns: 1fr 10rem;
    align-items: center;
    gap: 0.15rem 0.5rem;
    margin-top: 0.7rem;
    break-inside: avoid;
  }

  .swept {
    grid-template-columns: auto minmax(0, 1fr);
  }

  p,
  .choices {
    grid-column: 1 / -1;
  }

  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1rem;
  }

  [aria-invalid="true"] {
    border-color: var(--alarm);
  }
</style>
