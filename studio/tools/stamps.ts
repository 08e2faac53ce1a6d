import { clamp } from '../editor/vectors.ts';

/** A picture of heights from 0 to 1, in rows from the north. It is written into each edit that uses it. */
export interface Stamp {
  name: string;
  heights: readonly (readonly number[])[];
}

/** `height` is given places from -1 to 1. */
export function stampOf(name: string, side: number, height: (x: number, y: number) => number): Stamp {
  const axis = Array.from({ length: side }, (_, index) => (2 * index) / (side - 1) - 1);
  return { name, heights: axis.map((y) => axis.map((x) => Math.round(1000 * clamp(height(x, y), 0, 1)) / 1000)) };
}

function fall(from: number, to: number, at: number): number {
  const share = clamp((to - at) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The distance from the centre, with spurs and bays of this depth. */
function ragged(x: number, y: number, depth: number): number {
  const angle = Math.atan2(y, x);
  const spurs = Math.abs(Math.sin(2.5 * angle + 0.6 * Math.sin(2 * angle))) + 0.25 * Math.sin(9 * angle);
  return Math.hypot(x, y) * (1 + depth * spurs);
}

const shapes: Record<string, (x: number, y: number) => number> = {
  Peak: (x, y) => Math.max(1 - ragged(x, y, 0.4), 0) ** 1.4,
  Mesa: (x, y) => 0.65 * fall(0.5, 0.64, ragged(x, y, 0.15)) + 0.35 * fall(0.5, 1, ragged(x, y, 0.2)),
  Crater: (x, y) => 1.2 * fall(0.15, 1, ragged(x, y, 0.1)) * (1 - 0.7 * fall(0.1, 0.4, Math.hypot(x, y))),
  Ridge: (x, y) => fall(0.2, 1, Math.abs(x)) * Math.max(1 - Math.abs(y - 0.12 * Math.sin(5 * x)) / 0.55, 0) ** 1.3,
  Dunes: (x, y) => fall(0.4, 1, Math.hypot(x, y)) * (1 - Math.abs(Math.sin(5 * x + 0.7 * Math.sin(4 * y)))) * 0.7,
};

export const builtInStamps = Object.entries(shapes).map(([name, height]) => stampOf(name, 41, height));
