import { zlib } from '../../../web/src/import/compression.ts';
import { type Files, isPlainPath } from '../../../web/src/import/files.ts';
import { Recent } from '../../../web/src/import/recent.ts';
import type { Services } from '../../../web/src/import/tool.ts';

/** Where src/import/packed_files.cpp names the files of archives. */
export const archiveFolders = ['/vsizip', '/vsigzip'];

const cachedBytes = 192 << 20;
const mostBytes = 640 << 20;

/** Mounts the files of archives, each of which is unpacked whole when it is read. */
export function archiveServices(files: Files): Services {
  const unpacked = new Recent<Uint8Array>(cachedBytes, (bytes) => bytes.length);
  const listed = new Map<string, string[]>();

  const mount = (name: string, size: number, archive: string, unpack: () => Uint8Array | undefined) => {
    const label = archive.slice(archive.lastIndexOf('/') + 1);
    const contents = () => {
      if (size > mostBytes) {
        throw new Error(`${label} holds a file of over ${mostBytes >> 20} MB. Unpack it, or use 'farfield build'.`);
      }
      try {
        const bytes = unpack();
        if (bytes?.length === size) return bytes;
      } catch {
        // The library's message says no more than the one below.
      }
      throw new Error(`${label} is damaged, or is packed in a way that only 'farfield build' reads. Unpack it.`);
    };
    files.mount(name, size, (at, length) =>
      (unpacked.get(name) ?? unpacked.add(name, contents())).subarray(at, at + length),
    );
  };

  return {
    async openZip({ path, folder }: { path: string; folder: string }) {
      if (listed.has(path)) return { value: listed.get(path) };
      const { unzipSync } = await zlib();
      const packed = () => unpacked.get(path) ?? unpacked.add(path, files.read(path));
      if (files.sizeOf(path) > mostBytes) {
        files.failure = new Error(
          `${path.slice(path.lastIndexOf('/') + 1)} has over ${mostBytes >> 20} MB. Unpack it, or use 'farfield build'.`,
        );
        throw files.failure;
      }
      const names: string[] = [];
      unzipSync(packed(), {
        filter({ name: stored, originalSize }) {
          const name = stored.replaceAll('\\', '/').replace(/^\.\//, '');
          if (!isPlainPath(name) || files.has(`${folder}/${name}`)) return false;
          names.push(name);
          const unpack = () => unzipSync(packed(), { filter: (entry) => entry.name === stored })[stored];
          mount(`${folder}/${name}`, originalSize, path, unpack);
          return false;
        },
      });
      listed.set(path, names);
      return { value: names };
    },

    async openGzip({ path, name }: { path: string; name: string }) {
      const { gunzipSync } = await zlib();
      const size = files.sizeOf(path);
      if (size < 18) throw new Error('this archive is damaged.');
      const stated = new DataView(files.read(path, size - 4).buffer).getUint32(0, true);
      if (!files.has(name)) mount(name, stated, path, () => gunzipSync(files.read(path)));
      return {};
    },
  };
}
