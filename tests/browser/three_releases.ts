import { join } from 'node:path';
import { build } from 'esbuild';
import type * as TSL from 'three/tsl';
import type * as THREE from 'three/webgpu';
import type { WorldLayer } from '../../web/src/three.ts';
import { root, temporaryFolder } from './harness.ts';

/** The oldest release that the package accepts, the one that draws in reverse order with reversed depth, and the newest. */
export const releases = ['three', 'three-r185', 'three-newest'];

export interface Release {
  THREE: typeof THREE;
  TSL: typeof TSL;
  WorldLayer: typeof WorldLayer;
}

/** Gives a folder with a module for each release, named after it, that exports a Release. */
export async function bundleReleases(): Promise<string> {
  const outdir = temporaryFolder();
  for (const release of releases) {
    const builds = join(root, 'node_modules', release, 'build');
    await build({
      stdin: {
        contents: "export * from './three.js'; export * as THREE from 'three/webgpu'; export * as TSL from 'three/tsl'",
        resolveDir: join(root, 'build/package'),
      },
      alias: { 'three/webgpu': join(builds, 'three.webgpu.js'), 'three/tsl': join(builds, 'three.tsl.js') },
      outfile: join(outdir, `${release}.js`),
      bundle: true,
      format: 'esm',
    });
  }
  return outdir;
}
