import { convertIndexedToRgb, decode } from 'fast-png';

/** The first channel of a PNG, in rows from the top and from 0 to 1. A canvas would keep only 8 of its 16 bits. */
export async function readStamp(address: string): Promise<number[][]> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const png = decode(await response.arrayBuffer());
  if (!png.palette && png.depth < 8) throw new Error('save it with 8 or 16 bits to a pixel');
  const samples = png.palette ? convertIndexedToRgb(png) : png.data;
  const channels = samples.length / (png.width * png.height);
  const white = png.depth === 16 ? 65535 : 255;
  return Array.from({ length: png.height }, (_, y) =>
    Array.from({ length: png.width }, (_, x) => (samples[(y * png.width + x) * channels] ?? 0) / white),
  );
}
