import { unzipSync, Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import { messageOf } from '../messages.ts';
import { fileName } from './paths.ts';

/** Files to pack, or a zip to unpack if it holds a file of one of those names. A failure is answered with its reason. */
export type Job = Map<string, Blob> | { zip: Blob; ifHolds: string[] };

const text = /\.(toml|jsonl?|js|css|html|wasm|asc|csv|gltf|obj|hgt|r16|r32|raw)$/i;
/** Of a zip without the 64-bit extension. */
const [mostBytes, mostFiles] = [0xf000_0000, 0xffff];

async function pack(files: Map<string, Blob>): Promise<Blob> {
  if (files.size > mostFiles || [...files.values()].reduce((sum, { size }) => sum + size, 0) > mostBytes)
    throw new Error('it is too large for a zip. Use "farfield build" on the project\'s folder');
  const parts: Blob[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(new Blob([chunk]));
  });
  for (const [path, content] of files) {
    const entry = text.test(path) ? new ZipDeflate(path, { level: 3 }) : new ZipPassThrough(path);
    zip.add(entry);
    entry.push(new Uint8Array(await content.arrayBuffer()), true);
  }
  zip.end();
  return new Blob(parts, { type: 'application/zip' });
}

async function unpack(zip: Blob, ifHolds: string[]): Promise<Map<string, Blob>> {
  const packed = new Uint8Array(await zip.arrayBuffer());
  if (Object.keys(unzipSync(packed, { filter: ({ name }) => ifHolds.includes(fileName(name)) })).length === 0)
    return new Map();
  let bytes = 0;
  const entries = unzipSync(packed, {
    filter({ name, originalSize }) {
      if ((bytes += originalSize) > mostBytes) throw new Error('it unpacks to more than a browser can hold');
      return !name.endsWith('/');
    },
  });
  return new Map(Object.entries(entries).map(([path, data]) => [path, new Blob([data])]));
}

addEventListener('message', ({ data }: MessageEvent<Job>) => {
  void (data instanceof Map ? pack(data) : unpack(data.zip, data.ifHolds))
    .catch(messageOf)
    .then((answer) => postMessage(answer));
});
