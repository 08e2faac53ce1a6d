import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import type * as THREE from 'three/webgpu';
import type { WorldLayer } from '../../web/src/three.ts';
import { browserTest, host, root } from './harness.ts';
import { siteMounts, testSite, world } from './world.ts';

declare const example: {
  viewer: typeof viewer;
  layer: WorldLayer;
  walker: THREE.Object3D;
  renderer: THREE.WebGPURenderer;
  scene: THREE.Scene;
  camera: THREE.PerspectiveCamera;
};

browserTest(
  "the example's character walks on the ground, and hides and is hidden",
  { viewport: { width: 96, height: 54 } },
  async (page) => {
    const outdir = join(testSite(), '../walker');
    const source = join(root, 'examples/three-walker');
    const packed = join(root, 'build/package');
    const alias = { 'farfield/three': join(packed, 'three.js'), farfield: join(packed, 'farfield.js') };
    await build({
      entryPoints: [join(source, 'main.ts')],
      outdir,
      bundle: true,
      format: 'esm',
      alias,
      tsconfigRaw: {},
    });
    copyFileSync(join(packed, 'engine.wasm'), join(outdir, 'engine.wasm'));
    const served = await host({ ...siteMounts(), '/walker/': outdir });
    await page.goto(`${served.url}/blank?world=${world}`);
    await page.addScriptTag({ url: '/walker/main.js', type: 'module' });
    await page.waitForFunction('globalThis.example?.walker.position.z < -0.1', undefined, { polling: 50 });

    const seen = await page.evaluate(async () => {
      const { viewer, layer, walker, renderer, scene, camera } = example;
      await renderer.setAnimationLoop(null);
      const feet = walker.position.y;
      const context = new OffscreenCanvas(96, 54).getContext('2d', { willReadFrequently: true });
      /** Whether the red coat is in the middle of the picture, with the walker enlarged to keep its size in pixels. */
      const shows = async (eye: readonly [number, number, number], chest: readonly [number, number, number]) => {
        layer.localToWorld(camera.position.set(...eye));
        camera.lookAt(layer.localToWorld(walker.position.set(...chest)));
        walker.scale.setScalar(camera.position.distanceTo(walker.position) / 2);
        walker.lookAt(camera.position);
        walker.translateY(-1.2 * walker.scale.y);
        await layer.settle(renderer, camera);
        renderer.render(scene, camera);
        context?.drawImage(renderer.domElement, 0, 0);
        const [red = 0, green = 0] = context?.getImageData(48, 27, 1, 1).data ?? [];
        return red > 1.6 * green;
      };
      viewer.set('anti_aliasing', false);
      const [tree] = await viewer.treesNear(-100, 0, 30);
      const [x, y, z] = tree?.position ?? [0, 0, 0];
      return {
        feet,
        beforeHill: await shows([0, 60, 0], [0, 60, -150]),
        behindHill: await shows([0, 60, 0], [0, 60, -480]),
        beforeTree: await shows([x + 5, y + 3, z], [x + 3, y + 3, z]),
        behindTree: await shows([x + 5, y + 3, z], [x - 4, y + 3, z]),
      };
    });
    assert.ok(Math.abs(seen.feet) < 0.1);
    assert.deepEqual(
      { ...seen, feet: 0 },
      { feet: 0, beforeHill: true, behindHill: false, beforeTree: true, behindTree: false },
    );
  },
);
