// Plants ten thousand copies of the atlas in public/tree, with three.js alone. See docs/guides/impostors.md.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { loadImpostor } from './impostor.ts';

const { impostor, bounds } = await loadImpostor('tree/atlas.json', { occlusion: 1 }).catch((error: unknown) => {
  document.body.textContent = `Bake a model into public/tree. ${String(error)}`;
  throw error;
});

const { randFloat, randFloatSpread } = THREE.MathUtils;
const side = 150 * bounds.radius;
const forest = new THREE.InstancedMesh(impostor.geometry, impostor.material, 10_000);
const tree = new THREE.Object3D();
for (let i = 0; i < forest.count; ++i) {
  tree.position.set(randFloatSpread(side), 0, randFloatSpread(side));
  tree.rotation.y = randFloat(0, 2 * Math.PI);
  tree.scale.setScalar(randFloat(0.7, 1.2));
  tree.updateMatrix();
  forest.setMatrixAt(i, tree.matrix);
  forest.setColorAt(i, new THREE.Color(randFloat(0.7, 1.5), randFloat(0.9, 1.2), 0.8));
}

const ground = new THREE.Mesh(
  new THREE.PlaneGeometry(20 * side, 20 * side).rotateX(-Math.PI / 2),
  new THREE.MeshLambertMaterial({ color: '#4a5730' }),
);
const sun = new THREE.DirectionalLight('white', 6);
sun.position.set(-1, 0.9, 0.4);
const scene = new THREE.Scene().add(forest, ground, sun, new THREE.HemisphereLight('#bcd4ff', '#4a4030', 2));
scene.background = new THREE.Color('#b5cdea');
scene.fog = new THREE.Fog(scene.background, 0, side);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setPixelRatio(devicePixelRatio);
document.body.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(40, 1, bounds.radius / 10, 20 * side);
const controls = new OrbitControls(camera, renderer.domElement);
camera.position.set(0, 3.2 * bounds.radius, 0.545 * side);
controls.target.set(0, bounds.radius, 0.46 * side);
controls.maxPolarAngle = Math.PI / 2;
controls.update();

function draw(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  renderer.render(scene, camera);
}

controls.addEventListener('change', draw);
addEventListener('resize', draw);
draw();
