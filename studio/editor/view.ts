import type { Camera, Vec3 } from 'farfield';
import { add, clamp, distance, dot, subtract, unit, type Vec2 } from './vectors.ts';

const steepestPitch = 1.53;
const nearMetres = 0.1;

/** An upright camera. `yaw` is radians clockwise from north, and `pitch` above the horizon. */
export class View {
  readonly eye: Vec3;
  readonly yaw: number;
  readonly pitch: number;
  readonly fov: number;
  readonly forward: Vec3;
  readonly right: Vec3;
  readonly up: Vec3;
  /** Forward, but level. */
  readonly ahead: Vec3;

  constructor(eye: Vec3, yaw: number, pitch: number, fov: number) {
    this.eye = eye;
    this.yaw = yaw;
    this.pitch = clamp(pitch, -steepestPitch, steepestPitch);
    this.fov = fov;
    const [rise, run] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    this.ahead = [Math.sin(yaw), 0, -Math.cos(yaw)];
    this.right = [Math.cos(yaw), 0, Math.sin(yaw)];
    this.forward = add([0, rise, 0], this.ahead, run);
    this.up = add([0, run, 0], this.ahead, -rise);
  }

  static of({ eye, at, fov = 60 }: Camera): View {
    const [x, y, z] = subtract(at, eye);
    return new View(eye, Math.atan2(x, -z), Math.atan2(y, Math.hypot(x, z)), fov);
  }

  get camera(): Camera {
    return { eye: this.eye, at: add(this.eye, this.forward, 100), fov: this.fov };
  }

  movedTo(eye: Vec3): View {
    return new View(eye, this.yaw, this.pitch, this.fov);
  }

  turned(right: number, up: number): View {
    return new View(this.eye, this.yaw + right, this.pitch + up, this.fov);
  }

  /** Turned about `pivot`, which keeps its place on the screen. */
  orbited(pivot: Vec3, right: number, up: number): View {
    const turned = this.turned(right, up);
    const offset = subtract(pivot, this.eye);
    const axes = ['right', 'up', 'forward'] as const;
    return turned.movedTo(axes.reduce((eye, axis) => add(eye, turned[axis], -dot(offset, this[axis])), pivot));
  }

  /** How many metres a pixel spans at that point. */
  pixelAt(point: Vec3, size: Vec2): number {
    return distance(point, this.eye) / this.#focal(size);
  }

  rayThrough([x, y]: Vec2, size: Vec2): Vec3 {
    const focal = this.#focal(size);
    return unit(add(add(this.forward, this.right, (x - size[0] / 2) / focal), this.up, (size[1] / 2 - y) / focal));
  }

  /** Undefined for a point behind the eye. */
  screenOf(point: Vec3, size: Vec2): Vec2 | undefined {
    const offset = subtract(point, this.eye);
    const depth = dot(offset, this.forward);
    if (depth < nearMetres) return undefined;
    const scale = this.#focal(size) / depth;
    return [size[0] / 2 + scale * dot(offset, this.right), size[1] / 2 - scale * dot(offset, this.up)];
  }

  #focal([, height]: Vec2): number {
    return height / 2 / Math.tan((this.fov * Math.PI) / 360);
  }
}
