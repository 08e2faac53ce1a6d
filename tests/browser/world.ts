import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import type * as library from '../../web/src/index.ts';
import { farfield, temporaryFolder, viewerFolder } from './harness.ts';
import { beaconModel } from './tree_model.ts';

declare global {
  var api: typeof library;
  var viewer: library.Viewer;
}

/** A plain at 20 m, with a hill 300 m north of the centre and a pond to the east. */
export function trueHeight(x: number, z: number): number {
  return (
    20 +
    80 * Math.exp(-(x ** 2 + (z + 300) ** 2) / 100 ** 2) -
    10 * Math.exp(-((x - 60) ** 2 + (z + 60) ** 2) / 40 ** 2)
  );
}

export const title = 'Hill & <b>"pond"</b>';

function png(side: number, color: (u: number, v: number) => number[]): Buffer {
  const chunk = (type: string, data: Buffer) => {
    const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    framed.writeUInt32BE(data.length);
    framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
    return framed;
  };
  const row = (y: number) => [0, ...Array.from({ length: side }, (_, x) => color(x / side, y / side)).flat()];
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.from([0, 0, 0, side, 0, 0, 0, side, 8, 2, 0, 0, 0])),
    chunk('IDAT', deflateSync(Buffer.from(Array.from({ length: side }, (_, y) => row(y)).flat()))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** 301 samples a side, 4 m apart, centred on UTM zone 31's meridian, which is 3 degrees east. */
function elevation(): string {
  const axis = Array.from({ length: 301 }, (_, index) => 4 * index - 600);
  const rows = axis.map((z) => axis.map((x) => trueHeight(x, z).toFixed(3)).join(' '));
  return ['ncols 301', 'nrows 301', 'xllcenter 499400', 'yllcenter 4999400', 'cellsize 4', ...rows].join('\n');
}

const utm31 =
  'PROJCS["WGS_1984_UTM_Zone_31N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],' +
  'PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],' +
  'PARAMETER["False_Easting",500000],PARAMETER["False_Northing",0],PARAMETER["Central_Meridian",3],' +
  'PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0],UNIT["Meter",1]]';

const pyramidObj = 'v 0 10 0\nv 2 0 0\nv 0 0 -2\nv -2 0 0\nv 0 0 2\nf 1 2 3\nf 1 3 4\nf 1 4 5\nf 1 5 2\n';

const recipe = `
title = '${title}'
start = { eye = [0, 21.7, 0], at = [0, 25, -100] }
tour = [{ eye = [0, 22, 0], at = [0, 25, -100] }, { eye = [0, 60, -100], at = [0, 80, -300] }]
credits = [{ title = "<i>Hill</i>", author = "A formula", license = "CC0", url = "javascript:void 0" }]
terrain = { source = "hill.asc", detail = 0, drape = "drape.png" }
climate = { water_level = 16 }
materials = [{ source = "ground", cover = "grass" }, { source = "ground", name = "east", mask = "east.png", tile_size = 1 }]
species = [{ model = "spire.obj", name = "spire", height = 10, spacing = 14, mask = "west.png", sway = 0.02 }]
`;

let built: string | undefined;

/** A small site with trees (in the west), masks, a drape and water, built once by the real command. */
export function testSite(): string {
  if (built) return built;
  const folder = temporaryFolder();
  const grey = (value: number) => [value, value, value];
  const files = {
    'world.toml': recipe,
    'hill.asc': elevation(),
    'hill.prj': utm31,
    'spire.obj': pyramidObj,
    'west.png': png(128, (u) => grey(u < 0.48 ? 255 : 0)),
    'east.png': png(32, (u) => grey(u > 0.6 ? 255 : 0)),
    'drape.png': png(32, (u, v) => [90 + 60 * u, 130, 50 + 40 * v]),
    'ground/ground_diff.png': png(32, (u) => [80, 110 + 30 * u, 50]),
    'ground/ground_disp.png': png(32, (u, v) =>
      grey(128 + 60 * (Math.sin(2 * Math.PI * u) + Math.sin(2 * Math.PI * v))),
    ),
  };
  mkdirSync(join(folder, 'ground'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  built = join(folder, 'site');
  farfield(['build', join(folder, 'world.toml'), '-o', built]);
  return built;
}

let furnished: string | undefined;

/** The test site with the model `beacon`. A river, a bridge, a lake, a tunnel and beacons near and far lie before its start. */
export async function furnishedSite(): Promise<string> {
  if (furnished) return furnished;
  const folder = temporaryFolder();
  const edits = [
    '{"type":"river","path":[[30,-30],[-60,-30]],"width":8}',
    '{"type":"road","path":[[0,10],[0,-80]],"width":4}',
    '{"type":"lake","polygon":[[-50,-60],[-20,-60],[-30,-90]]}',
    '{"type":"building","polygon":[[20,-50],[32,-50],[32,-42],[20,-42]]}',
    '{"type":"prop","model":"beacon","points":[[6,-10],[20,-150]]}',
    '{"type":"road","path":[[40,-70],[60,-90]],"tunnel":true}',
  ];
  writeFileSync(join(folder, 'edits.jsonl'), edits.join('\n'));
  writeFileSync(join(folder, 'beacon.glb'), await beaconModel());
  writeFileSync(
    join(folder, 'world.toml'),
    `site = ${JSON.stringify(testSite())}
    edits = "edits.jsonl"
    props = [{ model = "beacon.glb", spin = { node = "vane", axis = "y" } }]`,
  );
  farfield(['build', join(folder, 'world.toml'), '-o', join(folder, 'site')]);
  return (furnished = join(folder, 'site'));
}

/** Sea in the west, a dike, and then a draped, wooded field 3 m below the sea. */
export function buildPolder(): string {
  const folder = temporaryFolder();
  const row = Array.from({ length: 65 }, (_, x) => (x < 28 ? 0 : x < 32 ? 4 : -3)).join(' ');
  const header = 'ncols 65\nnrows 65\nxllcenter 499680\nyllcenter 4999680\ncellsize 10\n';
  writeFileSync(join(folder, 'polder.asc'), header + `${row}\n`.repeat(65));
  writeFileSync(join(folder, 'polder.prj'), utm31);
  writeFileSync(join(folder, 'spire.obj'), pyramidObj);
  writeFileSync(
    join(folder, 'red.png'),
    png(32, () => [200, 60, 40]),
  );
  writeFileSync(
    join(folder, 'world.toml'),
    `terrain = { source = "polder.asc", drape = "red.png" }
    materials = [{ source = "red.png" }, { source = "red.png", name = "dike", altitude = [2, 9] }]
    species = [{ model = "spire.obj", height = 10, spacing = 60, impostor = { frames = 3, tile_size = 16 } }]`,
  );
  farfield(['build', join(folder, 'world.toml'), '-o', join(folder, 'site')]);
  return join(folder, 'site');
}

/** Ridges that are too narrow for coarse tiles to hold, over a plain at `base` metres. */
export function wideHeight(x: number, base = 100): number {
  return base + 100 * Math.sin((Math.PI * x) / 512) ** 2;
}

/** Builds 33 km of wooded ridges into `site`, which is far more than a first view loads. */
export function buildWideSite(site: string, base = 100): void {
  const folder = temporaryFolder();
  const side = 2049;
  // A ripple from north to south makes every tile a file of its own.
  const heights = Float32Array.from(
    { length: side * side },
    (_, i) => wideHeight(16 * ((i % side) - 1024), base) + 0.3 * Math.sin(i / side / 9 + (i % side) / 77),
  );
  writeFileSync(join(folder, 'ridges.r32'), heights);
  writeFileSync(join(folder, 'spire.obj'), pyramidObj);
  writeFileSync(
    join(folder, 'world.toml'),
    `title = "Ridges at ${base} m"
    start = { eye = [-14336, ${base + 2}, -14336], at = [-14336, ${base}, -14436] }
    terrain = { source = "ridges.r32", spacing = 16, detail = 0, lakes = false, streams = false }
    materials = []
    species = [{ model = "spire.obj", height = 10, spacing = 30, impostor = { frames = 3, tile_size = 16 } }]`,
  );
  farfield(['build', join(folder, 'world.toml'), '-o', site]);
}

/** Where the picture is not what is tested, it is the cheapest there is. */
export const plain =
  'resolution=0.25&pixel_error=16&shadows=off&ground=plain&anti_aliasing=off&water=off&forest.mode=off&wind=0&ground_cover=off';

/** An empty page of the host, with the library as `api`. */
export async function openBlank(page: Page, hostUrl: string, body = ''): Promise<void> {
  await page.goto(`${hostUrl}/blank`);
  await page.evaluate(
    async ([script, html]) => {
      document.body.innerHTML = html;
      globalThis.api = (await import(script)) as typeof library;
    },
    ['/lib/farfield.js', body] as const,
  );
}

/** The site below a sub-path, and the library apart from it. */
export const siteMounts = () => ({ '/some/where/': testSite(), '/lib/': viewerFolder });
export const world = '/some/where';
