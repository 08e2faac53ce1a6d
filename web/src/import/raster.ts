// Decoders only say what a file holds. What that means is decided in src/import/raster.
import { FarfieldError, messageOf } from '../errors.ts';
import type { Files } from './files.ts';
import { Recent } from './recent.ts';
import { NeedsTheCommand, type Services } from './tool.ts';

export type Samples =
  | Uint8Array
  | Uint8ClampedArray
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | Float32Array
  | Float64Array;

/** As in src/import/raster/stored_raster.h. */
export interface Band {
  kind: 'unsigned' | 'signed' | 'float';
  /** With the sign. */
  bits: number;
  role?: string;
  description?: string;
  unit?: string;
  positive?: string;
  scale?: number;
  offset?: number;
  nodata?: number;
  palette?: number[][];
}

/** Samples that are decoded a slab of rows at a time. */
export interface Plane {
  rowsPerSlab: number;
  /** The samples of a pixel lie side by side. */
  channels: number;
  slab(index: number): Samples | Promise<Samples>;
}

export interface Raster {
  format: string;
  width: number;
  height: number;
  bands: Band[];
  /** With a channel for each band. */
  values: Plane;
  /** Zero where there is no data. */
  mask?: Plane;
  premultiplied?: boolean;
  /** As GDAL's geotransform. */
  transform?: number[];
  crs?: string;
  sidecars?: string[];
}

/** Nothing if the file is of another format. */
export type Decoder = (file: RasterFile) => Raster | undefined | Promise<Raster | undefined>;

export interface RasterFile {
  files: Files;
  name: string;
  /** Its first bytes, one to a character. */
  start: string;
  /** For a decoder that had to decode all in order to describe it: spares the first call of `slab`. */
  keep: (samples: Samples) => void;
}

const cachedBytes = 192 << 20;
const mostSlabBytes = 640 << 20;

/** For what must be decoded in one piece. */
export function checkRoom(bytes: number): void {
  if (bytes <= mostSlabBytes) return;
  throw new NeedsTheCommand(
    `it unpacks to ${Math.ceil(bytes / 2 ** 20)} MB in one piece, and the browser holds ${mostSlabBytes >> 20} MB. ` +
      'Save it as a tiled GeoTIFF.',
  );
}

/** Grey or colours, and perhaps alpha. */
export function bandsOfImage(channels: number, bits: number): Band[] {
  const roles = channels < 3 ? ['grey', 'alpha'] : ['red', 'green', 'blue', 'alpha'];
  return roles.slice(0, channels).map((role) => ({ kind: 'unsigned', bits, role }));
}

async function blamingTheFile<T>(decode: () => Promise<T>): Promise<T> {
  try {
    return await decode();
  } catch (cause) {
    if (cause instanceof NeedsTheCommand || cause instanceof FarfieldError) throw cause;
    throw new Error(`the file is damaged or cut short (${messageOf(cause)}).`, { cause });
  }
}

/** The first decoder that knows a file reads it. The files must not change while these services are in use. */
export function rasterServices(files: Files, decoders: Decoder[]): Services {
  const opened = new Map<string, Raster>();
  const slabs = new Recent<Samples>(cachedBytes, (samples) => samples.byteLength);
  const keyOf = (name: string, isMask: boolean, slab: number) => `${Number(isMask)} ${slab} ${name}`;

  const open = async (name: string) => {
    const start = String.fromCharCode(...files.read(name, 0, 64));
    for (const decoder of opened.has(name) ? [] : decoders) {
      const raster = await decoder({
        files,
        name,
        start,
        keep: (samples) => slabs.add(keyOf(name, false, 0), samples),
      });
      if (raster) return opened.set(name, raster).get(name);
    }
    return opened.get(name);
  };

  const read = async (name: string, band: number | 'mask', [left = 0, top = 0, right = 0, bottom = 0]: number[]) => {
    const raster = opened.get(name);
    const plane = band === 'mask' ? raster?.mask : raster?.values;
    if (!raster || !plane) throw new Error('it is not open');
    const { rowsPerSlab, channels } = plane;
    const into = new Float32Array((right - left) * (bottom - top));
    for (let y = top, at = 0; y < bottom;) {
      const index = Math.floor(y / rowsPerSlab);
      const key = keyOf(name, band === 'mask', index);
      const data = slabs.get(key) ?? slabs.add(key, await plane.slab(index));
      for (const end = Math.min(bottom, (index + 1) * rowsPerSlab); y < end; y++, at += right - left) {
        const first = ((y - index * rowsPerSlab) * raster.width + left) * channels + (band === 'mask' ? 0 : band);
        if (channels === 1) into.set(data.subarray(first, first + right - left), at);
        else for (let x = 0; x < right - left; x++) into[at + x] = data[first + x * channels] ?? 0;
      }
    }
    return into;
  };

  return {
    async openRaster(name: string) {
      const raster = await blamingTheFile(() => open(name));
      const extras = { masked: raster?.mask !== undefined, files: [name, ...(raster?.sidecars ?? [])] };
      return { value: raster && { ...raster, ...extras } };
    },
    async readRaster({ name, band, window }: { name: string; band: number | 'mask'; window: number[] }) {
      return { data: await blamingTheFile(() => read(name, band, window)) };
    },
  };
}
