// Bundles Studio's page into build/share/farfield/studio, and its npm package into build/studio-package.
// It needs what web/build.ts and the starter set leave in build/.
import { chmod, copyFile, cp, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { bundleBuilder } from './builder/bundle.ts';

const studio = import.meta.dirname;
const output = join(studio, '../build');
const library = join(output, 'package');
const page = join(output, 'share/farfield/studio');
const packed = join(output, 'studio-package');

const shared = { bundle: true, format: 'esm', target: 'es2022', logLevel: 'warning' } as const;

await rm(page, { recursive: true, force: true });
await build({
  ...shared,
  minify: true,
  splitting: true,
  outdir: page,
  entryPoints: [
    { out: 'studio', in: join(studio, 'page/main.ts') },
    { out: 'studio', in: join(studio, 'page/style.css') },
    { out: 'video', in: join(studio, 'video/page.ts') },
    { out: 'archive-worker', in: join(studio, 'project/archive_worker.ts') },
  ],
  // Studio stands on the npm package as it is published, and on nothing behind it.
  plugins: [
    {
      name: 'farfield',
      setup: (builder) =>
        builder.onResolve({ filter: /^farfield$/ }, () => ({ path: './farfield.js', external: true })),
    },
  ],
});
for (const name of await readdir(library))
  if (/\.(js|wasm)$/.test(name) && name !== 'three.js') await copyFile(join(library, name), join(page, name));
await copyFile(join(studio, 'page/index.html'), join(page, 'index.html'));
await copyFile(join(studio, 'video/index.html'), join(page, 'video.html'));
await cp(join(studio, 'pictures'), join(page, 'pictures'), {
  recursive: true,
  filter: (path) => !path.endsWith('.ts'),
});
await writeFile(join(page, 'studio.json'), '{}\n');
await bundleBuilder(join(page, 'builder'));

await rm(packed, { recursive: true, force: true });
await build({ ...shared, platform: 'node', entryPoints: [join(studio, 'command.ts')], outdir: packed });
await chmod(join(packed, 'command.js'), 0o755);
await cp(page, join(packed, 'page'), { recursive: true });
await copyFile(join(studio, 'package.json'), join(packed, 'package.json'));
await copyFile(join(studio, '../LICENSE'), join(packed, 'LICENSE'));
