import type { Guide, Name, ShownName } from '../guide_types.ts';
import type { Ground } from './ground.ts';
import { type Box, Labels } from './labels.ts';
import type { Lens } from './lens.ts';
import type { Pen } from './lettering.ts';
import { Sightlines } from './sightlines.ts';
import { Tracks } from './tracks.ts';

/** What is to be drawn. */
export interface Subject {
  names: readonly Name[];
  flight: Guide['flight'];
  /** The name that was last flown to. */
  chosen?: Name;
  /** What the page lays over the picture, in the lens's pixels. */
  covered?: readonly Box[];
}

/** The labels and tracks of one moving view. */
export class Drawing {
  readonly sightlines: Sightlines;
  readonly #labels: Labels;
  readonly #tracks: Tracks;
  #names: readonly Name[] | undefined;

  constructor(ground: Ground) {
    this.sightlines = new Sightlines(ground);
    this.#labels = new Labels(this.sightlines);
    this.#tracks = new Tracks(this.sightlines);
  }

  get shown(): ShownName[] {
    return this.#labels.shown;
  }

  get empty(): boolean {
    return !this.#tracks.shows && this.shown.length === 0;
  }

  /** The next picture would differ, even from the same view. */
  get changing(): boolean {
    return this.#labels.changing;
  }

  /** With what the sightlines show so far, `seconds` after the last time. */
  arrange(lens: Lens, { names, flight, chosen, covered = [] }: Subject, seconds: number): void {
    if (names !== this.#names) for (const part of [this.#labels, this.#tracks]) part.setNames(names);
    this.#names = names;
    this.#labels.arrange(lens, seconds, chosen, covered);
    this.#tracks.arrange(lens, flight);
  }

  /** `ratio` is the pen's pixels for each of the lens's. */
  draw(pen: Pen, ratio: number): void {
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    this.#tracks.draw(pen);
    pen.resetTransform();
    this.#labels.draw(pen, ratio);
  }
}
