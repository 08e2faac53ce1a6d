import * as tsl from 'three/tsl';
import * as THREE from 'three/webgpu';
import source from '../../../include/farfield/shared_light.wgsl';
import type { SharedLight } from '../types.ts';
import { gpuTextureOf } from './textures.ts';

type Vec3Node = THREE.Node<'vec3'>;

const library = tsl.wgsl(source);

/** A function of the library. Each call takes those of its parameters that it has from one object. */
function imported<Type extends 'float' | 'vec3'>(name: string): (inputs: object) => THREE.Node<Type> {
  const [, parameters = '', result = ''] = new RegExp(`fn ${name}\\(([^)]*)\\) -> (\\w+)`).exec(source) ?? [];
  const names = parameters.match(/\w+(?=:)/g) ?? [];
  const call = tsl.wgslFn(`fn ${name}Node(${parameters}) -> ${result} { return ${name}(${names.join()}); }`, [library]);
  return (inputs) => call({ ...inputs }) as unknown as THREE.Node<Type>;
}

const sunlight = imported<'float'>('farfieldSunlight');
const skylight = imported<'vec3'>('farfieldSkylight');
const sky = imported<'vec3'>('farfieldSky');
const seen = imported<'vec3'>('farfieldSeen');
const toneMapped = imported<'vec3'>('farfieldToneMapped');

function createShadows(size: number): THREE.DepthTexture {
  const shadows = new THREE.DepthTexture(size, size, THREE.UnsignedShortType);
  shadows.image.depth = 3;
  // Without a target of its own, it would be multisampled whenever the renderer is.
  new THREE.RenderTarget(size, size, { depth: 3, depthTexture: shadows, format: THREE.RedFormat });
  return Object.assign(shadows, { isArrayTexture: true });
}

/** Its texels are left to the world. */
function createTexture(width: number, height: number, look: Partial<THREE.DataTexture>): THREE.DataTexture {
  const texture = Object.assign(new THREE.DataTexture(null, width, height), look, { needsUpdate: true });
  texture.source.dataReady = false;
  return texture;
}

const smooth = { type: THREE.HalfFloatType, magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter };

function createWater(): THREE.DataTexture {
  const { width, height } = 'screen' in globalThis ? screen : { width: 1920, height: 1080 };
  const side = Math.max(Math.ceil(Math.sqrt(width * height) / 2), 32);
  return createTexture(side, side, smooth);
}

/** Node materials have the same marks as the classic ones that they stand for. */
const isLit = (material: THREE.Material) =>
  ['Standard', 'Phong', 'Lambert', 'Toon'].some((kind) => `isMesh${kind}Material` in material);

/**
 * The textures that the world fills with its light, and the nodes by which three.js's materials read them. The textures
 * never change size, since three.js does not look again at the bindings of an object that is as it was.
 */
export class SharedLightNodes {
  /** From the scene's space to the world's axes, with the eye at the origin. */
  readonly eyeFromScene = tsl.uniform(new THREE.Matrix4()).setGroup(tsl.renderGroup);

  readonly #textures: Record<'numbers' | 'table' | 'water' | 'shadows', THREE.Texture>;
  readonly #inputs: object;

  /** For `scene.fogNode`: haze, water and, on what is lit, the world's tone curve. */
  readonly fog = tsl.Fn(({ material }) => {
    const veiled = (radiance: Vec3Node) => seen({ ...this.#inputs, radiance });
    let radiance = veiled(tsl.output.rgb);
    // What lies behind it has the air's own light already.
    if (material.blending === THREE.AdditiveBlending) radiance = radiance.sub(veiled(tsl.vec3(0)));
    if (material.toneMapped && isLit(material)) radiance = toneMapped({ ...this.#inputs, radiance });
    return tsl.vec4(radiance, tsl.output.a);
  })();

  constructor(shadowMapSize: number) {
    this.#textures = {
      numbers: createTexture(16, 1, { format: THREE.RGBAIntegerFormat, type: THREE.UnsignedIntType }),
      table: createTexture(512, 320, smooth),
      water: createWater(),
      shadows: createShadows(shadowMapSize),
    };
    const table = tsl.texture(this.#textures.table);
    this.#inputs = {
      position: this.eyeFromScene.mul(tsl.vec4(tsl.positionWorld, 1)).xyz,
      numbers: tsl.texture(this.#textures.numbers),
      table,
      blending: tsl.sampler(table),
      water: tsl.texture(this.#textures.water),
      shadows: tsl.texture(this.#textures.shadows),
    };
  }

  /** The factor on the sun's light. */
  sunlight(): THREE.Node<'float'> {
    const normal = this.#inWorld(tsl.normalWorldGeometry.mul(tsl.faceDirection as THREE.Node<'float'>));
    return sunlight({ ...this.#inputs, normal });
  }

  /** The factor on the sky's light. */
  skylight(): Vec3Node {
    return skylight(this.#inputs);
  }

  /** What is mirrored from a direction of the scene's. */
  sky(direction: Vec3Node, roughness: THREE.Node<'float'>): Vec3Node {
    return sky({ ...this.#inputs, direction: this.#inWorld(direction), roughness });
  }

  /** For a frame, which fills only those that are wanted. */
  textures(renderer: THREE.WebGPURenderer, wanted: { water: boolean; shadows: boolean }): SharedLight {
    const ready = (texture: THREE.Texture) => (renderer.initTexture(texture), gpuTextureOf(renderer, texture));
    const { numbers, table, water, shadows } = this.#textures;
    return {
      numbers: ready(numbers),
      table: ready(table),
      water: wanted.water ? ready(water) : undefined,
      shadows: wanted.shadows ? ready(shadows) : undefined,
    };
  }

  dispose(): void {
    for (const texture of Object.values(this.#textures)) texture.dispose();
    this.#textures.shadows.renderTarget?.dispose();
  }

  #inWorld(direction: Vec3Node): Vec3Node {
    return this.eyeFromScene.mul(tsl.vec4(direction, 0)).xyz.normalize();
  }
}
