import * as tsl from 'three/tsl';
import * as THREE from 'three/webgpu';
import type { SharedLightNodes } from './shared_light.ts';

/** The world's sun, which the world shades on objects that have `receiveShadow`. */
export function createSun(shared: SharedLightNodes): THREE.DirectionalLight {
  const sun = new THREE.DirectionalLight();
  const color = tsl.uniform(new THREE.Color()).setGroup(tsl.renderGroup);
  color.onRenderUpdate(() => color.value.copy(sun.color).multiplyScalar(sun.intensity));
  const colorNode = tsl.Fn(({ object }) => (object.receiveShadow ? color.mul(shared.sunlight()) : color))();
  return Object.assign(sun, { colorNode });
}

/** The world's sky, which lights every material and is mirrored in those that have no environment of the host's. */
export class SkyLight extends THREE.HemisphereLight {
  shared: SharedLightNodes | undefined;

  /** A renderer must know it before it meets one. */
  static introduceTo({ library }: THREE.WebGPURenderer): void {
    // From r187 on, a light's class holds its node.
    const newer = SkyLight as { registerNode?(node: typeof SkyNode): void };
    if (newer.registerNode) newer.registerNode(SkyNode);
    else if (!library.getLightNodeClass(SkyLight)) library.addLight(SkyNode, SkyLight);
  }
}

interface Lighting {
  material: { isMeshStandardMaterial?: boolean; envMap?: unknown; envNode?: unknown };
  environmentNode: THREE.Node | null;
  context: Record<'irradiance' | 'radiance', THREE.Node<'vec3'>>;
}

class SkyNode extends THREE.AnalyticLightNode<SkyLight> {
  readonly #intensity = tsl.uniform(1).setGroup(tsl.renderGroup);

  override update(): undefined {
    this.#intensity.value = this.light?.intensity ?? 0;
  }

  override setup(builder: THREE.NodeBuilder): undefined {
    const { object, material, environmentNode, context } = builder as THREE.NodeBuilder & Lighting;
    const shared = this.light?.shared;
    if (!shared) return;
    const share = (object.receiveShadow ? shared.skylight() : tsl.vec3(1)).mul(this.#intensity).toVar();
    context.irradiance.addAssign(shared.sky(tsl.normalWorld, tsl.float(1)).mul(share).mul(Math.PI));
    if (!material.isMeshStandardMaterial || material.envMap || material.envNode || environmentNode) return;
    const mirrored = tsl.mix(tsl.reflectVector, tsl.normalWorld, tsl.pow4(tsl.roughness));
    context.radiance.addAssign(shared.sky(mirrored, tsl.roughness).mul(share));
  }
}
