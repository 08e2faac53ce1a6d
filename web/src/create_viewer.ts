import { checkWebGpu, requestDevice } from './device.ts';
import { Engine } from './engine.ts';
import { checkReachable, worldUrl } from './source.ts';
import type { ViewerOptions } from './types.ts';
import { Viewer } from './viewer.ts';

/**
 * Opens a world. The promise is fulfilled as soon as queries can be asked and frames drawn; the `ready` event follows
 * with the first picture. It is rejected with a FarfieldError, or with the reason of an aborted `signal`.
 */
export async function createViewer(options: ViewerOptions): Promise<Viewer> {
  const folder = worldUrl(options.world);
  if (!options.fetch) checkReachable(folder);
  if (!options.device) checkWebGpu();
  options.signal?.throwIfAborted();
  const life = new AbortController();
  options.signal?.addEventListener('abort', () => life.abort(options.signal?.reason), { signal: life.signal });
  const device = options.device ? Promise.resolve(options.device) : requestDevice();
  try {
    const parts = await Promise.all([Engine.open(folder, options.fetch, life.signal), device]);
    life.signal.throwIfAborted();
    return new Viewer(...parts, life, options);
  } catch (error) {
    life.abort();
    if (!options.device) device.then((unused) => unused.destroy()).catch(() => undefined);
    throw error;
  }
}
