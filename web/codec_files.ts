import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';

const sources = {
  'draco.wasm': 'draco3dgltf/draco_decoder_gltf.wasm',
  'mozjpeg_dec.wasm': '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm',
  'webp_dec.wasm': '@jsquash/webp/codec/dec/webp_dec.wasm',
  'webp_enc_simd.wasm': '@jsquash/webp/codec/enc/webp_enc_simd.wasm',
};

/** What the codecs name and load only under Node. */
export const nodeModules = ['node:*', 'fs', 'path'];

/** Puts the WebAssembly of the codecs of src/import beside a bundle of it. */
export async function copyCodecs(folder: string): Promise<void> {
  for (const [name, source] of Object.entries(sources)) {
    await copyFile(new URL(import.meta.resolve(source)), join(folder, name));
  }
}
