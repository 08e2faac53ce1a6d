// Shows a model beside its impostor. See docs/guides/impostors.md for how to bake one and run this page.
import { Color, DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { loadImpostor } from './impostor.ts';

const query = new URLSearchParams(location.search);
const [{ scene: mesh }, { impostor, bounds }] = await Promise.all([
  new GLTFLoader().loadAsync(query.get('model') ?? 'tree.glb'),
  loadImpostor(query.get('atlas') ?? 'tree/atlas.json'),
]).catch((error: unknown) => {
  document.body.textContent = `Put tree.glb and its baked folder tree/ in public/. ${String(error)}`;
  throw error;
});

const sun = new DirectionalLight('white', 3);
sun.position.set(-1, 1.2, 1);
const scene = new Scene().add(mesh, impostor, sun, new HemisphereLight('#bcd4ff', '#4a4030'));
scene.background = new Color('#9fc0e8');

const renderer = new WebGLRenderer({ antialias: true });
renderer.setPixelRatio(devicePixelRatio);
renderer.setScissorTest(true);
document.body.append(renderer.domElement);

const camera = new PerspectiveCamera(14, 1, bounds.radius / 10, bounds.radius * 1000);
camera.position.set(3, 2, 8).multiplyScalar(bounds.radius).add(bounds.center);
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.copy(bounds.center);
controls.update();

function draw(): void {
  const width = Math.floor(innerWidth / 2);
  renderer.setSize(2 * width, innerHeight);
  camera.aspect = width / innerHeight;
  camera.updateProjectionMatrix();
  for (const left of [0, width]) {
    mesh.visible = left === 0;
    impostor.visible = left !== 0;
    renderer.setViewport(left, 0, width, innerHeight);
    renderer.setScissor(left, 0, width, innerHeight);
    renderer.render(scene, camera);
  }
}

controls.addEventListener('change', draw);
addEventListener('resize', draw);
draw();
