import { untrack } from "svelte";
import type { Attachment } from "svelte/attachments";
import { SvelteMap } from "svelte/reactivity";

export interface Part {
  title: string;
  element: HTMLElement;
}

/**
 * The panels and controls on the page, for a lesson to point at and an embedded frame to show.
 * Links hold their names. A panel and a control may share a name, so they are listed apart.
 */
export class Panels {
  readonly panels = new SvelteMap<string, Part>();
  readonly controls = new SvelteMap<string, Part>();

  /** The panel of that name, or else the control. */
  get(name: string): Part | undefined {
    return this.panels.get(name) ?? this.controls.get(name);
  }

  /** Lists a panel for as long as it is on the page. */
  mark(title: string, name = nameOf(title)): Attachment<HTMLElement> {
    return listed(this.panels, title, name);
  }

  /** Lists a control, which is named after its setting if it has one. */
  markControl(title: string, name: string | undefined): Attachment<HTMLElement> | undefined {
    return name === undefined ? undefined : listed(this.controls, title, name);
  }
}

function listed(parts: Map<string, Part>, title: string, name: string): Attachment<HTMLElement> {
  return (element) => {
    untrack(() => parts.set(name, { title, element }));
    return () => untrack(() => parts.get(name)?.element === element && parts.delete(name));
  };
}

export function nameOf(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? ""
  );
}
