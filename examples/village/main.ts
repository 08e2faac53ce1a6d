// In a copy of this folder:
//   farfield build world/world.toml -o public/site
//   npm install path/to/farfield-0.1.0.tgz
//   npx vite
import RAPIER from '@dimforge/rapier3d-compat';
import { createViewer } from 'farfield';
import { attachRapier } from 'farfield/rapier';
import { WorldLayer } from 'farfield/three';
import * as THREE from 'three/webgpu';

const runningSpeed = 5;
const jumpingSpeed = 5;
const cameraDistance = 6;

const keys = new Set<string>();
addEventListener('keydown', ({ code }) => keys.add(code));
addEventListener('keyup', ({ code }) => keys.delete(code));
addEventListener('blur', () => keys.clear());
const pressed = (...codes: string[]) => Number(codes.some((code) => keys.has(code)));

// The address may hold settings, as in ?quality=low.
const settings = { quality: 'auto', ...Object.fromEntries(new URLSearchParams(location.search)) };
const [viewer] = await Promise.all([createViewer({ world: 'site/', settings }), RAPIER.init()]).catch(
  (error: unknown) => {
    document.querySelector('p')?.replaceChildren(String(error));
    throw error;
  },
);
const renderer = await new THREE.WebGPURenderer({ device: viewer.device, antialias: true }).init();
document.body.append(renderer.domElement);
const layer = new WorldLayer(viewer);
const scene = new THREE.Scene().add(layer);
const camera = new THREE.PerspectiveCamera(55, 1, 0.1, 5000);

const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
// The margin keeps colliders as far out as the camera goes.
const link = await attachRapier(viewer, RAPIER, physics, { margin: cameraDistance + 1 });
const meshes = new Map<RAPIER.RigidBody, THREE.Mesh>();

async function spawn(geometry: THREE.BufferGeometry, color: string, shape: RAPIER.ColliderDesc, x: number, z: number) {
  const y = (await viewer.heightAt(x, z)) + 1;
  const body = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z));
  physics.createCollider(shape, body);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.8 }));
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
  meshes.set(body, mesh);
  return body;
}

const figure = RAPIER.ColliderDesc.capsule(0.55, 0.3).setMass(70).setFriction(0);
const player = await spawn(new THREE.CapsuleGeometry(0.3, 1.1, 6, 16), '#d8402a', figure, 0, 14);
player.lockRotations(true, true);
const crates = await Promise.all(
  [0, 1, 2, 3, 4].map((i) => {
    const box = RAPIER.ColliderDesc.cuboid(0.45, 0.45, 0.45).setMass(15);
    return spawn(new THREE.BoxGeometry(0.9, 0.9, 0.9), '#a8763e', box, 1.4 * Math.sin(2.4 * i), 9 - 2.5 * i);
  }),
);

/** In radians, to the left of north. */
let heading = 0;
const ahead = (metres: number) => new THREE.Vector3(-Math.sin(heading), 0, -Math.cos(heading)).multiplyScalar(metres);

/** How far a ball gets from a point of the player before it meets something. */
function clearance(from: RAPIER.Vector, way: RAPIER.Vector, radius: number, reach: number): number {
  const unturned = new THREE.Quaternion();
  const others = (collider: RAPIER.Collider) => collider.parent() !== player;
  const none = undefined;
  const hit = physics.castShape(
    from,
    unturned,
    way,
    new RAPIER.Ball(radius),
    0,
    reach,
    true,
    none,
    none,
    none,
    none,
    others,
  );
  return hit?.time_of_impact ?? reach;
}

function steer(): void {
  heading += 2.2 * physics.timestep * (pressed('KeyA', 'ArrowLeft') - pressed('KeyD', 'ArrowRight'));
  const { x, z } = ahead(runningSpeed * (pressed('KeyW', 'ArrowUp') - pressed('KeyS', 'ArrowDown')));
  const standing = clearance(player.translation(), { x: 0, y: -1, z: 0 }, 0.25, 1) < 0.7;
  player.setLinvel({ x, y: standing && pressed('Space') ? jumpingSpeed : player.linvel().y, z }, true);
}

/** Crates float down the river, and the player swims. */
function float(body: RAPIER.RigidBody): void {
  const { x, y, z } = body.translation();
  const water = viewer.waterNow(x, z);
  if (!water || y > water.level + 0.3) return;
  const lift = 20 * Math.min(water.level + 0.3 - y, 1);
  const push = new THREE.Vector3(...water.current).sub(body.linvel()).multiplyScalar(2);
  body.applyImpulse(push.setY(push.y + lift).multiplyScalar(body.mass() * physics.timestep), true);
}

async function blast(): Promise<void> {
  const centre = ahead(5).add(player.translation());
  await viewer.edit({ type: 'raise', path: [[centre.x, centre.z]], radius: 3, amount: -1.2 });
  for (const crate of crates) {
    const away = new THREE.Vector3().subVectors(crate.translation(), centre);
    if (away.length() < 4) crate.applyImpulse(away.setY(2).setLength(120), true);
  }
}
addEventListener('keydown', ({ code, repeat }) => code === 'KeyE' && !repeat && void blast());
void viewer.prepareEditing();

function step(): void {
  steer();
  for (const body of meshes.keys()) float(body);
  physics.step();
}

/** The camera comes in at once before a trunk or a wall, and goes out again slowly. */
let boom = cameraDistance;
function follow(seconds: number): void {
  const head = new THREE.Vector3(0, 0.7, 0).add(player.translation());
  const back = ahead(-1).setY(0.3).normalize();
  boom = Math.min(boom + 4 * seconds, clearance(head, back, 0.25, cameraDistance));
  camera.position.copy(head).addScaledVector(back, boom);
  camera.lookAt(ahead(2).add(head));
}

const timer = new THREE.Timer();
let owed = 0;
await renderer.setAnimationLoop((now) => {
  const seconds = Math.min(timer.update(now).getDelta(), 0.1);
  for (owed += seconds; owed > physics.timestep / 2; owed -= physics.timestep) step();
  for (const [body, mesh] of meshes) {
    mesh.position.copy(body.translation());
    mesh.quaternion.copy(body.rotation());
  }
  follow(seconds);

  const size = renderer.getSize(new THREE.Vector2());
  if (size.x !== innerWidth || size.y !== innerHeight) renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  layer.update(renderer, camera);
  renderer.render(scene, camera);
});

/** For the browser's console, and for tests. */
export const game = { viewer, renderer, layer, scene, camera, link, player, crates, step, follow };
Object.assign(globalThis, { game });
