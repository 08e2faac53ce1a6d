import type { Vec3 } from 'farfield';
import { add, distance, dot, pointOf, subtract, unit } from '../editor/vectors.ts';
import { numberIn } from './fields.ts';
import type { Gesture, Mark, Pointer } from './gesture.ts';
import { type Drafted, Stroking } from './stroking.ts';

/** Between a stroke's points, as a share of its radius. */
const spacing = 0.3;
/** A longer stroke goes on as a new one. */
const mostPoints = 200;
/** Held still for longer than a click, the brush bores on by so many radii a second. */
const clickSeconds = 0.4;
const boringPace = 1.5;
/** A ray that grazes the stroke's plane would carry it to the horizon. */
const longestStepRadii = 12;

interface Stroke extends Drafted {
  keys: Pointer;
  path: Vec3[];
  /** Of the rock where it began, and the way of the ray to its last point. */
  normal: Vec3;
  way: Vec3;
  heldSeconds: number;
}

/** A ball that is dragged over rock. One that shapes it keeps to the plane it began in, or it would chase its own pit. */
export class Carving extends Stroking<Stroke> implements Gesture {
  down(pointer: Pointer): void {
    const { ground, normal = [0, 1, 0], eye } = pointer;
    if (!ground) return;
    const draft = this.bench.begin(this.tool.label.toLowerCase());
    const way = eye ? unit(subtract(ground, eye)) : add([0, 0, 0], normal, -1);
    this.stroke = { draft, keys: pointer, path: [], normal, way, heldSeconds: 0 };
    this.#extend(this.stroke, ground);
  }

  drag(pointer: Pointer): void {
    const stroke = this.stroke;
    const last = stroke?.path.at(-1);
    if (!stroke || !last) return;
    const point = this.#shapes(stroke) ? this.#inPlane(stroke, last, pointer) : pointer.ground;
    if (!point || distance(last, point) < spacing * this.#radius) return;
    stroke.heldSeconds = 0;
    stroke.way = pointer.way ?? stroke.way;
    if (distance(last, point) < longestStepRadii * this.#radius) this.#extend(stroke, point);
    else if (!this.#shapes(stroke)) this.#startAnew(stroke, point);
  }

  hold(seconds: number): void {
    const stroke = this.stroke;
    const last = stroke?.path.at(-1);
    if (!stroke || !last || !this.#shapes(stroke)) return;
    if ((stroke.heldSeconds += seconds) < clickSeconds + spacing / boringPace) return;
    stroke.heldSeconds = clickSeconds;
    const fills = this.#editOf(stroke).type === 'fill';
    const next = add(last, stroke.way, (fills ? -spacing : spacing) * this.#radius);
    // Rock that grows towards the eye stops short of it.
    if (!stroke.keys.eye || distance(next, stroke.keys.eye) > 2 * this.#radius || !fills) this.#extend(stroke, next);
  }

  marks(hover: Pointer | undefined): Mark[] {
    const at = this.stroke?.path.at(-1) ?? hover?.ground;
    return at ? [{ kind: 'ball', at, radius: this.#radius }] : [];
  }

  get #radius(): number {
    return numberIn(this.bench.toolbox.valuesOf(this.tool), 'radius');
  }

  #shapes({ keys }: Stroke): boolean {
    return this.tool.id === 'dig' && !keys.smooth;
  }

  #inPlane({ normal }: Stroke, last: Vec3, { eye, way }: Pointer): Vec3 | undefined {
    if (!eye || !way) return undefined;
    const along = dot(subtract(last, eye), normal) / dot(way, normal);
    return along > 0 && Number.isFinite(along) ? add(eye, way, along) : undefined;
  }

  #editOf({ path, keys }: Stroke) {
    return this.bench.toolbox.editOf(this.tool, { path: [...path] }, keys);
  }

  #extend(stroke: Stroke, [x, y, z]: Vec3): void {
    const place = this.bench.inside([x, z]);
    const point = pointOf([place[0], y, place[1]]);
    stroke.path.push(point);
    stroke.draft.set(this.#editOf(stroke));
    if (stroke.path.length === mostPoints) this.#startAnew(stroke, point);
  }

  #startAnew({ keys, normal }: Stroke, ground: Vec3): void {
    this.up();
    this.down({ ...keys, normal, ground });
  }
}
