import { encode } from 'fast-png';
import { requestDevice } from '../device.ts';
import { loadLabs } from '../labs.ts';
import { destroyWhenIdle, promptly } from '../queue.ts';
import type { Wasm } from '../wasm.ts';
import { importModel } from './model.ts';
import type { AtlasDescription, BakedImpostor, BakeOptions, ModelSource } from './types.ts';

interface BakeAnswer {
  description: string;
  images: { name: string; width: number }[];
}

/** Resolves when the browser has decoded the model's images. */
export async function uploadModel(wasm: Wasm): Promise<void> {
  wasm.call('impostorUploadModel');
  while (!wasm.call('impostorModelIsReady')) await new Promise((resolve) => setTimeout(resolve, 5));
}

export async function bakeModel(wasm: Wasm, device: GPUDevice, options: BakeOptions): Promise<BakedImpostor> {
  const { layout = 'hemi-octahedral', frames = 0, rows = 0, tileSize = 128, samples = 3 } = options;
  const { convention = 'farfield', normals, mips = false } = options;
  const start = performance.now();
  const parameters = [layout, frames, rows, tileSize, samples, convention, normals === 'view', mips];
  const { value } = await promptly(device, wasm.request<BakeAnswer>('impostorBake', ...parameters));
  const images: Record<string, ImageData> = {};
  for (const [index, { name, width }] of value.images.entries()) {
    const { bytes } = await wasm.request('impostorTakeImage', index);
    images[name] = new ImageData(new Uint8ClampedArray(bytes.buffer), width);
  }
  return {
    description: JSON.parse(value.description) as AtlasDescription,
    images,
    milliseconds: performance.now() - start,
    files: () => ({
      'atlas.json': new TextEncoder().encode(value.description),
      ...Object.fromEntries(Object.entries(images).map(([name, image]) => [name, encode(image)])),
    }),
  };
}

export async function bake(model: ModelSource, options: BakeOptions): Promise<BakedImpostor> {
  const imported = await importModel(model);
  const device = options.device ?? (await requestDevice());
  let wasm: Wasm | undefined;
  try {
    wasm = await loadLabs(device);
    wasm.call('impostorTakeModel', imported);
    await uploadModel(wasm);
    return await bakeModel(wasm, device, options);
  } finally {
    wasm?.call('impostorForgetModel');
    if (!options.device) destroyWhenIdle(device);
  }
}
