import type { Camera, Vec3 } from '../types.ts';

export type Vec2 = readonly [x: number, z: number];

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
export const mix = (a: number, b: number, share: number) => a + (b - a) * share;
export const ease = (share: number) => clamp(share, 0, 1) ** 2 * (3 - 2 * clamp(share, 0, 1));
/** Math.hypot is many times slower. */
export const lengthOf = (x: number, y: number, z = 0) => Math.sqrt(x * x + y * y + z * z);
export const apart = (a: Vec3, b: Vec3) => lengthOf(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
export const toward = (from: Vec3, to: Vec3): Vec3 => [to[0] - from[0], to[1] - from[1], to[2] - from[2]];

export const between = (a: Vec3, b: Vec3, share: number): Vec3 => [
  mix(a[0], b[0], share),
  mix(a[1], b[1], share),
  mix(a[2], b[2], share),
];

export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export function unitOr([x, y, z]: Vec3, otherwise: Vec3): Vec3 {
  const length = lengthOf(x, y, z);
  return length > 1e-9 ? [x / length, y / length, z / length] : otherwise;
}

/** Whatever their heights, since controls hold a camera higher while its ground is late. */
export const isSameView = (a: Camera, b: Camera) =>
  lengthOf(a.eye[0] - b.eye[0], a.eye[2] - b.eye[2]) + apart(toward(a.eye, a.at), toward(b.eye, b.at)) < 1e-3;

/** The same angle, within half a turn of another. */
export const nearAngle = (angle: number, to: number) => angle - 2 * Math.PI * Math.round((angle - to) / (2 * Math.PI));

/** A line on the map, by the distance along it. */
export class Route {
  readonly points: readonly Vec2[];
  /** At each point. */
  readonly metres: number[] = [];
  readonly length: number;

  constructor(points: readonly Vec2[]) {
    this.points = points;
    let sum = 0;
    for (const [index, [x, z]] of points.entries()) {
      const [lastX, lastZ] = points[index - 1] ?? [x, z];
      this.metres.push((sum += lengthOf(x - lastX, z - lastZ)));
    }
    this.length = sum;
  }

  /** Of the last point that is no further along. */
  indexAt(metres: number): number {
    let [low, high] = [0, this.points.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.metres[middle] ?? Infinity) <= metres) low = middle;
      else high = middle;
    }
    return low;
  }

  at(metres: number): Vec2 {
    const index = this.indexAt(metres);
    const [a = [0, 0], b = a] = this.points.slice(index, index + 2);
    const [from = 0, to = from] = this.metres.slice(index, index + 2);
    const share = to > from ? clamp((metres - from) / (to - from), 0, 1) : 0;
    return [mix(a[0], b[0], share), mix(a[1], b[1], share)];
  }

  /** At even steps, with both ends. */
  sample(steps: number): Vec2[] {
    return Array.from({ length: steps + 1 }, (_, step) => this.at((this.length * step) / steps));
  }
}
