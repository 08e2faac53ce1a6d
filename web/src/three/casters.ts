import { vec4 } from 'three/tsl';
import * as THREE from 'three/webgpu';
import type { CasterView } from '../types.ts';
import { gpuTextureOf } from './textures.ts';

/** Draws the objects that have `castShadow` as the sun sees them, for the world's shadow maps. */
export class Casters {
  /** three.js gives such a material each object's cut-outs, moved vertices and `shadowSide`. */
  readonly #material = Object.assign(new THREE.NodeMaterial(), {
    isShadowPassMaterial: true,
    colorNode: vec4(0, 0, 0, 1),
    blending: THREE.NoBlending,
    fog: false,
  });
  readonly #maps: { target: THREE.RenderTarget; depth: THREE.DepthTexture; camera: THREE.OrthographicCamera }[] = [];

  /** Gives a depth texture for each view, or null where it is empty. The views are in the space of `layer`. */
  draw(
    renderer: THREE.WebGPURenderer,
    { scene, layer, layers }: { scene: THREE.Scene; layer: THREE.Object3D; layers: THREE.Layers },
    views: CasterView[],
    size: number,
  ): (GPUTexture | null)[] {
    const state = THREE.RendererUtils.saveRendererState(renderer);
    const { background, backgroundNode, overrideMaterial } = scene;
    let drawn = 0;
    Object.assign(scene, { background: null, backgroundNode: null, overrideMaterial: this.#material });
    renderer.setMRT(null);
    renderer.setScissorTest(false);
    renderer.autoClear = true;
    renderer.setRenderObjectFunction((object, ...rest) => {
      if (!object.castShadow) return;
      renderer.renderObject(object, ...rest);
      ++drawn;
    });
    try {
      return views.map((view, index) => {
        const { target, depth, camera } = (this.#maps[index] ??= Casters.#createMap());
        const before = drawn;
        aim(camera, view, layer.matrixWorld);
        camera.layers.mask = layers.mask;
        target.setSize(size, size);
        renderer.setRenderTarget(target);
        renderer.render(scene, camera);
        return drawn > before ? gpuTextureOf(renderer, depth) : null;
      });
    } finally {
      Object.assign(scene, { background, backgroundNode, overrideMaterial });
      THREE.RendererUtils.restoreRendererState(renderer, state);
    }
  }

  dispose(): void {
    this.#material.dispose();
    for (const { target } of this.#maps) target.dispose();
  }

  static #createMap() {
    const depth = new THREE.DepthTexture(1, 1, THREE.FloatType);
    const target = new THREE.RenderTarget(1, 1, { depthTexture: depth });
    return { target, depth, camera: new THREE.OrthographicCamera() };
  }
}

function aim(camera: THREE.OrthographicCamera, view: CasterView, sceneFromWorld: THREE.Matrix4): void {
  const at = new THREE.Vector3(...view.camera.at).applyMatrix4(sceneFromWorld);
  const half = view.halfWidth * sceneFromWorld.getMaxScaleOnAxis();
  camera.position.set(...view.camera.eye).applyMatrix4(sceneFromWorld);
  camera.up.set(...view.camera.up).transformDirection(sceneFromWorld);
  camera.lookAt(at);
  const far = camera.position.distanceTo(at);
  Object.assign(camera, { left: -half, right: half, top: half, bottom: -half, near: 0, far });
  camera.updateProjectionMatrix();
}
