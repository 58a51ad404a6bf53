import type { Changes, Lab, Reading } from "zeroshot-lab";
import { START } from "./screens.js";

/** Moves of a slider that are this close together make one step of the history. */
const GESTURE_MS = 1000;
/** Safari refuses to rewrite the address more than a few times a second. */
const REWRITE_MS = 350;

/** A change that is noticed within this long after a slider's move came from that move. */
const MOVE_MS = 100;

/** Live work that costs more, in units of Figure 2, waits to be asked for. */
const MAX_UNASKED_WORK = 0.5;

/** A link with no settings of its own, which leaves them to a lesson's step. */
export const EMPTY_LINK = "#v=1";

/** What a link holds besides the settings: a lesson and its step, and how the page is shown. */
export type PageOptions = Partial<
  Record<"lesson" | "step" | "mode" | "panel" | "controls", string>
>;

/** The text to append to a link for these page options. */
export function linkSuffix(pageOptions: PageOptions): string {
  const given = Object.entries(pageOptions).filter(([, value]) => value);
  return given.map(([name, value]) => `&${name}=${value}`).join("");
}

/** Whether an address holds no settings and no page options. The core reads that as Figure 2. */
export function isBare(lab: Lab, address: string): boolean {
  const isFigure2 = lab.read(address).link === lab.read("").link;
  const isAskedFor = /(^|[?#&]|%\w\w)experiment/.test(address);
  return isFigure2 && !isAskedFor && linkSuffix(lab.pageOptions(address)) === "";
}

/**
 * The page's settings, which live in its address.
 *
 * Results never change them. After a run, the address bar shows the link that reproduces it, but
 * `reading` and the history entry keep the settings as they were chosen: `engine=auto` stays `auto`.
 */
export class Address {
  reading: Reading;
  pageOptions = $state.raw<PageOptions>({});
  #lastMove = -Infinity;
  #isNewStep = false;
  /** The link as it was opened, including any part that could not be read. */
  #source = "";
  /** The control that was moved last, its value and the link before that, and the link since. */
  #moved: { control: string; origin: unknown; before: Reading; after: string } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #lab: Lab;
  readonly #shownLink: () => string;

  /** `shownLink` gives the link for the address bar, which may add a record of results to the settings. */
  constructor(lab: Lab, shownLink: () => string) {
    [this.#lab, this.#shownLink] = [lab, shownLink];
    this.reading = $state.raw(this.#readEntry());
    addEventListener("popstate", () => {
      this.#settle();
      this.#lastMove = -Infinity;
      this.reading = this.#readEntry();
    });
  }

  get isDamaged(): boolean {
    return this.reading.problems.length > 0;
  }

  /** Whether the link gave no settings. A link without a version still shows Figure 2. */
  get hasNoSettings(): boolean {
    const { link } = this.reading;
    return link === EMPTY_LINK || (!/\bv=/.test(this.#source) && link === this.#lab.read("").link);
  }

  get isFinite(): boolean {
    return this.reading.abilities.has_table;
  }

  /** Whether the world is too large for a link. */
  get needsFile(): boolean {
    return this.reading.live.world.startsWith("file-");
  }

  get isLiveCostly(): boolean {
    return this.reading.live_work > MAX_UNASKED_WORK;
  }

  /** Whether even the live values must wait, as a damaged link starts nothing costly. */
  get isHeld(): boolean {
    return this.isDamaged && this.isLiveCostly;
  }

  /** Whether the settings were just changed by a drag, so that more changes are likely to follow. */
  get isSliding(): boolean {
    return performance.now() - this.#lastMove < MOVE_MS;
  }

  /** Changes some settings. Throws, and changes nothing, if a value is not allowed. */
  edit(changes: Changes): void {
    this.#go(this.#lab.edit(this.reading.link, changes));
  }

  /** As `edit`, but a setting that is swept and has a live control keeps its sweep. */
  show(changes: Changes): void {
    this.edit(this.#forLiveControls(changes));
  }

  /** As `show`, for a control that is dragged. The address follows a moment later. */
  slide(changes: Changes): void {
    // A damaged link keeps its problems, as moving a slider does not show that they were read.
    const { link, problems } = this.reading;
    this.reading = { ...this.#lab.edit(link, this.#forLiveControls(changes)), problems };
    this.#isNewStep ||= performance.now() - this.#lastMove > GESTURE_MS;
    this.#lastMove = performance.now();
    this.#timer ??= setTimeout(() => this.#write(), REWRITE_MS);
  }

  /**
   * Moves a control between two values by calling `apply`, which is given the settings from before
   * the control was first moved. Back at its first value, the control restores exactly those, even
   * if it cannot express them: a slider may have started between two of its steps.
   */
  move(control: string, from: unknown, to: unknown, apply: (before: Reading) => void): void {
    const last = this.#moved;
    const goesOn = last?.control === control && last.after === this.reading.link;
    const { origin, before } = goesOn ? last : { origin: from, before: this.reading };
    apply(before);
    const isBack = to === origin && before.problems.length === 0;
    if (isBack && this.reading.link !== before.link) this.replace(before.link);
    this.#moved = { control, origin, before, after: this.reading.link };
  }

  /** Opens a link from any copy of the lab. A lesson or a mode stays, unless the link has its own. */
  open(link: string): void {
    const pageOptions = this.#lab.pageOptions(link);
    this.#go(this.#lab.read(link), link, linkSuffix(pageOptions) ? pageOptions : this.pageOptions);
  }

  /** Changes some page options, and also the settings if a `link` is given. */
  setPageOptions(changes: PageOptions, link?: string): void {
    const next = link === undefined ? this.reading : this.#lab.read(link);
    this.#go(next, link ?? (this.isDamaged ? this.#source : next.link), {
      ...this.pageOptions,
      ...changes,
    });
  }

  /** Puts a link's settings in place of the present ones, with no new step of the history. */
  replace(link: string): void {
    [this.reading, this.#source] = [this.#lab.read(link), link];
    this.#write(link);
  }

  /** Reads the original link again, as a file that it needs may have been loaded since. */
  reopen(): void {
    this.open(this.#source);
  }

  /** Shows the present link in the address bar. A damaged link stays as it came, so that it can be mended. */
  refresh(): void {
    if (!this.isDamaged) this.#write();
  }

  #forLiveControls(changes: Changes): Changes {
    const { swept, texts } = this.reading;
    const control = (name: string): string =>
      swept.includes(name) && `live_${name}` in texts ? `live_${name}` : name;
    return Object.fromEntries(
      Object.entries(changes).map(([name, value]) => [control(name), value]),
    );
  }

  #go(next: Reading, source = next.link, pageOptions = this.pageOptions): void {
    if (this.#timer) this.#write();
    const last = this.reading;
    this.#isNewStep =
      next.link + linkSuffix(pageOptions) !== last.link + linkSuffix(this.pageOptions) ||
      last.problems.length > 0;
    [this.reading, this.#source, this.pageOptions] = [next, source, pageOptions];
    this.#lastMove = -Infinity;
    this.#write(source);
  }

  #write(source = this.reading.link): void {
    // A frame shares its history with the page around it.
    const method = this.#isNewStep && window === top ? "pushState" : "replaceState";
    try {
      history[method](
        { source, pageOptions: this.pageOptions },
        "",
        this.#shownLink() + linkSuffix(this.pageOptions),
      );
    } catch {
      // Browsers refuse a flood of changes, and a sandbox may refuse all. The page goes on.
    }
    this.#settle();
  }

  #settle(): void {
    clearTimeout(this.#timer);
    [this.#timer, this.#isNewStep] = [undefined, false];
  }

  #readEntry(): Reading {
    this.#source = history.state?.source ?? location.href;
    this.pageOptions = history.state?.pageOptions ?? this.#lab.pageOptions(location.href);
    const reading = this.#lab.read(this.#source);
    if (!isBare(this.#lab, this.#source) || reading.problems.length > 0) return reading;
    this.#source = START.story;
    return this.#lab.read(this.#source);
  }
}
