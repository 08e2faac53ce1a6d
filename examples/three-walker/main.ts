// Serve a world with `farfield serve SITE`, then run `npx vite examples/three-walker`.
// ?world=ADDRESS names another world, and ?model=ADDRESS another glTF character.
import { createViewer, type Viewer } from 'farfield';
import { WorldLayer } from 'farfield/three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import * as THREE from 'three/webgpu';
import { makeCharacter } from './character.ts';

const query = new URLSearchParams(location.search);
const metresPerSecond = 1.5;
const held = new Set<string>();
addEventListener('keydown', ({ key }) => held.add(key));
addEventListener('keyup', ({ key }) => held.delete(key));

/** Keeps the walker on the ground and the camera behind it. Both are in the scene's space, around the layer. */
function follow(viewer: Viewer, layer: WorldLayer, walker: THREE.Object3D, camera: THREE.Camera, stride: number): void {
  const groundUnder = (point: THREE.Vector3) => {
    const { x, z } = layer.worldToLocal(point.clone());
    const ground = viewer.groundNow(x, z);
    return ground && layer.localToWorld(new THREE.Vector3(...ground.position));
  };
  const next = groundUnder(walker.localToWorld(new THREE.Vector3(0, 0, stride)));
  if (next) walker.position.copy(next);
  camera.position.copy(walker.localToWorld(new THREE.Vector3(0.8, 2.2, -5)));
  camera.position.y = Math.max(camera.position.y, (groundUnder(camera.position)?.y ?? -Infinity) + 1);
  camera.lookAt(walker.localToWorld(new THREE.Vector3(0, 1.4, 2)));
}

async function main(): Promise<void> {
  const viewer = await createViewer({
    world: query.get('world') ?? 'http://localhost:8080/',
    settings: { quality: 'auto' },
  });
  const renderer = new THREE.WebGPURenderer({ device: viewer.device, antialias: true });
  await renderer.init();
  document.body.append(renderer.domElement);

  const model = query.get('model');
  const loader = new GLTFLoader();
  const { scene: walker, animations } = await (model
    ? loader.loadAsync(model)
    : loader.parseAsync(await makeCharacter(), ''));
  walker.traverse((part) => (part.castShadow = part.receiveShadow = true));
  const mixer = new THREE.AnimationMixer(walker);
  if (animations[0]) mixer.clipAction(animations[0]).play();

  // The start becomes the scene's origin, so that three.js works with small numbers.
  const { eye, at } = viewer.world.start;
  const layer = new WorldLayer(viewer);
  layer.position.set(-eye[0], -(await viewer.heightAt(eye[0], eye[2])), -eye[2]);
  walker.rotation.y = Math.atan2(at[0] - eye[0], at[2] - eye[2]);
  const scene = new THREE.Scene().add(layer, walker);
  const camera = new THREE.PerspectiveCamera(55, 1, 0.1, 5000);

  const timer = new THREE.Timer();
  await renderer.setAnimationLoop((now) => {
    const seconds = Math.min(timer.update(now).getDelta(), 0.1);
    const walking = held.has('ArrowDown') ? 0 : held.has('ArrowUp') ? 2 * seconds : seconds;
    walker.rotation.y += 2 * seconds * (Number(held.has('ArrowLeft')) - Number(held.has('ArrowRight')));
    mixer.update(walking);
    follow(viewer, layer, walker, camera, metresPerSecond * walking);

    const size = renderer.getSize(new THREE.Vector2());
    if (size.x !== innerWidth || size.y !== innerHeight) renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
    layer.update(renderer, camera);
    renderer.render(scene, camera);
  });
  Object.assign(globalThis, { example: { viewer, layer, walker, renderer, scene, camera } });
}

main().catch((error: unknown) => document.querySelector('p')?.replaceChildren(String(error)));
