// Paths for the camera that keep clear of the ground.
import type { Name } from '../guide_types.ts';
import type { Camera, Vec3 } from '../types.ts';
import { apart, between, clamp, ease, lengthOf, mix, nearAngle, Route, toward, type Vec2 } from './geometry.ts';
import { grain, type Ground } from './ground.ts';

export interface Flight {
  seconds: number;
  /** `share` runs from 0 to 1. */
  cameraAt(share: number): Camera;
  /** How far along its track it is. */
  metresAt?(share: number): number;
}

/** Radians clockwise from north, and above the horizon. */
type Heading = readonly [yaw: number, pitch: number];

const headingOf = ([x, y, z]: Vec3): Heading => [Math.atan2(x, -z), Math.atan2(y, lengthOf(x, z))];

function ahead([x, y, z]: Vec3, [yaw, pitch]: Heading, metres: number): Vec3 {
  const level = metres * Math.cos(pitch);
  return [x + level * Math.sin(yaw), y + metres * Math.sin(pitch), z - level * Math.cos(yaw)];
}

/** The middle of a name, how far away to see it from, and for a track the yaw that looks across it. */
function framingOf({ points, rank, kind }: Name): { middle: Vec2; distance: number; across?: number } {
  const span = (axis: 0 | 1) =>
    points.reduce<Vec2>(
      ([low, high], at) => [Math.min(low, at[axis]), Math.max(high, at[axis])],
      [Infinity, -Infinity],
    );
  const [[west, east], [north, south]] = [span(0), span(1)];
  const middle = [(west + east) / 2, (north + south) / 2] as const;
  if (kind !== 'track') return { middle, distance: 200 * 1.42 ** rank };
  const across = east - west > south - north ? 0 : Math.PI / 2;
  return { middle, distance: 100 + 0.9 * lengthOf(east - west, south - north), across };
}

/** A view that no hill is in the way of, from as near the side that `from` is on as there is one. */
export async function viewOf(name: Name, from: Vec3, ground: Ground): Promise<Camera> {
  const { middle, distance, across } = framingOf(name);
  const [height = 0] = await ground.heightsAt([middle], grain * distance);
  const at: Vec3 = [middle[0], height, middle[1]];
  const above: Vec3 = [middle[0], height + 0.02 * distance, middle[1]];
  let [yaw] = headingOf(toward(from, at));
  // A picture is wider than it is high, so a track is seen from its side.
  if (across !== undefined) yaw = nearAngle(2 * across, 2 * yaw) / 2;
  const pitches = [0.25, 0.42, 0.65, 0.9].slice(name.kind === 'track' ? 2 : name.kind === 'peak' ? 0 : 1);
  for (const pitch of pitches) {
    for (const turn of [0, 0.6, -0.6, 1.2, -1.2]) {
      const eye = ahead(at, [yaw + turn, -pitch], -distance);
      if ((await ground.once(() => ground.clearanceNow(eye, above))) > 0.1 * distance) return { eye, at };
    }
  }
  return { eye: ahead(at, [yaw, -1.4], -distance), at };
}

/** An arc over whatever lies between two views. */
export async function flightBetween(from: Camera, to: Camera, ground: Ground): Promise<Flight> {
  const steps = 48;
  const length = apart(from.eye, to.eye);
  const line = Array.from({ length: steps - 1 }, (_, step) => between(from.eye, to.eye, (step + 1) / steps));
  const heights = await ground.heightsAt(
    line.map(([x, , z]) => [x, z]),
    length / steps,
  );
  const bow = (share: number) => 4 * share * (1 - share);
  const needed = line.map(([, y], step) => ((heights[step] ?? y) - y) / bow((step + 1) / steps));
  const rise = clamp(Math.max(...needed), 0, 2 * length) + 0.1 * length;
  const [firstYaw, firstPitch] = headingOf(toward(from.eye, from.at));
  const lastYaw = nearAngle(headingOf(toward(to.eye, to.at))[0], firstYaw);
  const cameraAt = (time: number): Camera => {
    if (time >= 1) return to;
    const [x, y, z] = between(from.eye, to.eye, ease(time));
    const eye: Vec3 = [x, y + rise * bow(ease(time)), z];
    const [, pitch] = headingOf(toward(eye, to.at));
    const turned = ease(2 * time);
    return { eye, at: ahead(eye, [mix(firstYaw, lastYaw, turned), mix(firstPitch, pitch, turned)], 100) };
  };
  return { seconds: clamp(1 + 0.035 * Math.sqrt(length), 1.2, 6), cameraAt };
}

/** Each value with its neighbours, which at the ends are the ends themselves. */
function filtered(values: number[], reach: number, filter: (near: number[]) => number): number[] {
  const at = (index: number) => values[clamp(index, 0, values.length - 1)] ?? 0;
  return values.map((_, index) => filter(Array.from({ length: 2 * reach + 1 }, (_, near) => at(index + near - reach))));
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const smoothed = (values: number[], reach: number) => filtered(filtered(values, reach, mean), reach, mean);

/** A quadratic B-spline, which has no jolts. */
function splineAt(points: Vec3[], share: number): Vec3 {
  const place = clamp(share, 0, 1) * (points.length - 1);
  const [index, part] = [Math.round(place), place - Math.round(place) + 0.5];
  const at = (offset: number) => points[clamp(index + offset, 0, points.length - 1)] as Vec3;
  return between(between(at(-1), at(0), (1 + part) / 2), between(at(0), at(1), part / 2), part);
}

/** The way that a route goes on the whole, so that a camera does not swing with each hairpin. */
function yawsAlong(places: Vec2[]): number[] {
  const [east = [], south = []] = [0, 1].map((axis) =>
    smoothed(
      places.map((place) => place[axis] ?? 0),
      8,
    ),
  );
  const rise = (values: number[], index: number) =>
    (values[index + 1] ?? values[index] ?? 0) - (values[index - 1] ?? values[index] ?? 0);
  let last = 0;
  return smoothed(
    places.map((_, index) => (last = nearAngle(Math.atan2(rise(east, index), -rise(south, index)), last))),
    8,
  );
}

/** Behind and above a point that runs along the route, and high enough to see it over the ground. */
export async function flightAlong(route: Route, ground: Ground): Promise<Flight> {
  const scale = clamp(route.length / 30, 40, 600);
  const places = route.sample(Math.ceil(clamp((4 * route.length) / scale, 8, 20_000)));
  const resolution = scale / 8;
  const [xs = [], zs = []] = [0, 1].map((axis) =>
    smoothed(
      places.map((place) => place[axis] ?? 0),
      2,
    ),
  );
  const ys = smoothed(await ground.heightsAt(places, resolution), 2);
  const targets = ys.map((y, index): Vec3 => [xs[index] ?? 0, y, zs[index] ?? 0]);
  const yaws = yawsAlong(places);
  const behind = (share: number) => targets.map((at, index) => ahead(at, [yaws[index] ?? 0, 0], -1.8 * scale * share));
  let heights = ys.map((y) => y + 0.75 * scale);
  for (const share of [0.4, 0.6, 0.8, 1]) {
    const under = await ground.heightsAt(
      behind(share).map(([x, , z]) => [x, z]),
      resolution,
    );
    heights = ys.map((y, index) => Math.max(heights[index] ?? y, y + ((under[index] ?? y) - y) / share + 0.4 * scale));
  }
  heights = smoothed(
    filtered(heights, 6, (near) => Math.max(...near)),
    3,
  );
  const eyes = behind(1).map(([x, y, z], index): Vec3 => [x, heights[index] ?? y, z]);
  // Above the track, so that the picture has a horizon.
  const aims = targets.map(([x, y, z], index): Vec3 => [x, mix(y, heights[index] ?? y, 0.5), z]);
  return {
    seconds: route.length / (0.4 * scale),
    cameraAt: (share) => ({ eye: splineAt(eyes, share), at: splineAt(aims, share) }),
    metresAt: (share) => share * route.length,
  };
}
