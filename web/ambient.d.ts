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
  export default function create(options: { wasmBinary: Uint8Array }): Promise<unknown>;
}

declare module '*.css' {
  const text: string;
  export default text;
}
