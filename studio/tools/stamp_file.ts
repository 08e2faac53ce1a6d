import { convertIndexedToRgb, decode } from 'fast-png';
import { type Stamp, stampOf } from './stamps.ts';

const largestSide = 97;

/** From the first channel of a PNG, darkest to lightest. A canvas would keep only 8 bits of it. */
export async function readStamp(name: string, file: Blob): Promise<Stamp> {
  let png;
  try {
    png = decode(await file.arrayBuffer());
    if (png.depth < 8 && !png.palette) throw new Error('too few levels');
  } catch (cause) {
    throw new Error(`${name} is not a PNG of 8 or 16 bits. Save the heights as one.`, { cause });
  }
  const { width, height } = png;
  const data = png.palette ? convertIndexedToRgb(png) : png.data;
  const channels = data.length / (width * height);
  const pixel = (share: number, count: number) => Math.round(((share + 1) / 2) * (count - 1));
  const at = (x: number, y: number) => data[(pixel(y, height) * width + pixel(x, width)) * channels] ?? 0;
  let [low, high] = [Infinity, -Infinity];
  for (let index = 0; index < data.length; index += channels) {
    low = Math.min(low, data[index] ?? 0);
    high = Math.max(high, data[index] ?? 0);
  }
  const side = Math.max(Math.min(width, height, largestSide), 2);
  return stampOf(name.replace(/\.png$/i, ''), side, (x, y) => (high > low ? (at(x, y) - low) / (high - low) : 1));
}
