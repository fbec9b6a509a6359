// Rewinding. Keel gives the same bits for the same calls, so a snapshot now and then, and the calls made since, lead back to
// any step exactly.

export interface Keepsake {
  restore(): void;
  dispose(): void;
}

/** What was done between two steps. */
export interface Moment {
  /** Changes that were made at once, such as a slider's. */
  edits: (() => void)[];
  /** What the player held as the next step was taken. */
  input?: (() => void) | undefined;
}

const STEPS_BETWEEN_SNAPSHOTS = 20;

export class History {
  readonly #snapshots: { step: number; keepsake: Keepsake }[] = [];
  readonly #moments = new Map<number, Moment>();
  #last = 0;

  get first(): number {
    return this.#snapshots[0]?.step ?? 0;
  }

  get last(): number {
    return this.#last;
  }

  /** Notes that a new step has been reached, and keeps at most `capacity` snapshots. */
  reach(step: number, capacity: number, keep: () => Keepsake): void {
    this.#last = step;
    if (step % STEPS_BETWEEN_SNAPSHOTS !== 0) return;
    const first = this.first;
    for (const { keepsake } of this.#snapshots.splice(0, this.#snapshots.length + 1 - capacity)) keepsake.dispose();
    this.#snapshots.push({ step, keepsake: keep() });
    for (let old = first; old < this.first; old++) this.#moments.delete(old);
  }

  /** The moment after `step`, to be added to. What once came later is forgotten. */
  branch(step: number): Moment {
    for (; this.#last > step; this.#last--) this.#moments.delete(this.#last);
    while ((this.#snapshots.at(-1)?.step ?? 0) > step) this.#snapshots.pop()?.keepsake.dispose();
    const moment = this.#moments.get(step) ?? { edits: [] };
    this.#moments.set(step, moment);
    return moment;
  }

  /** Goes to a step from `first` to `last`. `advance` takes one step with the input that it had. */
  replay(step: number, advance: (input: Moment["input"]) => void): void {
    const start = this.#snapshots.findLast((snapshot) => snapshot.step <= step);
    if (!start) return;
    start.keepsake.restore();
    for (let now = start.step; now <= step; now++) {
      const moment = this.#moments.get(now);
      for (const edit of moment?.edits ?? []) edit();
      if (now < step) advance(moment?.input);
    }
  }

  dispose(): void {
    for (const { keepsake } of this.#snapshots.splice(0)) keepsake.dispose();
  }
}
