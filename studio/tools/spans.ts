// Paths through space, from points that were clicked on the ground.

import type { Vec3 } from 'farfield';
import { apart, between, placeOf, pointOf, type Vec2 } from '../editor/vectors.ts';

/** Of an arch, as a share of its span. */
const archRise = 0.4;

/** The share of the way at which each place lies, and the whole length. */
function sharesAlong(places: readonly Vec2[]): [number[], number] {
  let length = 0;
  const lengths = places.map((place, index) => (length += apart(place, places[index - 1] ?? place)));
  return [lengths.map((own) => own / (length || 1)), length];
}

/** Goes at an even grade from one height to another, and `rise` times its length higher in its middle. */
function graded(places: readonly Vec2[], from: number, to: number, rise = 0): Vec3[] {
  const [shares, length] = sharesAlong(places);
  return places.map(([x, z], index) => {
    const share = shares[index] ?? 0;
    return pointOf([x, from + share * (to - from) + rise * length * 2 * Math.sqrt(share * (1 - share)), z]);
  });
}

/** A tunnel whose `floor` meets the ground at both ends, whatever lies between. */
export function tunnelThrough(clicks: readonly Vec3[], floor: number): Vec3[] {
  return graded(clicks.map(placeOf), (clicks[0]?.[1] ?? 0) + floor, (clicks.at(-1)?.[1] ?? 0) + floor);
}

/** An arch that stands on the ground at both ends. */
export function archOver(clicks: readonly Vec3[]): Vec3[] {
  const [first = [0, 0], ...rest] = clicks.map(placeOf);
  const [last] = rest;
  const places =
    last && rest.length === 1 ? [0, 0.12, 0.5, 0.88, 1].map((share) => between(first, last, share)) : [first, ...rest];
  return graded(places, clicks[0]?.[1] ?? 0, clicks.at(-1)?.[1] ?? 0, archRise);
}
