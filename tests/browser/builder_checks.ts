// The command and GDAL's own tools, as the reference for the builder in the browser.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type BuilderRig, filesBelow, type Outcome } from './builder_rig.ts';
import { farfield, root, temporaryFolder } from './harness.ts';

export interface Info {
  size_m: number[];
  centre_lonlat?: number[] | null;
  credits: unknown[];
}

/** An installation without the viewer, which therefore spends no time on a still picture. */
const installation = temporaryFolder();
cpSync(join(root, 'build/bin/farfield'), join(installation, 'bin/farfield'));
mkdirSync(join(installation, 'share/farfield'), { recursive: true });
symlinkSync(join(root, 'build/share/farfield/starter'), join(installation, 'share/farfield/starter'));

/** Gives the site's folder, and what the command said. */
export function buildNatively(project: string): { site: string; said: string } {
  const site = temporaryFolder();
  const { status, stderr } = spawnSync(join(installation, 'bin/farfield'), ['build', 'world.toml', '-o', site], {
    cwd: project,
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
  return { site, said: stderr };
}

/** Runs one of GDAL's tools in a folder. The words of `line` are its arguments, with `_` for a space in a PROJ string. */
export function gdal(folder: string, line: string): void {
  const [tool = '', ...words] = line.split(' ');
  const share = join(process.env.CONDA_PREFIX ?? '', 'share');
  const env = { ...process.env, PROJ_DATA: join(share, 'proj'), GDAL_DATA: join(share, 'gdal') };
  execFileSync(
    tool,
    words.map((word) => word.replaceAll('_+', ' +')),
    { cwd: folder, env, stdio: 'pipe' },
  );
}

export const infoOf = (site: string) => JSON.parse(farfield(['info', site, '--json'])) as Info;

/** Those within `reach` metres of the centre, as rows of CSV. */
export function treesOf(site: string, reach: number): string[] {
  const file = join(temporaryFolder(), 'trees.csv');
  farfield(['export', site, `--region=${[-reach, -reach, reach, reach].join()}`, '-o', file]);
  return readFileSync(file, 'utf8').trim().split('\n').slice(1);
}

/** Degrees may differ by about 10 cm. */
export function assertSamePlace(site: string, native: string): void {
  const [ours, theirs] = [infoOf(site), infoOf(native)];
  assert.deepEqual(ours.size_m, theirs.size_m);
  assert.equal(Boolean(ours.centre_lonlat), Boolean(theirs.centre_lonlat));
  for (const [axis, degrees] of (theirs.centre_lonlat ?? []).entries()) {
    assert.ok(
      Math.abs((ours.centre_lonlat?.[axis] ?? NaN) - degrees) < 1e-6,
      `${String(ours.centre_lonlat)} for ${String(theirs.centre_lonlat)}`,
    );
  }
}

/** Data files are named by their contents, so the same names mean the same heights, masks and lists, to the bit. */
export async function buildBothWays(rig: BuilderRig, project: string): Promise<Outcome & { native: string }> {
  const outcome = await rig.build(project);
  const { site: native } = buildNatively(project);
  assert.deepEqual(filesBelow(join(outcome.site, 'data')), filesBelow(join(native, 'data')));
  assertSamePlace(outcome.site, native);
  return { ...outcome, native };
}

/** Hills, from 200 to 800 m, that are alike in no two directions. */
export function hillAt(x: number, y: number): number {
  return Math.round(500 + 180 * Math.sin(x / 11 + y / 37) + 110 * Math.cos(y / 7 - x / 23) + ((x * 7 + y * 13) % 5));
}

export function gridOf(width: number, height: number, valueAt: (x: number, y: number) => number): number[] {
  return Array.from({ length: width * height }, (_, i) => valueAt(i % width, Math.floor(i / width)));
}

/** 90 x 70 cells of 30 m, around (401350, 4701050), with a hole. */
export const hillsAsc = [
  'ncols 90\nnrows 70\nxllcorner 400000\nyllcorner 4700000\ncellsize 30\nNODATA_value -9999',
  gridOf(90, 70, (x, y) => (Math.hypot(x - 20, y - 20) < 4 ? -9999 : hillAt(x, y))).join(' '),
].join('\n');

/** A world.toml of bare ground, which is quick to build. */
export function bareWorld(terrain: string): string {
  return `trees = false\n[terrain]\n${terrain}\n[[materials]]\nsource = "starter:grass"\nresolution = 128\n`;
}
