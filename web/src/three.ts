/** @module farfield/three */
import { screenUV, texture, positionGeometry, vec4 } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { FarfieldError } from './errors.ts';
import { Casters } from './three/casters.ts';
import { createSun, SkyLight } from './three/lights.ts';
import { SharedLightNodes } from './three/shared_light.ts';
import { gpuTextureOf } from './three/textures.ts';
import type { Camera, FrameOptions, SharedLight, Vec3 } from './types.ts';
import type { Viewer } from './viewer.ts';

const tuple = ({ x, y, z }: THREE.Vector3): Vec3 => [x, y, z];

/**
 * A world as an object of a three.js scene. Other objects hide and are hidden by it, take its sun, sky, haze and water,
 * and with `castShadow` and `receiveShadow` share its shadows. The renderer must use the viewer's device:
 * `new WebGPURenderer({ device: viewer.device })`.
 *
 * The layer's own space is the world's. Far from the world's centre, move the layer by minus the place of the action,
 * so that the scene's own coordinates stay small.
 */
export class WorldLayer extends THREE.Group {
  readonly sun: THREE.DirectionalLight;
  readonly sky: THREE.HemisphereLight;
  /**
   * Whether the world's tone curve is applied, to it and to lit objects. Unless this is set, it is whenever the
   * renderer has no `toneMapping`. Set it to false if your post-processing maps tones.
   */
  toneMapped: boolean | undefined;

  readonly #shared: SharedLightNodes;
  readonly #casters = new Casters();
  /** The scene whose `fogNode` is the layer's. */
  #veiled: THREE.Scene | undefined;
  readonly #viewer: Viewer;
  readonly #depth = new THREE.DepthTexture(1, 1, THREE.FloatType);
  readonly #target = new THREE.RenderTarget(1, 1, { type: THREE.HalfFloatType, depthTexture: this.#depth });
  readonly #backdrop = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), new THREE.NodeMaterial());

  constructor(viewer: Viewer) {
    super();
    this.#viewer = viewer;
    const { material } = this.#backdrop;
    material.vertexNode = vec4(positionGeometry.xy, 0.5, 1);
    material.colorNode = vec4(texture(this.#target.texture, screenUV).rgb, 1);
    material.depthNode = texture(this.#depth, screenUV).r;
    material.fog = false;
    this.#backdrop.frustumCulled = false;
    // With reversed depth r185 draws this last instead, so it keeps its depth test.
    this.#backdrop.renderOrder = -Number.MAX_SAFE_INTEGER;
    this.#backdrop.raycast = () => undefined;
    this.#shared = new SharedLightNodes(Number(viewer.get('shadows.map_size')));
    this.sun = createSun(this.#shared);
    this.sky = Object.assign(new SkyLight(), { shared: this.#shared });
    this.add(this.#backdrop, this.sun, this.sun.target);
    this.addEventListener('removed', () => this.#veil(undefined));
  }

  /** Draws the world as `camera` sees it. Call it before each `renderer.render`, once the renderer is initialised. */
  update(renderer: THREE.WebGPURenderer, camera: THREE.PerspectiveCamera): void {
    this.#viewer.render(this.#frame(renderer, camera));
    this.#followLight();
  }

  /** The same for a still picture: draws until all detail has arrived. */
  async settle(renderer: THREE.WebGPURenderer, camera: THREE.PerspectiveCamera): Promise<void> {
    await this.#viewer.settle(this.#frame(renderer, camera));
    this.#followLight();
  }

  /** Frees the layer's own textures. The viewer is left as it is. */
  dispose(): void {
    this.#veil(undefined);
    this.#shared.dispose();
    this.#casters.dispose();
    this.#target.dispose();
    this.#backdrop.geometry.dispose();
    this.#backdrop.material.dispose();
  }

  #frame(renderer: THREE.WebGPURenderer, camera: THREE.PerspectiveCamera): FrameOptions {
    if ((renderer.backend as { device?: GPUDevice }).device !== this.#viewer.device) {
      throw new FarfieldError('invalid', 'Make the renderer with { device: viewer.device }, and await its init().');
    }
    if (renderer.logarithmicDepthBuffer) {
      throw new FarfieldError('invalid', 'A logarithmic depth buffer cannot be shared. Use reversedDepthBuffer.');
    }
    SkyLight.introduceTo(renderer);
    if (!this.sky.parent) this.add(this.sky);
    const size = renderer.getDrawingBufferSize(new THREE.Vector2());
    this.#target.setSize(Math.max(size.x, 1), Math.max(size.y, 1));
    renderer.initRenderTarget(this.#target);
    const view = this.#follow(camera);
    return {
      color: gpuTextureOf(renderer, this.#target.texture),
      depth: gpuTextureOf(renderer, this.#depth),
      near: camera.near,
      far: camera.far,
      reversedDepth: renderer.reversedDepthBuffer,
      toneMapped: this.toneMapped ?? renderer.toneMapping === THREE.NoToneMapping,
      shared: this.#share(renderer, camera.layers),
      camera: view,
    };
  }

  /** Gives the viewer the camera's view. */
  #follow(camera: THREE.PerspectiveCamera): Camera {
    camera.updateWorldMatrix(true, false);
    this.updateWorldMatrix(true, false);
    const worldFromScene = this.matrixWorld.clone().invert();
    const worldFromCamera = worldFromScene.clone().multiply(camera.matrixWorld);
    const eye = new THREE.Vector3().applyMatrix4(worldFromCamera);
    this.#shared.eyeFromScene.value.makeTranslation(-eye.x, -eye.y, -eye.z).multiply(worldFromScene);
    return (this.#viewer.camera = {
      eye: tuple(eye),
      at: tuple(new THREE.Vector3(0, 0, -1).applyMatrix4(worldFromCamera)),
      up: tuple(new THREE.Vector3(0, 1, 0).transformDirection(worldFromCamera)),
      fov: camera.getEffectiveFOV(),
    });
  }

  #share(renderer: THREE.WebGPURenderer, layers: THREE.Layers): SharedLight {
    let scene: THREE.Scene | undefined;
    this.traverseAncestors((above) => (scene = 'isScene' in above ? (above as THREE.Scene) : scene));
    this.#veil(scene);
    const wanted = { cast: false, received: false };
    scene?.traverseVisible(({ castShadow, receiveShadow }) => {
      wanted.cast ||= castShadow;
      wanted.received ||= receiveShadow;
    });
    const viewer = this.#viewer;
    const shadows = (wanted.cast || wanted.received) && viewer.get('shadows') === 'on';
    const shared = this.#shared.textures(renderer, { water: this.#veiled !== undefined, shadows });
    if (scene && shared.shadows && wanted.cast)
      shared.casters = this.#casters.draw(
        renderer,
        { scene, layer: this, layers },
        viewer.casterViews,
        shared.shadows.width,
      );
    return shared;
  }

  /** Puts haze and water before the objects of a scene, unless it has fog of its own. */
  #veil(scene: THREE.Scene | undefined): void {
    const { fog } = this.#shared;
    if (this.#veiled?.fogNode === fog) this.#veiled.fogNode = null;
    this.#veiled = scene?.fog || scene?.fogNode ? undefined : scene;
    if (this.#veiled) this.#veiled.fogNode = fog;
  }

  #followLight(): void {
    const { toSun, sun, sky, ground } = this.#viewer.sunlight;
    this.sun.position
      .set(...toSun)
      .multiplyScalar(100)
      .add(this.sun.target.position);
    this.sun.color.setRGB(...sun);
    this.sky.color.setRGB(...sky);
    this.sky.groundColor.setRGB(...ground);
  }
}
