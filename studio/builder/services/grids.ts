// SRTM tiles and ESRI's ASCII grids, which are too plain to need a library.
import type { Bytes } from '../../../web/src/import/files.ts';
import { checkRoom, type Decoder, type RasterFile } from '../../../web/src/import/raster.ts';

/** Widths and heights. */
const tileSizes = [
  [1201, 1201],
  [1801, 3601],
  [3601, 3601],
  [7201, 7201],
] as const;

export const decodeHgt: Decoder = ({ files, name }) => {
  const [, northOrSouth, latitude, eastOrWest, longitude] =
    /\/([ns])(\d\d)([ew])(\d{3})[^/]*\.hgt(\.gz)?$/i.exec(name) ?? [];
  const size = tileSizes.find(([width, height]) => 2 * width * height === files.sizeOf(name));
  if (!northOrSouth || !eastOrWest || !size) return undefined;
  const [width, height] = size;
  const south = Number(latitude) * (/s/i.test(northOrSouth) ? -1 : 1);
  const west = Number(longitude) * (/w/i.test(eastOrWest) ? -1 : 1);
  const rowsPerSlab = 128;
  const slab = (index: number) => {
    const stored = new DataView(files.read(name, 2 * index * rowsPerSlab * width, 2 * rowsPerSlab * width).buffer);
    const heights = new Int16Array(stored.byteLength / 2);
    for (let i = 0; i < heights.length; i++) heights[i] = stored.getInt16(2 * i);
    return heights;
  };
  return {
    format: 'SRTMHGT',
    width,
    height,
    bands: [{ kind: 'signed', bits: 16, nodata: -32768, unit: 'm' }],
    values: { rowsPerSlab, channels: 1, slab },
    transform: [west - 0.5 / (width - 1), 1 / (width - 1), 0, south + 1 + 0.5 / (height - 1), 0, -1 / (height - 1)],
    crs: 'EPSG:4326',
  };
};

const headerLine = /^\s*(ncols|nrows|[xy]llcorner|[xy]llcenter|cellsize|dx|dy|nodata_value)\s+(\S+)/i;
const textOf = (bytes: Bytes) => new TextDecoder('latin1').decode(bytes);

/** Some regions write a decimal comma. */
function numberOf(word: string): number {
  const value = Number(word);
  if (!Number.isNaN(value) || /^-?(nan|null)$/i.test(word)) return value;
  const withPoint = Number(word.replace(',', '.'));
  if (Number.isNaN(withPoint)) throw new Error(`"${word.slice(0, 20)}" is no number`);
  return withPoint;
}

function readNumbers({ files, name }: RasterFile, start: number, count: number) {
  const chunk = 1 << 22;
  const values = new Float32Array(count);
  let [filled, whole, unfinished] = [0, true, ''];
  for (let at = start, size = files.sizeOf(name); at < size && filled < count; at += chunk) {
    const text = unfinished + textOf(files.read(name, at, chunk));
    const words = text.split(/\s+/);
    unfinished = at + chunk < size ? (words.pop() ?? '') : '';
    whole &&= !/[.,eE]/.test(text);
    for (const word of words) if (word !== '' && filled < count) values[filled++] = numberOf(word);
  }
  if (filled < count) throw new Error(`it has ${filled} of its ${count} values`);
  return { values, whole };
}

export const decodeAsc: Decoder = (file) => {
  if (!headerLine.test(file.start)) return undefined;
  const text = textOf(file.files.read(file.name, 0, 1024));
  const header: Partial<Record<string, string>> = {};
  let end = 0;
  for (let line; (line = headerLine.exec(text.slice(end))); end += line[0].length)
    header[line[1]?.toLowerCase() ?? ''] = line[2];
  const number = (...keys: string[]) => {
    const word = keys.map((key) => header[key]).find((found) => found !== undefined);
    return word === undefined ? undefined : numberOf(word);
  };
  const [width = 0, height = 0, across, down] = [
    number('ncols'),
    number('nrows'),
    number('cellsize', 'dx'),
    number('cellsize', 'dy'),
  ];
  if (
    ![width, height].every((side) => Number.isInteger(side) && side > 0) ||
    across === undefined ||
    down === undefined
  )
    return undefined;
  checkRoom(4 * width * height);
  const left = number('xllcorner') ?? (number('xllcenter') ?? across / 2) - 0.5 * across;
  const bottom = number('yllcorner') ?? (number('yllcenter') ?? down / 2) - 0.5 * down;
  const nodata = number('nodata_value');
  const read = () => readNumbers(file, end, width * height);
  const { values, whole } = read();
  file.keep(values);
  const isFloat = !whole || /[.,]/.test(header.nodata_value ?? '') || !(Math.abs(nodata ?? 0) <= 2 ** 31);
  return {
    format: 'AAIGrid',
    width,
    height,
    bands: [{ kind: isFloat ? 'float' : 'signed', bits: 32, nodata }],
    values: { rowsPerSlab: height, channels: 1, slab: () => read().values },
    transform: [left, across, 0, bottom + height * down, 0, -down],
  };
};
