import { type GeoTIFFImage, GeoTIFF, getDecoder } from 'geotiff';
import {
  type Band,
  checkRoom,
  type Plane,
  type Raster,
  type RasterFile,
  type Samples,
} from '../../../web/src/import/raster.ts';
import { NeedsTheCommand, onDemand } from '../../../web/src/import/tool.ts';
import { bandFacts, elementsOf } from './gdal_metadata.ts';

const geoKeys = onDemand('The coordinate systems', () => import('./geo_keys.ts'));

const photometric = { whiteIsZero: 0, rgb: 2, palette: 3, yCbCr: 6 };
const compression = { jpeg: 7, lerc: 34887 };
/** None, LZW, JPEG, Deflate twice, PackBits, LERC, Zstandard and WebP. */
const compressions = [1, 5, 7, 8, 32946, 32773, 34887, 50000, 50001];
const floatPredictor = 3;
const maskSubfile = 4;
const pixelIsPoint = 2;
const kinds = ['unsigned', 'unsigned', 'signed', 'float'] as const;

async function tagOf<T>(image: GeoTIFFImage, name: string): Promise<T | undefined> {
  return await image.fileDirectory.loadValue(name as never);
}

async function numbersOf(image: GeoTIFFImage, name: string): Promise<number[]> {
  const value = await tagOf<number | ArrayLike<number>>(image, name);
  return typeof value === 'number' ? [value] : Array.from(value ?? [], Number);
}

function swapBytes(buffer: ArrayBufferLike, width: number): void {
  const bytes = new Uint8Array(buffer);
  for (let at = 0; at + width <= bytes.length; at += width) {
    for (let low = at, high = at + width - 1; low < high; low++, high--) {
      const byte = bytes[low] ?? 0;
      bytes[low] = bytes[high] ?? 0;
      bytes[high] = byte;
    }
  }
}

function rgbFromYCbCr(samples: Samples): void {
  const rgb = new Uint8ClampedArray(samples.buffer);
  for (let i = 0; i < rgb.length; i += 3) {
    const [y, blue, red] = [rgb[i] ?? 0, (rgb[i + 1] ?? 0) - 128, (rgb[i + 2] ?? 0) - 128];
    rgb[i] = y + 1.402 * red;
    rgb[i + 1] = y - 0.344136 * blue - 0.714136 * red;
    rgb[i + 2] = y + 1.772 * blue;
  }
}

/** Gives the blocks in the machine's byte order, which the library's predictors take for granted. */
async function decoderOf(image: GeoTIFFImage) {
  const [[method = 1], [predictor = 1]] = [await numbersOf(image, 'Compression'), await numbersOf(image, 'Predictor')];
  const parameters = {
    tileWidth: image.getTileWidth(),
    tileHeight: image.getTileHeight(),
    planarConfiguration: image.planarConfiguration,
    bitsPerSample: await numbersOf(image, 'BitsPerSample'),
    samplesPerPixel: image.getSamplesPerPixel(),
    predictor,
    JPEGTables: await tagOf(image, 'JPEGTables'),
    LercParameters: await tagOf(image, 'LercParameters'),
  };
  const decoder = await onDemand('A TIFF codec', () => getDecoder(method, parameters))();
  const bits = image.getBitsPerSample();
  if (image.littleEndian || bits <= 8 || bits % 8 !== 0 || predictor === floatPredictor) return decoder;
  const decodeBlock = decoder.decodeBlock.bind(decoder);
  decoder.decodeBlock = async (packed) => {
    const block = await decodeBlock(packed);
    swapBytes(block, bits / 8);
    return block;
  };
  return decoder;
}

/** The library's own `readRasters` takes a call for each sample, and fills absent blocks with zero in place of NaN. */
async function planeOf(image: GeoTIFFImage, nodata: number): Promise<Plane> {
  const [width, height, channels] = [image.getWidth(), image.getHeight(), image.getSamplesPerPixel()];
  const [blockWidth, blockHeight] = [image.getTileWidth(), image.getTileHeight()];
  if (!(width > 0 && height > 0 && blockWidth > 0 && blockHeight > 0)) throw new Error('it has no size');
  const [across, down] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
  const blocksPerSlab = Math.ceil(64 / blockHeight);
  const rowsPerSlab = blocksPerSlab * blockHeight;
  checkRoom(across * blockWidth * rowsPerSlab * channels * Math.ceil(image.getBitsPerSample() / 8));
  const planes = image.planarConfiguration === 2 ? channels : 1;
  const blockChannels = channels / planes;
  const blockBytes = await numbersOf(image, image.isTiled ? 'TileByteCounts' : 'StripByteCounts');
  const isYCbCr = (await numbersOf(image, 'PhotometricInterpretation'))[0] === photometric.yCbCr;
  const decoder = await decoderOf(image);

  const copyBlock = async (into: Samples, top: number, column: number, row: number, plane: number) => {
    if (blockBytes[(plane * down + row) * across + column] === 0) return;
    const { data } = await image.getTileOrStrip(column, row, plane, decoder);
    const block = image.getArrayForSample(0, data);
    const rows = Math.min(blockHeight, height - row * blockHeight);
    const count = Math.min(blockWidth, width - column * blockWidth) * blockChannels;
    if (block.length < rows * blockWidth * blockChannels) throw new Error('a block is too short');
    for (let y = 0; y < rows; y++) {
      const from = y * blockWidth * blockChannels;
      const to = ((row * blockHeight + y - top) * width + column * blockWidth) * channels + plane;
      if (planes === 1) into.set(block.subarray(from, from + count), to);
      else for (let x = 0; x < count; x++) into[to + x * channels] = block[from + x] ?? 0;
    }
  };
  const slab = async (index: number) => {
    const top = index * rowsPerSlab;
    const samples = image.getArrayForSample(0, Math.min(rowsPerSlab, height - top) * width * channels).fill(nodata);
    for (let row = index * blocksPerSlab; row < Math.min((index + 1) * blocksPerSlab, down); row++) {
      for (let i = 0; i < across * planes; i++) await copyBlock(samples, top, i % across, row, Math.floor(i / across));
    }
    if (isYCbCr) rgbFromYCbCr(samples);
    return samples;
  };
  return { rowsPerSlab, channels, slab };
}

async function paletteOf(image: GeoTIFFImage, interpretation: number): Promise<number[][] | undefined> {
  const count = 2 ** image.getBitsPerSample();
  if (count > 65536 || image.getSampleFormat() !== 1) return undefined;
  const map = await numbersOf(image, 'ColorMap');
  // Writers stretch 8 bits to 16 by 257, by 256, or not at all.
  const unit = map.every((value) => value < 256) ? 1 : map.every((value) => value % 256 === 0) ? 256 : 257;
  const color = (i: number) => [0, 1, 2].map((part) => Math.floor((map[part * count + i] ?? 0) / unit));
  const grey = (i: number) => Array<number>(3).fill(Math.floor((255 * (count - 1 - i)) / (count - 1)));
  if (map.length === 0 && interpretation !== photometric.whiteIsZero) return undefined;
  return Array.from({ length: count }, (_, i) => [...(map.length > 0 ? color(i) : grey(i)), 255]);
}

async function bandsOf(image: GeoTIFFImage, nodata: number | undefined): Promise<Band[]> {
  const [interpretation = 1] = await numbersOf(image, 'PhotometricInterpretation');
  const extras = await numbersOf(image, 'ExtraSamples');
  const items = elementsOf((await tagOf<string>(image, 'GDAL_METADATA')) ?? '', 'Item');
  const palette = await paletteOf(image, interpretation);
  const colors = [photometric.rgb, photometric.yCbCr].includes(interpretation) ? ['red', 'green', 'blue'] : [];
  const count = image.getSamplesPerPixel();
  return Array.from({ length: count }, (_, i) => {
    const own = items.filter(({ attributes }) => attributes.sample === String(i));
    const facts = bandFacts((name) => own.find(({ attributes: { role, name: key } }) => (role ?? key) === name)?.text);
    const isAlpha = [1, 2].includes(extras[i - count + extras.length] ?? 0);
    return {
      kind: kinds[image.getSampleFormat()] ?? 'unsigned',
      bits: image.getBitsPerSample(),
      role: isAlpha ? 'alpha' : colors[i],
      nodata,
      palette: i === 0 ? palette?.map((entry, value) => (value === nodata ? entry.with(3, 0) : entry)) : undefined,
      ...facts,
    };
  });
}

async function transformOf(image: GeoTIFFImage): Promise<number[] | undefined> {
  const [[column = 0, row = 0, , x, y = 0], [across = 0, down = 0], matrix] = [
    await numbersOf(image, 'ModelTiepoint'),
    await numbersOf(image, 'ModelPixelScale'),
    await numbersOf(image, 'ModelTransformation'),
  ];
  const stated =
    x !== undefined && across !== 0 && down !== 0
      ? [x - column * across, across, 0, y + row * Math.abs(down), 0, -Math.abs(down)]
      : matrix.length === 16
        ? [3, 0, 1, 7, 4, 5].map((i) => matrix[i] ?? 0)
        : undefined;
  if (!stated || image.getGeoKeys()?.GTRasterTypeGeoKey !== pixelIsPoint) return stated;
  const [x0 = 0, xx = 0, xy = 0, y0 = 0, yx = 0, yy = 0] = stated;
  return [x0 - (xx * 0.5 + xy * 0.5), xx, xy, y0 - (yx * 0.5 + yy * 0.5), yx, yy];
}

async function checkReadable(image: GeoTIFFImage, nodata: number | undefined): Promise<void> {
  const [[method = 1], [interpretation = 1], [predictor = 1]] = [
    await numbersOf(image, 'Compression'),
    await numbersOf(image, 'PhotometricInterpretation'),
    await numbersOf(image, 'Predictor'),
  ];
  const [bits, kind] = [image.getBitsPerSample(), kinds[image.getSampleFormat()]];
  const sizes = { unsigned: [1, 2, 4, 8, 10, 11, 12, 14, 16, 32], signed: [8, 16, 32], float: [32, 64] };
  const readable =
    compressions.includes(method) &&
    kind !== undefined &&
    sizes[kind].includes(bits) &&
    !(predictor === 2 && bits === 64) &&
    (interpretation <= photometric.palette || (interpretation === photometric.yCbCr && method === compression.jpeg)) &&
    // The library drops the mask of LERC, which holds the NaN and the alpha.
    !(method === compression.lerc && (Number.isNaN(nodata) || image.getSamplesPerPixel() > 1));
  if (readable) return;
  throw new NeedsTheCommand(
    'the browser does not read this kind of TIFF file. Save it with Deflate or LZW, as integers or 32-bit floats.',
  );
}

/** The first mask at full size, which is one of the next few images. */
async function maskOf(tiff: GeoTIFF, image: GeoTIFFImage): Promise<Plane | undefined> {
  for (let i = 1, count = Math.min(await tiff.getImageCount(), 32); i < count; i++) {
    const other = await tiff.getImage(i);
    const [subfile] = await numbersOf(other, 'NewSubfileType');
    if (subfile !== maskSubfile || other.getWidth() !== image.getWidth() || other.getHeight() !== image.getHeight())
      continue;
    const plane = await planeOf(other, 0);
    return { ...plane, slab: async (index) => (await plane.slab(index)).map((value) => (value ? 255 : 0)) };
  }
  return undefined;
}

export async function openTiff({ files, name }: RasterFile): Promise<Raster> {
  const slice = ({ offset, length }: { offset: number; length: number }) => files.read(name, offset, length).buffer;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- the library does not export the class.
  const tiff = await GeoTIFF.fromSource({
    fetch: (slices) => Promise.resolve(slices.map(slice)),
    fetchSlice: (wanted) => Promise.resolve({ ...wanted, data: slice(wanted) }),
    fileSize: files.sizeOf(name),
    close: () => Promise.resolve(),
  });
  const image = await tiff.getImage();
  const stated = await tagOf<string>(image, 'GDAL_NODATA');
  const nodata = stated ? parseFloat(stated) : undefined;
  await checkReadable(image, nodata);
  const keys = image.getGeoKeys();
  return {
    format: 'GTiff',
    width: image.getWidth(),
    height: image.getHeight(),
    bands: await bandsOf(image, nodata),
    values: await planeOf(image, nodata ?? 0),
    mask: await maskOf(tiff, image),
    premultiplied: (await numbersOf(image, 'ExtraSamples')).at(-1) === 1,
    transform: await transformOf(image),
    crs: keys ? (await geoKeys()).crsOfGeoKeys(keys) : undefined,
  };
}
