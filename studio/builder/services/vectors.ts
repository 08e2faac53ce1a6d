// For src/import/web/stored_vectors.cpp. GDAL turns a layer into GeoJSON, which is handed over in batches.
import type { Bytes, Files } from '../../../web/src/import/files.ts';
import { NeedsTheCommand, onDemand, type Services } from '../../../web/src/import/tool.ts';
import { batchOf, type GeoJsonFeature } from './feature_batch.ts';
import type { Gdal, Opening } from './gdal.ts';

const library = onDemand('The reader of vector files', async () => (await import('./gdal.ts')).Gdal.load());

const inputFolder = '/input';
const mostBytes = 256 << 20;
const batchFeatures = 2000;
const asGeoJson = [
  ...'-f GeoJSON -preserve_fid -dim XY -nlt CONVERT_TO_LINEAR -a_srs None -mapFieldType All=String'.split(' '),
  ...'-lco SIGNIFICANT_FIGURES=17 -lco AUTODETECT_JSON_STRINGS=NO -lco WRITE_NAME=NO'.split(' '),
];

/** The parts of ogrinfo's JSON that are used. */
interface Info {
  driverShortName: string;
  layers: {
    name: string;
    fields: { name: string }[];
    geometryFields: { coordinateSystem?: { wkt?: string; projjson?: { id?: { code: string | number } } } | null }[];
  }[];
}

interface Reading extends Opening {
  layer: string;
  fields: string[];
  /** How many features have been handed over. */
  first: number;
}

function layerOf({ name, fields, geometryFields: [geometry] }: Info['layers'][number]) {
  const { wkt = '', projjson } = geometry?.coordinateSystem ?? {};
  const isWgs84 = ['4326', '4979', 'CRS84', 'CRS84h'].includes(String(projjson?.id?.code));
  // GeoPackage has two systems that stand for none.
  const crs = isWgs84 ? 'EPSG:4326' : /^(LOCAL_CS|\w+\["Undefined)/.test(wkt) ? '' : wkt.replace(/\n\s*/g, '');
  return { name, crs, fields: fields.map((field) => field.name), hasShapes: geometry !== undefined };
}

/** Text that is no UTF-8 is taken as the command takes it. */
function decoded(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** GDAL writes one feature to a line, and no other line starts with a brace and a space. */
function featureLines(text: Bytes): Uint8Array[] {
  const lines: Uint8Array[] = [];
  for (let start = 0, end; (end = text.indexOf(0x0a, start)) >= 0; start = end + 1) {
    if (text[start] === 0x7b && text[start + 1] === 0x20)
      lines.push(text.subarray(start, text.lastIndexOf(0x7d, end) + 1));
  }
  return lines;
}

const errorsOf = ({ messages }: Gdal) => messages.flatMap((message) => /^ERROR \d+: (.*)/.exec(message)?.[1] ?? []);

/** Shows GDAL a file with its neighbours, or a folder, under a name that it takes for no archive. */
function mounted(gdal: Gdal, files: Files, opening: Opening): Opening {
  const { name } = opening;
  const isFolder = files.isFolder(name);
  const folder = isFolder ? name : name.slice(0, name.lastIndexOf('/'));
  const own = isFolder && name.endsWith('.gdb') ? `${inputFolder}/folder.gdb` : inputFolder;
  const pathOf = (file: string) => `${own}/${name.startsWith('/vsigzip/') ? file.replace(/\.gz$/i, '') : file}`;
  if (!isFolder && files.sizeOf(name) > mostBytes)
    throw new NeedsTheCommand(`the browser reads vector files of up to ${mostBytes >> 20} MB.`);
  gdal.files.remove(inputFolder);
  for (const file of files.namesIn(folder)) {
    const path = `${folder}/${file}`;
    if (!files.isFolder(path))
      gdal.files.mount(pathOf(file), files.sizeOf(path), (at, length) => files.read(path, at, length));
  }
  return { ...opening, name: isFolder ? own : pathOf(name.slice(folder.length + 1)) };
}

export function vectorServices(files: Files): Services {
  /** Of the layer that is being read. */
  let lines: Uint8Array[] = [];
  /** Each layer of OpenStreetMap takes a pass of its own, which says the same things again. */
  const said = new Set<string>();
  let isOpenStreetMap = false;

  return {
    async describeVectors(opening: Opening) {
      const gdal = await library();
      const words = '-json -nocount -noextent -nomd -wkt_format WKT1'.split(' ');
      const text = gdal.describe(mounted(gdal, files, opening), words);
      if (text === undefined) return { value: errorsOf(gdal).map((damage) => ({ damage }))[0] };
      const { driverShortName: format, layers } = JSON.parse(text) as Info;
      said.clear();
      isOpenStreetMap = format === 'OSM';
      return { value: { format, layers: layers.map(layerOf) } };
    },

    async readVectors(reading: Reading) {
      const { layer, fields, first } = reading;
      const gdal = await library();
      // Many readers want only the first features.
      const isTrial = first === 0 && !isOpenStreetMap;
      let remarks: string[] = [];
      if (first === 0 || lines.length <= first) {
        const limit = isTrial ? ['-limit', String(batchFeatures)] : [];
        const text = gdal.convert(mounted(gdal, files, reading), [...asGeoJson, ...limit, layer]);
        // Other errors are about one feature.
        const damage = errorsOf(gdal).find((error) => !text || /fread|parsing/.test(error));
        if (!text || damage) return { value: { damage: damage ?? 'it cannot be read' } };
        lines = featureLines(text);
        remarks = gdal.messages.filter((message) => !said.has(message) && said.add(message));
      }
      const batch = lines.slice(first, first + batchFeatures);
      const { numbers, cells } = batchOf(
        batch.map((line) => JSON.parse(decoded(line)) as GeoJsonFeature),
        fields,
      );
      const done = isTrial ? batch.length < batchFeatures : first + batchFeatures >= lines.length;
      if (done) lines = [];
      return { value: { cells, remarks, done }, data: numbers };
    },
  };
}
