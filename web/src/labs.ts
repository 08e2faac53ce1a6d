import createLabs from 'emscripten:labs';
import { Wasm } from './wasm.ts';

/** A new instance of the module that holds the labs and the baker, on this device. See labs/lab.h. */
export async function loadLabs(device: GPUDevice): Promise<Wasm> {
  const wasm = await Wasm.load(createLabs, new URL('./labs.wasm', import.meta.url));
  wasm.call('openLabDevice', device);
  return wasm;
}
