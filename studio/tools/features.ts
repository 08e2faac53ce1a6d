// What a list of edits holds, and what of it lies under the pointer.
import type { Edit, Feature, Place, Point } from 'farfield';
import { apart, between, clamp, placeOf, type Vec2 } from '../editor/vectors.ts';
import type { Bench, Pointer } from './gesture.ts';

export interface Contents {
  features: Map<string, Feature>;
  /** In the order of their first use. The unnamed layer is under `undefined`. */
  layers: Map<string | undefined, { hidden: boolean; strokes: number }>;
}

export function contentsOf(edits: readonly Edit[]): Contents {
  const contents: Contents = { features: new Map(), layers: new Map([[undefined, { hidden: false, strokes: 0 }]]) };
  for (const edit of edits) {
    if (edit.type === 'remove') {
      contents.features.delete(edit.id);
      continue;
    }
    const name = edit.type === 'layer' ? edit.name : edit.layer;
    const layer = contents.layers.get(name) ?? { hidden: false, strokes: 0 };
    contents.layers.set(name, layer);
    if (edit.type === 'layer') layer.hidden = edit.hidden;
    else if ('id' in edit && edit.id && !('points' in edit)) contents.features.set(edit.id, edit);
    else ++layer.strokes;
  }
  return contents;
}

export function freeId(type: string, features: ReadonlyMap<string, unknown>): string {
  let count = 1;
  while (features.has(`${type} ${count}`)) ++count;
  return `${type} ${count}`;
}

const heightOf = (point: Place | Point) =>
  'lon' in point ? ('y' in point ? point.y : undefined) : point.length === 3 ? point[1] : undefined;
const levelOf = (point: Place | Point): Place => ('lon' in point || point.length === 2 ? point : [point[0], point[2]]);

const ownPointsOf = (feature: Feature): readonly (Place | Point)[] =>
  'path' in feature
    ? feature.path
    : 'polygon' in feature
      ? feature.polygon
      : 'at' in feature
        ? [feature.at]
        : feature.points;

/** Without their heights. */
export const pointsOf = (feature: Feature): readonly Place[] => ownPointsOf(feature).map(levelOf);

/** Each place gets the height of the point that it stands for, and a new one the mean of its neighbours'. */
function withHeights(before: readonly (Place | Point)[], places: readonly Place[]): readonly (Place | Point)[] {
  const heights = before.map(heightOf).filter((height) => height !== undefined);
  const isKept = (place: Place, index: number) =>
    JSON.stringify(place) === JSON.stringify(levelOf(before[index] ?? [NaN, NaN]));
  const changed = places.findIndex((place, index) => !isKept(place, index));
  if (places.length < before.length && changed >= 0) heights.splice(changed, 1);
  if (places.length > before.length && heights.length > 0)
    heights.splice(changed, 0, ((heights[changed - 1] ?? 0) + (heights[changed] ?? 0)) / 2);
  return places.map((place, index) => {
    const y = heights[index];
    return y === undefined ? place : 'lon' in place ? { ...place, y } : [place[0], y, place[1]];
  });
}

export const fewestPoints = (feature: Feature) => ('path' in feature ? 2 : 'polygon' in feature ? 3 : 1);

export function withPoints(feature: Feature, places: readonly Place[]): Feature {
  const points = withHeights(ownPointsOf(feature), places);
  const key = ['path', 'polygon', 'at'].find((name) => name in feature) ?? 'points';
  return { ...feature, [key]: key === 'at' ? points[0] : points };
}

export function sidesOf(points: readonly Vec2[], closed: boolean): [Vec2, Vec2][] {
  const ends = [...points.slice(1), ...points.slice(0, closed ? 1 : 0)];
  return ends.map((end, index) => [points[index] ?? end, end]);
}

const reachOf = (pointer: Pointer) => (pointer.coarse ? 22 : 11);

/** The index of the nearest within reach, or -1. */
export function handleUnder(bench: Bench, points: readonly Vec2[], pointer: Pointer): number {
  const pixels = points.map((point) => apart(bench.screenOf(point) ?? [Infinity, 0], pointer.screen));
  const least = pixels.reduce((a, b) => Math.min(a, b), reachOf(pointer));
  return pixels.lastIndexOf(least);
}

function distanceToSide(place: Vec2, [a, b]: [Vec2, Vec2]): number {
  const along = ((place[0] - a[0]) * (b[0] - a[0]) + (place[1] - a[1]) * (b[1] - a[1])) / (apart(a, b) ** 2 || 1);
  return apart(place, between(a, b, clamp(along, 0, 1)));
}

function encloses(sides: [Vec2, Vec2][], [x, z]: Vec2): boolean {
  const crossed = sides.filter(([a, b]) => a[1] > z !== b[1] > z && x < between(a, b, (z - a[1]) / (b[1] - a[1]))[0]);
  return crossed.length % 2 === 1;
}

const boxes = new WeakMap<Feature, [Vec2, Vec2]>();

/** A map has too many features to look at the sides of each whenever the pointer moves. */
function isNear(bench: Bench, feature: Feature, [x, z]: Vec2, margin: number): boolean {
  let box = boxes.get(feature);
  if (!box) {
    const points = pointsOf(feature).map((point) => bench.metresOf(point));
    const corner = (pick: typeof Math.min) => points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]);
    boxes.set(feature, (box = [corner(Math.min), corner(Math.max)]));
  }
  return x >= box[0][0] - margin && x <= box[1][0] + margin && z >= box[0][1] - margin && z <= box[1][1] + margin;
}

/** Points and lines go before the areas that they lie in, and later features before earlier ones. */
export function featureUnder(bench: Bench, pointer: Pointer): Feature | undefined {
  const named = bench.features.get(bench.nameAt(pointer.screen) ?? '');
  if (named) return named;
  if (!pointer.ground) return undefined;
  const place = placeOf(pointer.ground);
  const reach = reachOf(pointer) * bench.pixelAt(pointer.ground);
  let best: { feature: Feature; rank: number } | undefined;
  for (const feature of bench.features.values()) {
    const margin = reach + ('width' in feature ? (feature.width ?? 0) / 2 : 0);
    if (!isNear(bench, feature, place, margin) || bench.isHidden(feature.layer)) continue;
    const points = pointsOf(feature).map((point) => bench.metresOf(point));
    const sides = sidesOf(points, !('path' in feature));
    const hit =
      sides.some((side) => distanceToSide(place, side) <= margin) || ('polygon' in feature && encloses(sides, place));
    if (hit && fewestPoints(feature) <= (best?.rank ?? Infinity)) best = { feature, rank: fewestPoints(feature) };
  }
  return best?.feature;
}
