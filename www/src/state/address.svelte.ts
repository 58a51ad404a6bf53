import type { Changes, Lab, Reading } from "zeroshot-lab";

/** Moves of a slider that are this close together make one step of the history. */
const GESTURE_MS = 1000;
/** Safari refuses to rewrite the address more than a few times a second. */
const REWRITE_MS = 350;

/** Live work that costs more, in units of Figure 2, waits to be asked for. */
const MAX_UNASKED_WORK = 0.5;

/** A link with no settings of its own, which leaves them to a lesson's step. */
export const BARE = "#v=1";

/** What the address holds besides the settings: a lesson and its step, and how the page is shown. */
export type Asides = Partial<Record<"lesson" | "step" | "mode" | "panel" | "controls", string>>;

/** The end of a link that holds `asides`. */
export function spelled(asides: Asides): string {
  const given = Object.entries(asides).filter(([, value]) => value);
  return given.map(([name, value]) => `&${name}=${value}`).join("");
}

/**
 * The page's settings, which live in its address.
 *
 * After a run, the address shows the link that reproduces it, with the engine that ran. The history
 * entry keeps the settings as they were chosen, so that `engine=auto` stays `auto`.
 */
export class Address {
  reading: Reading;
  asides = $state.raw<Asides>({});
  #ran = $state.raw<Reading>();
  #lastMove = -Infinity;
  #isNewStep = false;
  #source = "";
  /** The control that was moved last, its value and the link before that, and the link since. */
  #moved: { control: string; origin: unknown; before: Reading; after: string } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #lab: Lab;

  constructor(lab: Lab) {
    this.#lab = lab;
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

  /** Whether its link gave no settings. One without a version shows Figure 2 all the same. */
  get isBare(): boolean {
    const { link } = this.reading;
    return link === BARE || (!/\bv=/.test(this.#source) && link === this.#lab.read("").link);
  }

  get isFinite(): boolean {
    return this.reading.live.world !== "gaussian";
  }

  /** Whether its world is too large for a link. */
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

  /** The fragment that reproduces what is on the page. */
  get link(): string {
    const { link, texts, rows_key } = this.reading;
    if (this.#ran?.rows_key !== rows_key) return link;
    const view = this.#lab.settings.filter(({ stage }) => stage === "view");
    const changes = Object.fromEntries(view.map(({ name }) => [name, texts[name]]));
    return this.#lab.edit(this.#ran.link, changes).link;
  }

  /** Throws, and changes nothing, if a value is not allowed. */
  edit(changes: Changes): void {
    this.#go(this.#lab.edit(this.reading.link, changes));
  }

  /** As `edit`, but a setting that is swept and has a live control keeps its sweep. */
  show(changes: Changes): void {
    this.edit(this.#ofControls(changes));
  }

  /** As `show`, for a control that is dragged. The address follows a moment later. */
  slide(changes: Changes): void {
    // Looking around is no sign that a damaged link's problems have been read.
    const { link, problems } = this.reading;
    this.reading = { ...this.#lab.edit(link, this.#ofControls(changes)), problems };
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
    const asides = this.#lab.asides(link);
    this.#go(this.#lab.read(link), link, spelled(asides) ? asides : this.asides);
  }

  /** Changes some asides, and with them the settings if a `link` is given. */
  turn(changes: Asides, link?: string): void {
    const next = link === undefined ? this.reading : this.#lab.read(link);
    this.#go(next, link ?? (this.isDamaged ? this.#source : next.link), {
      ...this.asides,
      ...changes,
    });
  }

  /** Puts a link's settings in place of the present ones, with no new step of the history. */
  replace(link: string): void {
    [this.reading, this.#source, this.#ran] = [this.#lab.read(link), link, undefined];
    this.#write(link);
  }

  /** Reads the link as it came once more, as a file that it needs may have been loaded since. */
  reopen(): void {
    this.open(this.#source);
  }

  /** Records the link of a finished run, or that there is none. */
  stamp(link: string | undefined): void {
    this.#ran = link === undefined ? undefined : this.#lab.read(link);
    // A damaged link stays as it came, so that it can be mended.
    if (link && !this.isDamaged) this.#write();
  }

  #ofControls(changes: Changes): Changes {
    const { swept, texts } = this.reading;
    const control = (name: string): string =>
      swept.includes(name) && `live_${name}` in texts ? `live_${name}` : name;
    return Object.fromEntries(
      Object.entries(changes).map(([name, value]) => [control(name), value]),
    );
  }

  #go(next: Reading, source = next.link, asides = this.asides): void {
    if (this.#timer) this.#write();
    const last = this.reading;
    if (next.live.engine !== last.live.engine || next.fingerprint !== last.fingerprint) {
      this.#ran = undefined;
    }
    this.#isNewStep =
      next.link + spelled(asides) !== last.link + spelled(this.asides) || last.problems.length > 0;
    [this.reading, this.#source, this.asides] = [next, source, asides];
    this.#lastMove = -Infinity;
    this.#write(source);
  }

  #write(source = this.reading.link): void {
    // A frame shares its history with the page around it.
    const method = this.#isNewStep && window === top ? "pushState" : "replaceState";
    try {
      history[method]({ source, asides: this.asides }, "", this.link + spelled(this.asides));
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
    this.asides = history.state?.asides ?? this.#lab.asides(location.href);
    return this.#lab.read(this.#source);
  }
}
