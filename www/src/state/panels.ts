import { untrack } from "svelte";
import type { Attachment } from "svelte/attachments";
import { SvelteMap } from "svelte/reactivity";

interface Panel {
  title: string;
  element: HTMLElement;
  isControl: boolean;
}

/** The panels and controls on the page, for a lesson to point at and a frame to show. Links hold their names. */
export class Panels extends SvelteMap<string, Panel> {
  /** Lists an element for as long as it is on the page. */
  mark(title: string, name = nameOf(title), isControl = false): Attachment<HTMLElement> {
    return (element) => {
      untrack(() => this.set(name, { title, element, isControl }));
      return () => untrack(() => this.get(name)?.element === element && this.delete(name));
    };
  }

  /** The same for a control, which is named after its setting if it has one. */
  markControl(title: string, name: string | undefined): Attachment<HTMLElement> | undefined {
    return name === undefined ? undefined : this.mark(title, name, true);
  }
}

export function nameOf(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? ""
  );
}
