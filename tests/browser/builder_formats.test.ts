// Each kind of file gives the same world in the browser as with the command.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { encode } from 'fast-png';
import { gzipSync, zipSync } from 'fflate';
import {
  assertSamePlace,
  bareWorld,
  buildBothWays,
  buildNatively,
  gdal,
  gridOf,
  hillAt,
  hillsAsc,
  treesOf,
} from './builder_checks.ts';
import { BuilderRig, writeFiles } from './builder_rig.ts';
import { browserTest, farfield } from './harness.ts';

const utm = '-a_srs EPSG:32631';
const picture = (channels: number, depth: 8 | 16, pixelAt: (x: number, y: number) => number[]) => {
  const values = gridOf(90, 70, (x, y) => 90 * y + x).flatMap((i) => pixelAt(i % 90, Math.floor(i / 90)));
  return encode({
    width: 90,
    height: 70,
    channels,
    depth,
    data: depth === 8 ? Uint8Array.from(values) : Uint16Array.from(values),
  });
};

/** A project that holds `in.asc`, and what these lines of GDAL's tools make of it. */
function converted(toml: string, ...lines: string[]): string {
  const project = writeFiles({ 'in.asc': hillsAsc, 'world.toml': toml });
  for (const line of lines) gdal(project, line);
  return project;
}

/** All are tried, so that a failure names every case that differs. */
async function eachAlike(cases: Record<string, () => Promise<unknown>>): Promise<void> {
  const failures: string[] = [];
  for (const [name, check] of Object.entries(cases)) {
    await check().catch((error: unknown) => failures.push(`${name}: ${String(error).slice(0, 400)}`));
  }
  assert.deepEqual(failures, []);
}

const casesOf = (names: string[], check: (name: string) => Promise<unknown>) =>
  Object.fromEntries(names.map((name) => [name, () => check(name)]));

browserTest('GeoTIFF of any layout, codec and unit gives the same tiles as with the command', {}, async (page) => {
  const rig = await BuilderRig.open(page);
  const tiles = '-co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=16';
  const forms = [
    `${utm} -ot Int16 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG`,
    `${utm} -ot Float32 -co COMPRESS=ZSTD -co PREDICTOR=3 -co BIGTIFF=YES ${tiles}`,
    `${utm} -ot Float64 -co COMPRESS=DEFLATE -co ENDIANNESS=BIG -mo AREA_OR_POINT=Point`,
    `${utm} -ot Float32 -co COMPRESS=LERC`,
    `${utm} -ot UInt16 -a_nodata 0 -co NBITS=12 -co COMPRESS=PACKBITS -a_scale 0.5 -a_offset -20`,
    `${utm} -b 1 -b 1 -ot Int16 -co INTERLEAVE=BAND ${tiles}`,
    `${utm} -ot UInt16 -a_nodata none -mask mask,1 --config GDAL_TIFF_INTERNAL_MASK YES`,
    `${utm} -a_ullr 400000 4700000 402700 4702100`,
    `${utm} -co PROFILE=BASELINE`,
    '-co PROFILE=BASELINE -co TFW=YES --config GDAL_PAM_ENABLED NO',
    '-a_srs EPSG:2229+6360 -a_ullr 6500000 1940000 6509000 1933000',
    '-a_srs EPSG:32631+5715',
  ];
  await eachAlike({
    ...casesOf(forms, (form) =>
      buildBothWays(rig, converted(bareWorld('source = "a.tif"'), `gdal_translate ${form} in.asc a.tif`)),
    ),
    'absent blocks': () => {
      const wide = `-s_srs EPSG:32631 -te 400000 4700000 405400 4702100 -ot Float32 -dstnodata nan -co SPARSE_OK=YES ${tiles}`;
      return buildBothWays(rig, converted(bareWorld('source = "a.tif"'), `gdalwarp ${wide} in.asc a.tif`));
    },
  });
});

browserTest('a map in any coordinate system lies where the command puts it, on the same ground', {}, async (page) => {
  const rig = await BuilderRig.open(page);
  const systems = [
    'EPSG:4326 -a_ullr 170 -44 170.03 -44.02',
    'EPSG:4326 -a_ullr 10 70 14 68',
    'EPSG:4267 -a_ullr -110 44 -109.97 43.98',
    'EPSG:3857 -a_ullr 800000 5800000 802700 5797900',
    'EPSG:27700 -a_ullr 320000 510000 322700 507900',
    'EPSG:2056 -a_ullr 2640000 1160000 2642700 1157900',
    'EPSG:31467 -a_ullr 3430000 5300000 3432700 5297900',
    'EPSG:28992 -a_ullr 190000 320000 192700 317900',
    'EPSG:2154 -a_ullr 950000 6450000 952700 6447900',
    'EPSG:3413 -a_ullr -200000 -2200000 -197300 -2202100',
    'EPSG:2053 -a_ullr 12700 3202100 10000 3200000',
    'EPSG:3078 -a_ullr 500000 500000 502700 497900',
    'EPSG:3994 -a_ullr 6000000 -4000000 6002700 -4002100',
    '+proj=eqc_+R=3396190 -a_ullr 300000 400000 302700 397900',
    '+proj=stere_+lat_0=-90_+lat_ts=-71_+lon_0=20_+datum=WGS84 -a_ullr 900000 1800000 902700 1797900',
    '+proj=lcc_+lat_1=29_+lat_2=45_+lon_0=-96_+ellps=GRS80_+units=us-ft -a_ullr 900000 14000000 909000 13993000',
    '+proj=aea_+lat_1=29_+lat_2=45_+lat_0=23_+lon_0=-96_+datum=WGS84 -a_ullr -900000 1800000 -897300 1797900',
  ];
  const points = gridOf(7, 7, (x, y) => 7 * y + x).map(
    (i) => `${(i % 7) * 211 - 633},${Math.floor(i / 7) * 197 - 591}`,
  );
  const heightsOf = (site: string) => farfield(['height', site], points.join('\n')).trim().split('\n').map(Number);
  const check = async (system: string, file: string) => {
    const project = converted(bareWorld(`source = "${file}"`), `gdal_translate -a_srs ${system} in.asc ${file}`);
    const [{ site }, { site: native }] = [await rig.build(project), buildNatively(project)];
    assertSamePlace(site, native);
    assert.deepEqual(heightsOf(site), heightsOf(native));
  };
  await eachAlike({
    ...casesOf(systems, (system) => check(system, 'a.tif')),
    ...casesOf(
      [3, 4, 8].map((i) => `.prj ${systems[i] ?? ''}`),
      (name) => check(name.slice(5), 'a.asc'),
    ),
  });
});

browserTest(
  'pictures, raw files, text grids, tiles and archives give the same tiles as with the command',
  {},
  async (page) => {
    const rig = await BuilderRig.open(page);
    const heights = Uint16Array.from(gridOf(64, 64, hillAt));
    const terrainRgb = (x: number, y: number) =>
      [16, 8, 0].map((shift) => ((10 * hillAt(x, y) + 100_000) >> shift) & 255);
    const from =
      (source: string, files: Record<string, string | Uint8Array>, keys = '') =>
      () =>
        buildBothWays(rig, writeFiles({ 'world.toml': bareWorld(`source = "${source}"\n${keys}`), ...files }));
    const halves = () => {
      const lines = [
        `gdal_translate ${utm} -srcwin 0 0 45 70 in.asc w.tif`,
        `gdal_translate ${utm} -srcwin 45 0 45 70 in.asc e.tif`,
      ];
      const folder = converted('', ...lines);
      return { 'maps/w.tif': readFileSync(join(folder, 'w.tif')), 'maps/e.tif': readFileSync(join(folder, 'e.tif')) };
    };
    await eachAlike({
      '16-bit PNG': from('a.png', { 'a.png': picture(1, 16, (x, y) => [70 * hillAt(x, y)]) }),
      '8-bit PNG with alpha': from('a.png', {
        'a.png': picture(2, 8, (x, y) => [hillAt(x, y) >> 2, x === 9 ? 0 : 255]),
      }),
      'Terrain-RGB': from('a.png', { 'a.png': picture(3, 8, terrainRgb) }, 'spacing = 20'),
      'PNG with an .aux.xml': () =>
        buildBothWays(
          rig,
          converted(bareWorld('source = "a.png"'), `gdal_translate ${utm} -ot UInt16 -a_nodata 0 in.asc a.png`),
        ),
      raw: from('a.r16', { 'a.r16': new Uint8Array(heights.buffer) }),
      'ASC with decimal commas': from('a.asc', { 'a.asc': hillsAsc.replace(/ (5\d\d)\b/g, ' $1,25') }),
      gzip: from('a.asc.gz', { 'a.asc.gz': gzipSync(Buffer.from(hillsAsc)) }),
      'a folder of maps': from('maps', halves()),
      'a zip of maps': from('maps.zip', { 'maps.zip': zipSync({ ...halves(), '../evil.txt': new Uint8Array(1) }) }),
      'named tiles': from(
        't',
        Object.fromEntries([0, 1].map((i) => [`t/a_x${i}_y0.png`, picture(1, 16, (x, y) => [hillAt(x + 89 * i, y)])])),
      ),
    });
  },
);

browserTest('masks, orthophotos and tree lists give the same files as with the command', {}, async (page) => {
  const rig = await BuilderRig.open(page);
  const features = [0, 1, 2].map((i) => ({
    type: 'Feature',
    properties: { height: 9 + i },
    geometry: { type: 'Point', coordinates: [1.8 + i / 500, 42.455] },
  }));
  const project = writeFiles({
    'in.asc': hillsAsc,
    'splat.png': picture(4, 8, (x, y) => [2 * x, 3 * y, 0, 255]),
    'photo.png': picture(3, 8, (x, y) => [hillAt(x, y) >> 2, 2 * x, 3 * y]),
    'codes.png': encode({ width: 4, height: 2, depth: 2, channels: 1, data: Uint8Array.of(0x1b, 0xe4) }),
    'trees.csv': 'Ostwert;Nordwert;Höhe\n401300,5;4701000;12,5\n401420;4701110;20\n',
    'wkt.csv': 'geometry\n"POINT (401000 4701000)"\n"MULTIPOINT ((401010 4701000), (401020 4701000))"\n',
    'trees.geojson': JSON.stringify({ type: 'FeatureCollection', features }),
    'world.toml': `[terrain]\nsource = "a.tif"\ndrape = "photo.jpg"
      [[materials]]\nsource = "starter:grass"\nresolution = 128
      [[materials]]\nsource = "starter:rock"\nresolution = 128\nmask = { source = "splat.png", channel = "green" }
      [[materials]]\nsource = "starter:snow"\nresolution = 128\nmask = "cover.tif"
      [[species]]\nmodel = "starter:bush"\nspacing = 40\nmask = { source = "codes.png", classes = [1, 2] }
      [[species]]\nmodel = "starter:pine"\npoints = "trees.csv"
      [[species]]\nmodel = "starter:birch"\npoints = "trees.geojson"
      [[species]]\nmodel = "starter:beech"\npoints = "wkt.csv"`,
  });
  gdal(project, `gdal_translate ${utm} in.asc a.tif`);
  gdal(project, `gdal_translate ${utm} -a_ullr 400000 4702100 402700 4700000 -co WORLDFILE=YES photo.png photo.jpg`);
  gdal(
    project,
    'gdal_translate -ot Byte -scale 200 800 0 100 -a_nodata 255 -a_srs EPSG:4326 -a_ullr 1.78 42.47 1.82 42.44 in.asc cover.tif',
  );
  const { site, native, notes } = await buildBothWays(rig, project);
  const trees = treesOf(site, 1000);
  assert.deepEqual(trees, treesOf(native, 1000));
  const count = (species: string) => trees.filter((row) => row.includes(species)).length;
  assert.deepEqual([count('pine'), count('birch'), count('beech'), count('bush') > 100], [2, 3, 3, true]);
  assert.deepEqual(notes.find(({ text }) => text.includes('in percent'))?.keys, [
    { table: 'materials', index: 2, key: 'mask' },
  ]);
});

const data = process.env.FARFIELD_TEST_DATA;
if (data) {
  browserTest('real elevation gives the same world as with the command', {}, async (page) => {
    const rig = await BuilderRig.open(page);
    const all = readdirSync(join(data, 'elevation'), { recursive: true, encoding: 'utf8' });
    const maps = all.filter((name) => /\.(hgt|zip|tif|png|asc|r16)$/.test(name));
    assert.ok(maps.length > 0);
    await eachAlike(
      casesOf(maps, async (map) => {
        const project = writeFiles({ 'world.toml': `[terrain]\nsource = "${basename(map)}"` });
        for (const name of all.filter((each) => each === map || each === map.replace(/asc$/, 'prj'))) {
          cpSync(join(data, 'elevation', name), join(project, basename(name)));
        }
        const { site, native } = await buildBothWays(rig, project);
        assert.deepEqual(treesOf(site, 500), treesOf(native, 500));
      }),
    );
  });
}
