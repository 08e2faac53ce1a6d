import type { Vec3 } from 'farfield';
import { add, apart, hundredths, placeOf, pointOf, type Vec2 } from '../editor/vectors.ts';
import { numberIn, type Values } from './fields.ts';
import { freeId } from './features.ts';
import type { Gesture, Mark, Pointer } from './gesture.ts';
import { type Drafted, Stroking } from './stroking.ts';
import type { Shape } from './toolbox.ts';

/** Between a stroke's points, as a share of its radius. */
const spacing = 0.2;
/** A longer stroke goes on as a new one. */
const mostPoints = 1000;
/** A click is shorter than this, and adds just the tool's height. */
const clickSeconds = 0.5;
/** In metres, between a light and the wall that was clicked. */
const lightGap = 1.5;

interface Stroke extends Drafted {
  keys: Pointer;
  path: Vec2[];
  pressure: number[];
  more: Values;
  heldSeconds: number;
  /** Of what hangs in the air. */
  point?: Vec3;
}

/** One press of the pointer makes one edit: along its path, between its ends, or where it is let go. */
export class Brushing extends Stroking<Stroke> implements Gesture {
  down(pointer: Pointer): void {
    if (!pointer.ground) return;
    const { id, gesture, label } = this.tool;
    const more: Record<string, Values[string]> = {};
    if (gesture === 'at') more.id = freeId(id, this.bench.features);
    this.stroke = {
      draft: this.bench.begin(label.toLowerCase()),
      keys: pointer,
      path: [],
      pressure: [],
      more,
      heldSeconds: 0,
    };
    this.drag(pointer);
  }

  drag(pointer: Pointer): void {
    const stroke = this.stroke;
    if (!stroke || !pointer.ground) return;
    const place = this.bench.inside(placeOf(pointer.ground));
    const last = stroke.path.at(-1);
    const { gesture } = this.tool;
    const least = gesture === 'brush' ? spacing * this.bench.toolbox.radius : 0.01;
    if (last && apart(last, place) < least) return;
    // What was piled up stays where it is, and does not follow the brush.
    if (stroke.heldSeconds > clickSeconds) return this.#startAnew(stroke, pointer);
    if (gesture === 'brush') stroke.path.push(place);
    else stroke.path = [...stroke.path.slice(0, gesture === 'line' ? 1 : 0), place];
    if (gesture === 'brush' && stroke.keys.pressure !== undefined)
      stroke.pressure.push(hundredths(pointer.pressure ?? 0));
    if (this.tool.id === 'light') stroke.point = pointOf(add(pointer.ground, pointer.normal ?? [0, 1, 0], lightGap));
    this.#show(stroke);
    if (stroke.path.length === mostPoints) this.#startAnew(stroke, pointer);
  }

  hold(seconds: number): void {
    const stroke = this.stroke;
    const { builds } = this.tool;
    if (!builds || stroke?.path.length !== 1 || (stroke.heldSeconds += seconds) <= clickSeconds) return;
    const amount = numberIn(this.bench.toolbox.valuesOf(this.tool), builds);
    stroke.more = { [builds]: hundredths(amount * (1 + stroke.heldSeconds - clickSeconds)) };
    this.#show(stroke);
  }

  marks(hover: Pointer | undefined): Mark[] {
    if (!hover?.ground) return [];
    const at = placeOf(hover.ground);
    if (this.tool.gesture === 'at') return [{ kind: 'handle', at, faint: true }];
    const { toolbox } = this.bench;
    const core = toolbox.radius * (1 - toolbox.softnessOf(this.tool));
    const marks: Mark[] = [{ kind: 'ring', at, radius: toolbox.radius }];
    if (core > 0) marks.push({ kind: 'ring', at, radius: core, faint: true });
    if (this.tool.gesture === 'line' && this.stroke) marks.push({ kind: 'line', points: this.stroke.path });
    return marks;
  }

  #startAnew({ keys }: Stroke, { ground, pressure }: Pointer): void {
    this.up();
    this.down({ ...keys, ground, pressure });
  }

  #show({ draft, path, pressure, keys, more, point }: Stroke): void {
    const [at] = path;
    if (!at || (this.tool.gesture === 'line' && path.length < 2)) return;
    const stroke = { path: [...path], pressure: pressure.length > 0 ? [...pressure] : undefined };
    const shape: Shape = this.tool.gesture === 'at' ? { at: point ?? at } : stroke;
    draft.set(this.bench.toolbox.editOf(this.tool, shape, keys, more));
  }
}
