import type * as THREE from 'three/webgpu';

/** The texture behind one of three.js's, which must have been initialised. */
export function gpuTextureOf(renderer: THREE.WebGPURenderer, made: THREE.Texture): GPUTexture {
  return (renderer.backend as unknown as { get(key: object): { texture: GPUTexture } }).get(made).texture;
}
