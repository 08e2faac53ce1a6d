// Vector files in the browser's builder and in Studio.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'fflate';
import { serveStudio } from '../studio/servers.ts';
import { bareWorld, buildBothWays, gdal, hillsAsc, infoOf } from './builder_checks.ts';
import { BuilderRig, writeFiles } from './builder_rig.ts';
import { drop } from './drop.ts';
import { browserTest } from './harness.ts';
import { addressOf, button, editsOf, hasEdits, opened, viewport } from './studio_page.ts';

/** So many ten-thousandths of a degree east and north of the middle of `hillsAsc`. */
const place = (east: number, north: number) => [(18_002 + east) / 1e4, (424_553 + north) / 1e4] as const;
const lonAndLat = (east: number, north: number) =>
  place(east, north)
    .map((degrees, axis) => `${axis ? 'lat' : 'lon'}="${degrees}"`)
    .join(' ');

const collection = (type: string, shapes: unknown[]) =>
  JSON.stringify({
    type: 'FeatureCollection',
    features: shapes.map((coordinates, index) => ({
      type: 'Feature',
      properties: { name: `Camí ${index}`, size: 2.5 + (index % 3) },
      geometry: { type, coordinates },
    })),
  });

const corners = [place(-3, -3), place(3, -3), place(3, 3), place(-3, 3), place(-3, -3)];

function mapFiles(): string {
  const folder = writeFiles({
    'in.asc': hillsAsc,
    'lanes.geojson': collection('LineString', [
      [place(-9, 12), place(9, 12)],
      [place(-9, 15), place(9, 16)],
    ]),
    'plots.geojson': collection('Polygon', [[corners]]),
    // More than are handed over at once.
    'places.geojson': collection(
      'Point',
      Array.from({ length: 2100 }, (_, i) => place((i % 50) - 25, i / 50 - 25)),
    ),
    'walk.gpx': `<gpx version="1.1"><trk><trkseg><trkpt ${lonAndLat(-9, -9)}/><trkpt ${lonAndLat(9, -9)}/></trkseg></trk></gpx>`,
    'town.osm.gz': gzipSync(
      Buffer.from(`<osm version="0.6"><node id="1" ${lonAndLat(-9, 20)}/><node id="2" ${lonAndLat(9, 20)}/>
        <node id="3" ${lonAndLat(0, 25)}><tag k="place" v="hamlet"/><tag k="name" v="Çà &quot;i&quot; là"/></node>
        <way id="7"><nd ref="1"/><nd ref="2"/><nd ref="99"/><tag k="highway" v="path"/></way></osm>`),
    ),
  });
  gdal(folder, 'gdal_translate -a_srs EPSG:32631 in.asc land.tif');
  gdal(folder, 'ogr2ogr -t_srs EPSG:25831 lanes.shp.zip lanes.geojson');
  return folder;
}

browserTest('vector files give the same features and masks as with the command', {}, async (page) => {
  const [rig, project] = [await BuilderRig.open(page), mapFiles()];
  gdal(project, 'ogr2ogr -t_srs EPSG:3857 plots.gpkg plots.geojson');
  gdal(project, 'ogr2ogr -lco ENCODING=ISO-8859-1 lanes.shp lanes.geojson');
  gdal(project, 'ogr2ogr lanes.kml lanes.geojson');
  const tables = [
    ['lanes.shp.zip', 'road', 'width = "size"'],
    ['lanes.shp', 'label', ''],
    ['lanes.kml', 'track', ''],
    ['plots.gpkg', 'building', 'height = "size"'],
    ['places.geojson', 'label', 'rank = "size"'],
  ].map(([source = '', type = '', keys = '']) => `[[features]]\nsource = "${source}"\ntype = "${type}"\n${keys}\n`);
  const terrain = 'source = "land.tif"\nlakes = false\nstreams = false\nbounds = [1.797, 42.452, 1.804, 42.459]';
  const rock =
    '[[materials]]\nsource = "starter:rock"\nresolution = 128\nmask = ["plots.gpkg", { source = "lanes.shp", invert = true }]\n';
  const recipe = `map = "town.osm.gz"\ntrack = "walk.gpx"\n${bareWorld(terrain)}${rock}${tables.join('')}`;
  const { site, notes } = await buildBothWays(rig, writeFiles({ 'world.toml': recipe }, project));
  assert.partialDeepStrictEqual(infoOf(site), { features: { road: 3, building: 1, label: 2103, track: 3 } });
  assert.ok(notes.some(({ text }) => text.includes('1 ways that lack nodes')));

  const cut = (name: string) => readFileSync(join(project, name)).subarray(0, -40);
  writeFiles({ 'plots.geojson': cut('plots.geojson'), 'walk.gpx': cut('walk.gpx') }, project);
  const sources = await rig.identify(project);
  const found = (path: string) => sources.find((source) => source.path === path);
  assert.deepEqual(
    ['town.osm.gz', 'lanes.shp', 'lanes.kml', 'plots.gpkg', 'places.geojson'].map((path) => found(path)?.kinds[0]),
    ['map', 'roads', 'track', 'areas', 'labels'],
  );
  for (const path of ['plots.geojson', 'walk.gpx']) assert.match(found(path)?.problem ?? '', /it is damaged/);
});

browserTest('Studio: dropped maps become features, which can be selected and removed', { viewport }, async (page) => {
  const folder = mapFiles();
  await page.goto(addressOf(await serveStudio()));
  await button(page, 'Choose files').waitFor();
  gdal(folder, 'gdal_translate -srcwin 35 25 20 20 -scale 0 1000 500 520 -ot Float32 land.tif small.tif');
  await drop(page, ...['small.tif', 'town.osm.gz', 'walk.gpx', 'lanes.shp.zip'].map((name) => join(folder, name)));
  await button(page, 'Build the world').click();
  await opened(page);

  await page.locator('#panel-Layers').click();
  await button(page, 'osm way/7').waitFor();
  await button(page, 'walk').waitFor();
  await button(page, 'road lanes/0').click();
  await button(page, 'Remove').click();
  await hasEdits(page, 1);
  assert.deepEqual(await editsOf(page), [{ type: 'remove', id: 'road lanes/0' }]);
});
