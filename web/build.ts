// Bundles the npm package into build/package, and the files that every site gets into build/share/farfield/viewer.
// Usage: node web/build.ts [FOLDER OF THE WEBASSEMBLY]
import { existsSync } from 'node:fs';
import { copyFile, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { copyCodecs, nodeModules } from './codec_files.ts';

const web = import.meta.dirname;
const output = join(web, '../build');
const wasm = resolve(process.argv[2] ?? join(output, 'web/bin'));

const modules = ['engine', 'editor', 'colliders', 'labs', 'importer'];
const common = { bundle: true, minify: true, target: 'es2022', logLevel: 'warning' } as const;

/** Every file lands beside the WebAssembly, which each finds relative to itself. */
async function bundle(outdir: string, entries: Record<string, string>): Promise<Metafile> {
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    ...common,
    metafile: true,
    entryPoints: Object.entries(entries).map(([out, file]) => ({ out, in: join(web, file) })),
    outdir,
    splitting: true,
    loader: { '.wgsl': 'text' },
    format: 'esm',
    chunkNames: 'farfield-[hash]',
    external: ['three', 'three/*', 'preview.webp', ...nodeModules],
    alias: Object.fromEntries(modules.map((name) => [`emscripten:${name}`, join(wasm, `${name}.mjs`)])),
  });
  for (const name of modules) await copyFile(join(wasm, `${name}.wasm`), join(outdir, `${name}.wasm`));
  await copyCodecs(outdir);
  return metafile;
}

await bundle(join(output, 'package'), { farfield: 'src/index.ts', three: 'src/three.ts', rapier: 'src/rapier.ts' });
await copyFile(join(web, '../include/farfield/shared_light.wgsl'), join(output, 'package/shared_light.wgsl'));

const site = join(output, 'share/farfield/viewer');
const labs = (await readdir(join(web, 'labs'))).filter((name) => existsSync(join(web, 'labs', name, 'main.ts')));
const { outputs } = await bundle(site, {
  farfield: 'src/index.ts',
  viewer: 'viewer/main.ts',
  style: 'viewer/style.css',
  lab: 'labs/lab.css',
  'parallax-worker': 'labs/parallax/worker.ts',
  ...Object.fromEntries(labs.map((name) => [name, `labs/${name}/main.ts`])),
});
// Each of these is whole in itself: the one is no module, and the other must be able to load after a failed attempt.
for (const [name, format] of [
  ['boot', 'iife'],
  ['panel', 'esm'],
] as const) {
  await build({ ...common, entryPoints: [join(web, `viewer/${name}.ts`)], outdir: site, format });
}
const imports = Object.entries(outputs).find(([path]) => basename(path) === 'viewer.js')?.[1].imports ?? [];
const preloads = imports
  .filter(({ kind }) => kind === 'import-statement')
  .map(({ path }) => `<link rel="modulepreload" href="${basename(path)}" />`);
const index = await readFile(join(web, 'viewer/index.html'), 'utf8');
await writeFile(join(site, 'index.html'), index.replace('{{preloads}}', preloads.join('')));
const page = await readFile(join(web, 'labs/page.html'), 'utf8');
for (const name of labs) {
  const about = await readFile(join(web, 'labs', name, 'about.html'), 'utf8');
  await writeFile(
    join(site, `${name}.html`),
    page.replaceAll('{{name}}', name).replace('{{about}}', () => about),
  );
}
