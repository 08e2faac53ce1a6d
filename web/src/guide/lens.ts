import type { Camera, Vec3 } from '../types.ts';
import { cross, lengthOf, toward, unitOr } from './geometry.ts';

const earthRadius = 6_371_000;
const nearMetres = 0.2;

export interface Projected {
  x: number;
  y: number;
  /** Metres along the view's axis. */
  depth: number;
  /** False too near the eye or behind it, where `x` and `y` mean nothing. */
  ahead: boolean;
}

/** The View of core/view.h. A call into the engine for each of thousands of points would cost more than a frame. */
export class Lens {
  readonly eye: Vec3;
  readonly width: number;
  readonly height: number;
  /** The size in pixels of one metre at one metre's distance. */
  readonly focal: number;
  /** A point `d` metres from the eye is drawn `curvature * d * d` lower. */
  readonly curvature: number;
  readonly #forward: Vec3;
  readonly #right: Vec3;
  readonly #up: Vec3;

  constructor({ eye, at, up = [0, 1, 0], fov = 60 }: Camera, width: number, height: number, curved: boolean) {
    this.eye = eye;
    this.width = width;
    this.height = height;
    this.focal = height / 2 / Math.tan((fov * Math.PI) / 360);
    this.curvature = curved ? 0.5 / earthRadius : 0;
    this.#forward = unitOr(toward(eye, at), [0, 0, -1]);
    this.#right = unitOr(cross(this.#forward, up), [1, 0, 0]);
    this.#up = cross(this.#right, this.#forward);
  }

  distanceTo(x: number, y: number, z: number): number {
    return lengthOf(x - this.eye[0], y - this.eye[1], z - this.eye[2]);
  }

  project(x: number, y: number, z: number): Projected {
    const east = x - this.eye[0];
    const south = z - this.eye[2];
    const above = y - this.eye[1] - this.curvature * (east * east + south * south);
    const along = (axis: Vec3) => east * axis[0] + above * axis[1] + south * axis[2];
    const depth = along(this.#forward);
    const scale = this.focal / (depth || 1e-9);
    return {
      x: this.width / 2 + scale * along(this.#right),
      y: this.height / 2 - scale * along(this.#up),
      depth,
      ahead: depth > nearMetres,
    };
  }

  /** Whether any of a ball around a point may be in the picture. */
  sees({ x, y, depth }: Projected, radius: number): boolean {
    const within = (pixel: number, half: number) =>
      Math.abs((pixel - half) * depth) - half * depth <= radius * lengthOf(this.focal, half);
    return depth > -radius && within(x, this.width / 2) && within(y, this.height / 2);
  }
}
