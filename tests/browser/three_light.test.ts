import assert from 'node:assert/strict';
import type * as THREE from 'three/webgpu';
import { browserTest, host } from './harness.ts';
import { bundleReleases, type Release, releases } from './three_releases.ts';
import { openBlank, siteMounts, world } from './world.ts';

type Place = readonly [number, number, number];
type Color = readonly [red: number, green: number, blue: number];

/** Runs in the page. Gives the colour in the middle of a picture for each of many scenes. */
async function study([script, reversedDepthBuffer]: readonly [string, boolean]) {
  const { THREE: three, TSL, WorldLayer } = (await import(script)) as Release;
  const renderer = await new three.WebGPURenderer({
    device: viewer.device,
    antialias: true,
    reversedDepthBuffer,
  }).init();
  renderer.setSize(32, 32);
  const camera = new three.PerspectiveCamera(20, 1, 0.1, 1000);
  const layer = new WorldLayer(viewer);
  layer.position.set(7, -20, 300);
  layer.rotation.y = 1;
  const material = new three.MeshStandardMaterial({ color: 0x999999 });
  const ball = new three.Mesh(new three.SphereGeometry(0.5), material);
  const twin = new three.Mesh(ball.geometry, material).translateY(900);
  twin.frustumCulled = false;
  const scene = new three.Scene().add(layer, twin, ball);
  const context = new OffscreenCanvas(32, 32).getContext('2d', { willReadFrequently: true });
  let render = () => renderer.render(scene, camera);
  // A host may draw before the layer has.
  ball.receiveShadow = true;
  ball.position.z = -5;
  render();
  const look = async (place: Place, at = place, from: Place = [2, 3, 0]) => {
    layer.localToWorld(ball.position.set(...place));
    layer.localToWorld(camera.position.set(...at).add(new three.Vector3(...from)));
    camera.lookAt(layer.localToWorld(new three.Vector3(...at)));
    await layer.settle(renderer, camera);
    // three.js updates its lights once in each animation frame.
    await new Promise(requestAnimationFrame);
    render();
    context?.drawImage(renderer.domElement, 0, 0);
    return [...(context?.getImageData(16, 16, 1, 1).data ?? [])].slice(0, 3) as unknown as Color;
  };
  const withFlags = async (flags: Partial<THREE.Object3D>, ...view: Parameters<typeof look>) => {
    Object.assign(ball, { castShadow: false, receiveShadow: false }, flags);
    return look(...view);
  };

  // The sun stands at 45 degrees in the east, over a plain at 20 m. The pond's surface is at 16 m.
  const [x, y, z] = (await viewer.treesNear(-100, 200, 30))[0]?.position ?? [0, 0, 0];
  const seen = {
    ground: await withFlags({}, [205, 25, 200], [200, 20, 200]),
    shadow: await withFlags({ castShadow: true }, [205, 25, 200], [200, 20, 200]),
    byTree: await withFlags({}, [x - 3, y + 0.6, z], undefined, [0, 3, 1]),
    underTree: await withFlags({ receiveShadow: true }, [x - 3, y + 0.6, z], undefined, [0, 3, 1]),
    open: await withFlags({ castShadow: true, receiveShadow: true }, [200, 21, 200]),
    sunk: await look([60, 13.5, -60]),
  };
  renderer.setSize(33, 33);
  viewer.set('shadows.map_size', 512);
  const sunkInNewSize = await look([60, 13.5, -60]);
  viewer.set('shadows.map_size', 256);
  material.setValues({ metalness: 1, roughness: 0 });
  const mirror = await look([200, 21, 200], undefined, [-2, 2, 0]);

  material.setValues({ metalness: 0, roughness: 1, toneMapped: false });
  material.needsUpdate = true;
  const unmapped = await look([200, 21, 200]);

  renderer.toneMapping = three.LinearToneMapping;
  renderer.toneMappingExposure = 1 / 16;
  const pipeline = new three.RenderPipeline(renderer, TSL.pass(scene, camera).getTextureNode());
  render = () => pipeline.render();
  viewer.set('exposure', 16);
  const ownTone = await look([200, 21, 200]);
  const ownGround = await look([205, 25, 209], [200, 20, 200]);
  viewer.set('exposure', 1);
  layer.dispose();
  return { ...seen, sunkInNewSize, mirror, unmapped, ownTone, ownGround, fog: scene.fogNode };
}

browserTest(
  "the world and the host's objects share light, shadow and water in every three.js",
  { expected: /Multiple instances of Three/ },
  async (page) => {
    await openBlank(page, (await host({ ...siteMounts(), '/three/': await bundleReleases() })).url);
    await page.evaluate(async (world) => {
      const settings = { ground: 'plain', ground_cover: false, anti_aliasing: false, 'shadows.map_size': 256, wind: 0 };
      const light = { 'sun.azimuth': 90, 'sun.elevation': 45, 'shadows.distance': 60, 'exposure.adapt': false };
      globalThis.viewer = await api.createViewer({ world, settings: { ...settings, ...light, resolution: 1 } });
    }, world);
    for (const [index, release] of releases.entries()) {
      const seen = await page.evaluate(study, [`/three/${release}.js`, index % 2 === 1] as const);
      const check = (holds: boolean, claim: string) =>
        assert.ok(holds, `${release}: ${claim}: ${JSON.stringify(seen)}`);
      check(seen.shadow[1] < 0.75 * seen.ground[1], 'a ball shades the ground');
      check(seen.underTree[0] < 0.75 * seen.byTree[0], 'a tree shades a ball');
      check(seen.open[0] > 0.9 * seen.byTree[0], 'a ball does not shade its own sunny side');
      check(seen.sunk[0] < 0.7 * seen.sunk[2] && seen.sunk[2] > 0.5 * seen.open[2], 'a ball shows blue through water');
      check(Math.abs(seen.sunkInNewSize[1] - seen.sunk[1]) < 15, 'a change of size changes nothing');
      check(seen.mirror[2] > 1.3 * seen.mirror[0] && seen.mirror[2] > 60, 'a mirror shows the sky');
      check(Math.abs(seen.unmapped[1] - seen.open[1]) > 2, "a ball takes the world's tone curve");
      check(Math.abs(seen.ownTone[1] - seen.unmapped[1]) < 4, "the host's tone mapping gets light beyond white");
      check(Math.abs(seen.ownGround[1] - seen.ground[1]) < 15, 'so it does from the world');
      check(seen.fog === null, 'the scene is left as it was');
    }
  },
);
