import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import type * as THREE from 'three/webgpu';
import type { WorldLayer } from '../../web/src/three.ts';
import { browserTest, host, root } from './harness.ts';
import { bundleReleases, type Release, releases } from './three_releases.ts';
import { openBlank, plain, siteMounts, testSite, world } from './world.ts';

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

browserTest(
  'the layer and the host hide each other in every three.js, with either kind of depth',
  { expected: /Multiple instances of Three/ },
  async (page) => {
    await openBlank(page, (await host({ ...siteMounts(), '/three/': await bundleReleases() })).url);
    const settings = Object.fromEntries(new URLSearchParams(plain));
    await page.evaluate(async (options) => void (globalThis.viewer = await api.createViewer(options)), {
      world,
      settings,
    });

    const look = async ([script, reversedDepthBuffer]: readonly [string, boolean]) => {
      const { THREE: three, WorldLayer: Layer } = (await import(script)) as Release;
      const renderer = await new three.WebGPURenderer({ device: viewer.device, reversedDepthBuffer }).init();
      renderer.setSize(64, 64);
      const camera = new three.PerspectiveCamera(60, 1, 0.1, 1000).translateY(50);
      const layer = new Layer(viewer);
      const scene = new three.Scene().add(layer);
      // The hill's top is 300 m ahead. One ball is before it, one behind it, and one against the sky.
      const balls = (
        [
          [0, 50, -100],
          [-30, 50, -550],
          [0, 100, -130],
        ] as const
      ).map(([x, y, z]) => {
        const ball = new three.Mesh(new three.SphereGeometry(-z / 40), new three.MeshBasicMaterial({ color: 'red' }));
        scene.add(ball);
        return ball.position.set(x, y, z);
      });
      await layer.settle(renderer, camera);
      renderer.render(scene, camera);
      const context = new OffscreenCanvas(64, 64).getContext('2d', { willReadFrequently: true });
      context?.drawImage(renderer.domElement, 0, 0);
      return [...balls, new three.Vector3(40, 90, -100)].map((place) => {
        const { x, y } = place.clone().project(camera);
        const [red = 0, green = 0, blue = 0] = context?.getImageData(32 + 32 * x, 32 - 32 * y, 1, 1).data ?? [];
        return red > green + blue ? 'ball' : green > blue ? 'hill' : blue > red ? 'sky' : 'nothing';
      });
    };
    for (const release of releases) {
      for (const reversed of [false, true]) {
        const seen = await page.evaluate(look, [`/three/${release}.js`, reversed] as const);
        assert.deepEqual({ release, reversed, seen }, { release, reversed, seen: ['ball', 'hill', 'ball', 'sky'] });
      }
    }
  },
);
