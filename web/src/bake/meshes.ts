import { type Document, type Material, MathUtils, type mat4, type Node, Primitive } from '@gltf-transform/core';
import type { Texture, TextureInfo } from '@gltf-transform/core';
import type { InstancedMesh, PBRSpecularGlossiness, Transform } from '@gltf-transform/extensions';

/** A material, as the baker takes it. */
export interface Look {
  color: number[];
  colorTexture: Texture | null;
  normalTexture: Texture | null;
  /** Says how the colour texture is mapped. */
  mapping: TextureInfo | null;
  roughness: number;
  alphaCutoff: number;
  twoSided: boolean;
  translucency: number;
}

export interface Mesh {
  /** For each vertex: position, normal (zero for the face's), uv and linear colour. */
  vertices: Float32Array;
  triangles: Uint32Array;
  /** One matrix for each instance. */
  places: mat4[];
}

const floatsPerVertex = 12;
const leafTranslucency = 0.35;
const stoneGrey = [0.35, 0.35, 0.35, 1];

function lookOf(primitive: Primitive): Look {
  const material = primitive.getMaterial();
  const glossy = material?.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  const bare = primitive.getAttribute('COLOR_0') ? [1, 1, 1, 1] : stoneGrey;
  const colorTexture = glossy?.getDiffuseTexture() ?? material?.getBaseColorTexture() ?? null;
  const cutoffs = { OPAQUE: 0, BLEND: 0.5, MASK: material?.getAlphaCutoff() ?? 0 };
  const alphaCutoff = colorTexture ? cutoffs[material?.getAlphaMode() ?? 'OPAQUE'] : 0;
  const twoSided = material?.getDoubleSided() ?? false;
  return {
    color: glossy?.getDiffuseFactor() ?? material?.getBaseColorFactor() ?? bare,
    colorTexture,
    normalTexture: material?.getNormalTexture() ?? null,
    mapping: glossy?.getDiffuseTextureInfo() ?? material?.getBaseColorTextureInfo() ?? null,
    roughness: glossy ? 1 - glossy.getGlossinessFactor() : (material?.getRoughnessFactor() ?? 0.9),
    alphaCutoff,
    twoSided,
    translucency: alphaCutoff > 0 && twoSided ? leafTranslucency : 0,
  };
}

function verticesOf(primitive: Primitive, mapping: TextureInfo | null): Float32Array {
  const transform = mapping?.getExtension<Transform>('KHR_texture_transform');
  const uvFromStored = new DOMMatrix()
    .translate(...(transform?.getOffset() ?? [0, 0]))
    .rotate((-180 / Math.PI) * (transform?.getRotation() ?? 0))
    .scale(...(transform?.getScale() ?? [1, 1]));
  const uvName = `TEXCOORD_${transform?.getTexCoord() ?? mapping?.getTexCoord() ?? 0}`;
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const vertices = new Float32Array(count * floatsPerVertex);
  const { a, b, c, d, e, f } = uvFromStored;
  for (let i = 0; i < count; i++) {
    const read = (name: string, values: number[]) => primitive.getAttribute(name)?.getElement(i, values) ?? values;
    const [u = 0, v = 0] = read(uvName, []);
    const uv = [a * u + c * v + e, b * u + d * v + f];
    const vertex = [
      ...read('POSITION', [0, 0, 0]),
      ...read('NORMAL', [0, 0, 0]),
      ...uv,
      ...read('COLOR_0', [1, 1, 1, 1]),
    ];
    vertices.set(vertex, i * floatsPerVertex);
  }
  return vertices;
}

/** Points and lines have none. */
function trianglesOf(primitive: Primitive, vertexCount: number): Uint32Array {
  const stored = primitive.getIndices();
  const indices = Uint32Array.from({ length: stored?.getCount() ?? vertexCount }, (_, i) => stored?.getScalar(i) ?? i);
  const mode = primitive.getMode();
  if (mode === Primitive.Mode.TRIANGLES) return indices;
  const corners: number[] = [];
  for (let i = 0; i + 2 < indices.length; i++) {
    if (mode === Primitive.Mode.TRIANGLE_FAN) corners.push(0, i + 1, i + 2);
    if (mode === Primitive.Mode.TRIANGLE_STRIP) corners.push(i, i + 1 + (i % 2), i + 2 - (i % 2));
  }
  return Uint32Array.from(corners, (corner) => indices[corner] ?? 0);
}

function placesOf(node: Node): mat4[] {
  const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  if (!instances) return [node.getWorldMatrix()];
  return Array.from({ length: instances.listAttributes()[0]?.getCount() ?? 0 }, (_, i) => {
    const read = <T extends number[]>(name: string, values: T) =>
      instances.getAttribute(name)?.getElement(i, values) ?? values;
    const place = node.getMatrix();
    MathUtils.compose(read('TRANSLATION', [0, 0, 0]), read('ROTATION', [0, 0, 0, 1]), read('SCALE', [1, 1, 1]), place);
    return [...new DOMMatrix(node.getWorldMatrix()).multiply(new DOMMatrix(place)).toFloat64Array()] as mat4;
  });
}

/** The meshes of the default scene, grouped by material. */
export function meshesOf(document: Document): { look: Look; meshes: Mesh[] }[] {
  const groups = new Map<Material | boolean, { look: Look; meshes: Mesh[] }>();
  const root = document.getRoot();
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const key = primitive.getMaterial() ?? primitive.getAttribute('COLOR_0') === null;
      const group = groups.get(key) ?? { look: lookOf(primitive), meshes: [] };
      const vertices = verticesOf(primitive, group.look.mapping);
      const triangles = trianglesOf(primitive, vertices.length / floatsPerVertex);
      if (triangles.length === 0) continue;
      group.meshes.push({ vertices, triangles, places: placesOf(node) });
      groups.set(key, group);
    }
  });
  return [...groups.values()];
}
