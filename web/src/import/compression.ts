// What the parts of a glTF file may be packed with.
import type { Attribute, Decoder, DracoModule, Mesh } from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { compile } from '../wasm.ts';
import { type Answer, onDemand, type Services } from './tool.ts';

const meshopt = onDemand('The meshopt decoder', async () => {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
});

const zstandard = onDemand('The Zstandard decoder', async () => {
  const decoder = new (await import('zstddec')).ZSTDDecoder();
  await decoder.init();
  return decoder;
});

export const zlib = onDemand('The zip decoder', () => import('fflate'));

const draco = onDemand('The Draco decoder', async () => {
  const { default: create } = await import('draco3dgltf/draco_decoder_gltf_nodejs.js');
  const code = await compile(new URL('./draco.wasm', import.meta.url));
  return create({
    instantiateWasm: (wanted, receive) => void WebAssembly.instantiate(code, wanted).then(receive),
  });
});

/** The largest value of each of Draco's integer types, by its number. */
const dracoUnits = [1, 2 ** 7 - 1, 2 ** 8 - 1, 2 ** 15 - 1, 2 ** 16 - 1, 2 ** 32 - 1, 2 ** 32 - 1];

/** The indices, and then the floats of each attribute. */
function wordsOf(module: DracoModule, decoder: Decoder, mesh: Mesh, ids: number[]): Answer {
  const [triangles, points] = [mesh.num_faces(), mesh.num_points()];
  const found = ids
    .map((id): [number, Attribute] => [id, decoder.GetAttributeByUniqueId(mesh, id)])
    .filter(([, attribute]) => module.getPointer(attribute) !== 0 && attribute.num_components() <= 4);
  const bytes = 4 * found.reduce((sum, [, attribute]) => sum + points * attribute.num_components(), 3 * triangles);
  const first = module._malloc(bytes);
  if (first === 0) return {};
  decoder.GetTrianglesUInt32Array(mesh, 12 * triangles, first);
  let next = first + 12 * triangles;
  const attributes = found.map(([id, attribute]) => {
    const width = attribute.num_components();
    decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, module.DT_FLOAT32, 4 * width * points, next);
    next += 4 * width * points;
    return { id, width, unit: attribute.normalized() ? 1 : (dracoUnits[attribute.data_type()] ?? 1) };
  });
  const data = module.HEAPU8.slice(first, first + bytes);
  module._free(first);
  return { value: { triangles, points, attributes }, data };
}

export const compressionServices: Services = {
  async decodeMeshopt(view: { mode: string; filter: string; count: number; stride: number }, packed) {
    const data = new Uint8Array(view.count * view.stride);
    (await meshopt()).decodeGltfBuffer(data, view.count, view.stride, packed, view.mode, view.filter);
    return { data };
  },

  async decodeDraco(ids: number[], packed) {
    const module = await draco();
    const [decoder, mesh] = [new module.Decoder(), new module.Mesh()];
    try {
      const decoded = decoder.DecodeArrayToMesh(new Int8Array(packed.buffer), packed.length, mesh).ok();
      return decoded ? wordsOf(module, decoder, mesh, ids) : {};
    } finally {
      module.destroy(mesh);
      module.destroy(decoder);
    }
  },

  inflate: async (bytes: number, packed) => ({
    data: (await zlib()).unzlibSync(packed, { out: new Uint8Array(bytes) }),
  }),
  unzstd: async (bytes: number, packed) => ({ data: (await zstandard()).decode(packed, bytes) }),
};
