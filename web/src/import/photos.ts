// JPEG and WebP, through the codecs that the command uses too. A canvas would premultiply, and may add noise.
import { compile } from '../wasm.ts';
import type { Bytes } from './files.ts';
import { bandsOfImage, type Decoder, type Raster, type RasterFile } from './raster.ts';
import { NeedsTheCommand, onDemand, type Services } from './tool.ts';

/** The options that start an Emscripten module from this file. */
async function startingFrom(url: URL): Promise<object> {
  const code = await compile(url);
  const instantiateWasm = (wanted: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
    const instance = new WebAssembly.Instance(code, wanted);
    receive(instance);
    return instance.exports;
  };
  return { instantiateWasm, noInitialRun: true };
}

const jpegCodec = onDemand('The JPEG decoder', async () => ({
  create: (await import('@jsquash/jpeg/codec/dec/mozjpeg_dec.js')).default,
  options: await startingFrom(new URL('./mozjpeg_dec.wasm', import.meta.url)),
}));

const webpDecoder = onDemand('The WebP decoder', async () => {
  const { default: create } = await import('@jsquash/webp/codec/dec/webp_dec.js');
  return create(await startingFrom(new URL('./webp_dec.wasm', import.meta.url)));
});

const webpEncoder = onDemand('The WebP encoder', async () => {
  const { default: create } = await import('@jsquash/webp/codec/enc/webp_enc_simd.js');
  const { defaultOptions } = await import('@jsquash/webp/meta.js');
  return { codec: await create(await startingFrom(new URL('./webp_enc_simd.wasm', import.meta.url))), defaultOptions };
});

/** Each file gets a new instance, since libjpeg ends its own on an error, and a large picture's memory is then freed. */
async function pixelsOfJpeg(file: Bytes): Promise<ImageData> {
  const { create, options } = await jpegCodec();
  const complaints: string[] = [];
  const codec = await create({ ...options, printErr: (line: string) => complaints.push(line) });
  let image: ImageData | null = null;
  try {
    image = codec.decode(file, false);
  } catch {
    // It has complained, unless it ran out of memory.
  }
  if (complaints.some((line) => /color conversion|precision|memory/i.test(line)) || (!image && !complaints[0])) {
    throw new NeedsTheCommand('this JPEG file is too large for the browser, or is not in 8-bit grey or RGB.');
  }
  if (!image || complaints[0]) throw new Error(complaints[0]);
  return image;
}

async function pixelsOfWebp(file: Bytes): Promise<ImageData> {
  const image = (await webpDecoder()).decode(file);
  if (!image) throw new Error('the WebP image is damaged');
  return image;
}

/** The codecs always give RGBA. This is how many channels say anything. */
function channelsIn({ data }: ImageData, mayBeGrey: boolean): number {
  let grey = mayBeGrey;
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] !== 255) return 4;
    grey &&= data[i] === data[i + 1] && data[i] === data[i + 2];
  }
  return grey ? 1 : 3;
}

async function rasterOf(
  format: string,
  file: RasterFile,
  decode: (file: Bytes) => Promise<ImageData>,
): Promise<Raster> {
  const read = () => decode(file.files.read(file.name));
  const image = await read();
  const { width, height } = image;
  file.keep(image.data);
  const bands = bandsOfImage(channelsIn(image, format === 'JPEG'), 8);
  return { format, width, height, bands, values: planeOf(height, read) };
}

/** Apart from `rasterOf`, so that it does not hold on to the pixels. */
function planeOf(height: number, read: () => Promise<ImageData>): Raster['values'] {
  return { rowsPerSlab: height, channels: 4, slab: async () => (await read()).data };
}

export const decodePhoto: Decoder = (file) => {
  if (file.start.startsWith('\xFF\xD8\xFF')) return rasterOf('JPEG', file, pixelsOfJpeg);
  return /^RIFF....WEBP/s.test(file.start) ? rasterOf('WEBP', file, pixelsOfWebp) : undefined;
};

export const webpServices: Services = {
  async decodeWebp(_: null, file) {
    const { width, height, data } = await pixelsOfWebp(file);
    return { value: [width, height], data };
  },

  /** With the settings of src/core/native/webp.cpp. A negative quality is lossless. */
  async encodeWebp({ width, height, quality }: { width: number; height: number; quality: number }, pixels) {
    const { codec, defaultOptions } = await webpEncoder();
    const settings = quality < 0 ? { lossless: 1, quality: 10, method: 1 } : { quality, method: 2 };
    const data = codec.encode(pixels, width, height, { ...defaultOptions, ...settings, exact: 1 });
    if (!data) throw new Error(`cannot encode an image of ${width} x ${height} pixels as WebP`);
    return { data };
  },
};
