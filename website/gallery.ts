// The live examples of docs/gallery.md, made from what `./dev build` leaves in build/.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';

/** The source of each page, and its address in the gallery's folder. */
export const livePages = {
  'web/viewer/index.html': 'site/index.html',
  'web/labs/impostor/main.ts': 'site/impostor.html',
  'web/labs/parallax/main.ts': 'site/parallax.html',
  'studio/page/index.html': 'studio/index.html',
  'examples/element/index.html': 'element.html',
  'examples/village/index.html': 'village/index.html',
  'examples/three-walker/index.html': 'three-walker/index.html?world=../site/',
  'examples/react-three-fiber/index.html': 'react-three-fiber/index.html?world=../site/',
  'examples/three-impostor/forest.html': 'three-impostor/forest.html',
};

const farfield = (...args: string[]) => execFileSync('build/bin/farfield', args, { stdio: 'inherit' });

async function bundle(folder: string, example: string, page = 'index.html'): Promise<void> {
  const packed = (name: string) => resolve('build/package', `${name}.js`);
  const root = resolve('examples', example);
  await build({
    root,
    base: './',
    publicDir: false,
    logLevel: 'error',
    resolve: {
      alias: { 'farfield/three': packed('three'), 'farfield/rapier': packed('rapier'), farfield: packed('farfield') },
    },
    build: { outDir: join(folder, example), rolldownOptions: { input: join(root, page) } },
  });
}

export async function buildGallery(folder: string): Promise<void> {
  for (const example of ['village', 'three-walker', 'react-three-fiber']) await bundle(folder, example);
  await bundle(folder, 'three-impostor', 'forest.html');
  cpSync('examples/element/index.html', join(folder, 'element.html'));
  cpSync('build/share/farfield/studio', join(folder, 'studio'), { recursive: true });
  farfield('demo', '-o', join(folder, 'site'));
  farfield('build', 'examples/village/world/world.toml', '-o', join(folder, 'village/site'));
  farfield('bake', 'starter:pine', '-o', join(folder, 'three-impostor/tree'));
}
