import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { farfield } from './harness.ts';
import { testSite } from './world.ts';

export const stillSettings = { wind: 0, 'water.waves': 0, 'sky.clouds': 0 };

/** Little but the geometry and its textures, since a software adapter takes most of a minute to compile the rest. */
export const plainSettings = {
  sky: 'hemisphere',
  haze: 0,
  shadows: false,
  water: false,
  wind: 0,
  ground_cover: false,
  anti_aliasing: false,
  parallax: 'flat',
  'forest.meshes': false,
};

let rendered: number[] | undefined;

/** The test site's start view as the command draws it with those settings: 96 x 54 pixels of RGBA. */
export function nativePicture(): number[] {
  if (rendered) return rendered;
  const file = join(testSite(), '../native.png');
  const assignments = Object.entries(stillSettings).flatMap(([key, value]) => ['--set', `${key}=${value}`]);
  farfield(['render', testSite(), '--size', '96x54', '-o', file, ...assignments]);
  const { data, channels } = decode(readFileSync(file));
  const valueAt = (index: number) => (index % 4 < channels ? (data[(index >> 2) * channels + (index % 4)] ?? 0) : 255);
  return (rendered = Array.from({ length: 4 * 96 * 54 }, (_, index) => valueAt(index)));
}

export function meanDifference(a: number[], b: number[]): number {
  assert.equal(a.length, b.length);
  return a.reduce((sum, value, index) => sum + Math.abs(value - (b[index] ?? 0)), 0) / a.length;
}
