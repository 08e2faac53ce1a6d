import { copyFile, cp, readdir, rm, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { copyCodecs, nodeModules } from '../../web/codec_files.ts';
import { readEpsgTable } from './epsg_table.ts';

const built = join(import.meta.dirname, '../../build');
const gdalFiles = {
  'gdal.wasm': 'dist/package/gdal3WebAssembly.wasm',
  'gdal.data': 'dist/package/gdal3WebAssembly.data',
  'gdal-license.txt': 'LICENSE',
};

export interface BundleOptions {
  /** The folder of builder.wasm. By default build/web/bin. */
  wasm?: string;
  /** The folder of the starter set and the viewer. By default build/share/farfield. */
  share?: string;
}

/** Serves each value as the module `farfield:NAME`. */
function dataModules(values: Record<string, unknown>): Plugin {
  return {
    name: 'farfield',
    setup(builder) {
      builder.onResolve({ filter: /^farfield:/ }, ({ path }) => ({ path: path.replace(/.*:/, ''), namespace: 'data' }));
      builder.onLoad({ filter: /./, namespace: 'data' }, ({ path }) => ({
        contents: `export default JSON.parse(${JSON.stringify(JSON.stringify(values[path]))})`,
      }));
    },
  };
}

async function copyFolder(from: string, to: string): Promise<{ path: string; size: number }[]> {
  await cp(from, to, { recursive: true });
  const entries = await readdir(to, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return Promise.all(
    files.map(async (file) => ({ path: relative(to, file).replaceAll('\\', '/'), size: (await stat(file)).size })),
  );
}

/** Replaces `folder` by all that a `BrowserBuilder` loads. Run it through `./dev`, after `./dev build`. */
export async function bundleBuilder(folder: string, options: BundleOptions = {}): Promise<void> {
  const { wasm = join(built, 'web/bin'), share = join(built, 'share/farfield') } = options;
  const toolchain = process.env.CONDA_PREFIX;
  if (!toolchain) throw new Error('The toolchain is not set up. Run this through ./dev run.');
  await rm(folder, { recursive: true, force: true });
  const sharedFiles = {
    starter: await copyFolder(join(share, 'starter'), join(folder, 'starter')),
    viewer: await copyFolder(join(share, 'viewer'), join(folder, 'viewer')),
  };
  await build({
    entryPoints: [join(import.meta.dirname, 'worker.ts')],
    outdir: folder,
    bundle: true,
    minify: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
    external: [...nodeModules, 'crypto'],
    alias: { 'emscripten:builder': join(wasm, 'builder.mjs') },
    plugins: [dataModules({ 'shared-files': sharedFiles, epsg: readEpsgTable(join(toolchain, 'share/proj/proj.db')) })],
  });
  await copyFile(join(wasm, 'builder.wasm'), join(folder, 'builder.wasm'));
  await copyCodecs(folder);
  for (const [name, source] of Object.entries(gdalFiles))
    await copyFile(new URL(import.meta.resolve(`gdal3.js/${source}`)), join(folder, name));
}
