import type { Vec3 } from 'farfield';
import { placeOf, type Vec2 } from '../editor/vectors.ts';
import { freeId, handleUnder } from './features.ts';
import { numberIn, type Values } from './fields.ts';
import type { Bench, Command, Gesture, Mark, Pointer } from './gesture.ts';
import { archOver, tunnelThrough } from './spans.ts';
import type { Tool } from './table.ts';

/** Each click adds a point to a path or a polygon, which shows in the world as soon as it has enough of them. */
export class Outlining implements Gesture {
  readonly #bench: Bench;
  readonly #tool: Tool;
  readonly #closed: boolean;
  #points: Vec2[] = [];
  /** Of the ground where each was put. */
  readonly #heights: number[] = [];
  #draft: ReturnType<Bench['begin']> | undefined;
  #first: { keys: Pointer; more: Values } | undefined;
  /** `ends` if letting go without a move finishes the outline. */
  #held: { index: number; ends: boolean; from: Vec2 } | undefined;

  constructor(bench: Bench, tool: Tool) {
    this.#bench = bench;
    this.#tool = tool;
    this.#closed = tool.gesture !== 'path' && tool.gesture !== 'span';
  }

  get unfinished(): boolean {
    // An undo, or any other change, ends the draft.
    if (this.#draft?.open === false) this.#forget();
    return this.#points.length > 0;
  }

  down(pointer: Pointer): void {
    const index = this.unfinished ? handleUnder(this.#bench, this.#points, pointer) : -1;
    if (index >= 0) {
      const ends = index === this.#points.length - 1 || (index === 0 && this.#closed);
      this.#held = { index, ends, from: pointer.screen };
    } else if (pointer.ground) {
      const isFeature = this.#tool.gesture !== 'brush';
      this.#first ??= { keys: pointer, more: isFeature ? { id: freeId(this.#tool.id, this.#bench.features) } : {} };
      this.#held = { index: this.#points.length, ends: false, from: pointer.screen };
      this.#heights[this.#points.length] = pointer.ground[1];
      this.#points.push(this.#bench.inside(placeOf(pointer.ground)));
      this.refresh();
    }
  }

  drag({ ground, screen }: Pointer): void {
    const held = this.#held;
    if (!held || !ground || Math.hypot(screen[0] - held.from[0], screen[1] - held.from[1]) < 4) return;
    held.ends = false;
    this.#heights[held.index] = ground[1];
    this.#points[held.index] = this.#bench.inside(placeOf(ground));
    this.refresh();
  }

  up(): void {
    if (this.#held?.ends && this.#enough) this.leave();
    this.#held = undefined;
  }

  command(command: Command): void {
    if (!this.unfinished) return;
    if (command === 'finish') return this.leave();
    this.#points = command === 'delete' ? this.#points.slice(0, -1) : [];
    this.#held = undefined;
    this.refresh();
  }

  leave(): void {
    this.#draft?.finish();
    this.#forget();
  }

  refresh(): void {
    if (!this.unfinished || !this.#enough) {
      this.#draft?.cancel();
      this.#draft = undefined;
      if (this.#points.length === 0) this.#forget();
      return;
    }
    const shape = this.#closed ? { polygon: [...this.#points] } : { path: this.#path };
    this.#draft ??= this.#bench.begin(this.#tool.label.toLowerCase());
    this.#draft.set(this.#bench.toolbox.editOf(this.#tool, shape, this.#first?.keys, this.#first?.more));
  }

  marks(hover: Pointer | undefined): Mark[] {
    const points = this.unfinished ? this.#points : [];
    const marks: Mark[] = [{ kind: 'line', points, closed: this.#closed }];
    if (hover?.ground && !this.#held) {
      const at = placeOf(hover.ground);
      const ends = [...points.slice(-1), at, ...points.slice(0, this.#closed ? 1 : 0)];
      marks.push({ kind: 'line', points: ends, faint: true }, { kind: 'handle', at, faint: true });
    }
    return [
      ...marks,
      ...points.map((at, index): Mark => ({ kind: 'handle', at, chosen: index === points.length - 1 })),
    ];
  }

  get #path(): (Vec2 | Vec3)[] {
    if (this.#tool.gesture !== 'span') return [...this.#points];
    const clicks = this.#points.map(([x, z], index): Vec3 => [x, this.#heights[index] ?? 0, z]);
    const edit = this.#bench.toolbox.editOf(this.#tool, { path: [] }, this.#first?.keys);
    return edit.type === 'fill' ? archOver(clicks) : tunnelThrough(clicks, numberIn({ ...edit } as Values, 'floor'));
  }

  get #enough(): boolean {
    return this.#points.length >= (this.#closed ? 3 : 2);
  }

  #forget(): void {
    this.#points = [];
    this.#draft = this.#first = this.#held = undefined;
  }
}
