import { bandsOfImage, checkRoom, type Decoder, type Plane, type Samples } from './raster.ts';
import { NeedsTheCommand, onDemand } from './tool.ts';

const library = onDemand('The PNG decoder', () => import('fast-png'));

/** By the header's colour type. */
const channelCounts = [1, 0, 3, 1, 2, 0, 4];

/** Samples of 1, 2 or 4 bits, of which each row starts a new byte. */
function unpacked(packed: Samples, width: number, height: number, bits: number): Uint8Array {
  const samples = new Uint8Array(width * height);
  const rowBytes = Math.ceil((width * bits) / 8);
  for (let y = 0; y < height; y++) {
    for (let x = 0, bit = 0; x < width; x++, bit += bits) {
      samples[y * width + x] = ((packed[y * rowBytes + (bit >> 3)] ?? 0) >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
    }
  }
  return samples;
}

/** Zero where a pixel has the colour that stands for clear. */
function maskOfColor(values: Plane, clear: Uint16Array): Plane {
  const slab = async (index: number) => {
    const colors = await values.slab(index);
    const isClear = (pixel: number) => clear.every((value, channel) => colors[3 * pixel + channel] === value);
    return new Uint8Array(colors.length / 3).map((_, pixel) => (isClear(pixel) ? 0 : 255));
  };
  return { ...values, channels: 1, slab };
}

export const decodePng: Decoder = async ({ files, name, start, keep }) => {
  if (!start.startsWith('\x89PNG')) return undefined;
  const header = new DataView(files.read(name, 16, 13).buffer);
  const [width, height, bits] = [header.getUint32(0), header.getUint32(4), header.getUint8(8)];
  const channels = channelCounts[header.getUint8(9)] ?? 0;
  // The library holds the rows twice, before and after their filters.
  checkRoom(2 * width * height * channels * Math.ceil(bits / 8));
  if (bits < 8 && header.getUint8(12) !== 0) {
    throw new NeedsTheCommand('the browser does not read interlaced PNG files of under 8 bits. Save it with 8 bits.');
  }
  const { decode } = await library();
  const read = () => {
    const png = decode(files.read(name), { checkCrc: true });
    return { ...png, data: bits < 8 ? unpacked(png.data, width, height, bits) : png.data };
  };
  const { data, palette, transparency } = read();
  keep(data);
  const values = { rowsPerSlab: height, channels, slab: () => read().data };
  const bands = bandsOfImage(channels, bits).map((band, channel) => ({
    ...band,
    nodata: transparency?.[channel],
    palette:
      channels === 1
        ? palette?.map(([red = 0, green = 0, blue = 0, alpha = 255]) => [red, green, blue, alpha])
        : undefined,
  }));
  const mask = transparency?.length === 3 ? maskOfColor(values, transparency) : undefined;
  return { format: 'PNG', width, height, bands, values, mask };
};
