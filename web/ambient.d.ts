// What TypeScript's DOM library leaves out of WebGPU.
declare const GPUTextureUsage: Record<
  'COPY_SRC' | 'COPY_DST' | 'TEXTURE_BINDING' | 'STORAGE_BINDING' | 'RENDER_ATTACHMENT',
  number
>;
declare const GPUBufferUsage: Record<'MAP_READ' | 'COPY_DST', number>;
declare const GPUMapMode: Record<'READ', number>;

// Emscripten's output, which build.ts resolves.
declare module 'emscripten:*' {
  const create: import('./src/wasm.ts').ModuleFactory;
  export default create;
}

declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export interface Attribute {
    data_type(): number;
    normalized(): boolean;
    num_components(): number;
  }
  export interface Mesh {
    num_faces(): number;
    num_points(): number;
  }
  export interface Decoder {
    DecodeArrayToMesh(packed: Int8Array, bytes: number, into: Mesh): { ok(): boolean };
    GetAttributeByUniqueId(mesh: Mesh, id: number): Attribute;
    GetAttributeDataArrayForAllPoints(mesh: Mesh, of: Attribute, type: number, bytes: number, into: number): boolean;
    GetTrianglesUInt32Array(mesh: Mesh, bytes: number, into: number): boolean;
  }
  export interface DracoModule {
    Decoder: new () => Decoder;
    Mesh: new () => Mesh;
    DT_FLOAT32: number;
    HEAPU8: Uint8Array;
    _free(pointer: number): void;
    _malloc(bytes: number): number;
    destroy(object: object): void;
    getPointer(object: object): number;
  }
  export default function create(options: {
    instantiateWasm(wanted: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): unknown;
  }): Promise<DracoModule>;
}

// The types of jSquash's codecs refer to this, and do not import it.
declare namespace EmscriptenWasm {
  type Module = object;
  type ModuleFactory<T> = (options: object) => Promise<T>;
}

declare module '*.wgsl' {
  const text: string;
  export default text;
}

declare module '*.css' {
  const text: string;
  export default text;
}
