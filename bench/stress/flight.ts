// node bench/stress/flight.ts ADDRESS [MINUTES]: flies over a served site at 30 frames a second of the flight's own
// clock, and prints the memory in use after each minute. Draws and dispatches are left out, so that a software adapter
// is done in minutes; everything is still fetched, decoded, allocated and uploaded.
import type * as library from 'farfield';
import { launchChromium } from '../../tests/browser/chromium.ts';

interface Flight {
  /** Gives the engine's own figures, in bytes, and the number of WebGPU objects that have not been collected. */
  flyMinute(): Promise<Record<'wasm' | 'cache' | 'gpu' | 'fetched' | 'objects', number>>;
}

/** Runs in the page. */
async function openFlight(address: string): Promise<Flight> {
  const live = new Set<WeakRef<object>>();
  for (const owner of [GPUDevice.prototype, GPUTexture.prototype]) {
    for (const name of Object.keys(owner).filter((key) => key.startsWith('create'))) {
      const create = Reflect.get(owner, name) as (...values: unknown[]) => object;
      Reflect.set(owner, name, function (this: unknown, ...values: unknown[]) {
        const made = create.apply(this, values);
        live.add(new WeakRef(made));
        return made;
      });
    }
  }
  GPUComputePassEncoder.prototype.dispatchWorkgroups = () => undefined;
  for (const name of ['draw', 'drawIndexed', 'drawIndexedIndirect'] as const) {
    GPURenderPassEncoder.prototype[name] = () => undefined;
  }

  const { createViewer } = (await import(new URL('farfield.js', address).href)) as typeof library;
  const viewer = await createViewer({ world: address, settings: { 'shadows.map_size': 256 } });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.STORAGE_BINDING;
  // The height sets the level of detail.
  const color = viewer.device.createTexture({ size: [64, 1080], format: 'rgba8unorm', usage });
  const { low, high } = viewer.world;
  const reach = 0.4 * Math.min(high[0] - low[0], high[2] - low[2]);
  const metresPerSecond = 100;
  // A figure that never repeats, between the treetops and 300 m above them.
  const placeAt = (seconds: number) => {
    const phase = (seconds * metresPerSecond) / reach;
    return [
      reach * Math.sin(phase),
      170 + 150 * Math.sin(seconds / 7),
      reach * Math.sin(phase * Math.SQRT1_2),
    ] as const;
  };
  let [seconds, ground] = [0, high[1]];
  return {
    async flyMinute() {
      for (let frame = 0; frame < 60 * 30; ++frame, seconds += 1 / 30) {
        const [[x, above, z], [aheadX, , aheadZ]] = [placeAt(seconds), placeAt(seconds + 5)];
        ground = viewer.groundNow(x, z)?.position[1] ?? ground;
        viewer.measuring = frame % 16 === 0; // As often as automatic quality measures.
        viewer.render({ color, seconds, camera: { eye: [x, ground + above, z], at: [aheadX, ground, aheadZ] } });
        if (frame % 4 === 0) await viewer.device.queue.onSubmittedWorkDone();
      }
      await viewer.device.queue.onSubmittedWorkDone();
      await gc?.({ type: 'major', execution: 'async' });
      for (const object of live) if (!object.deref()) live.delete(object);
      const { wasmBytes: wasm, cachedBytes: cache, gpuBytes: gpu, fetchedBytes: fetched } = viewer.statistics;
      return { wasm, cache, gpu, fetched, objects: live.size };
    },
  };
}

const [address = 'http://localhost:8080/', minutes = '10'] = process.argv.slice(2);
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(new URL('style.css', address).href);
  const flight = await page.evaluateHandle(openFlight, address);
  const session = await page.context().newCDPSession(page);
  console.log('minute,js_mb,wasm_mb,cache_mb,gpu_mb,fetched_mb,gpu_objects');
  for (let minute = 1; minute <= Number(minutes); ++minute) {
    const { wasm, cache, gpu, fetched, objects } = await flight.evaluate((open) => open.flyMinute());
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    const megabytes = [usedSize, wasm, cache, gpu, fetched].map((bytes) => (bytes / 1e6).toFixed(1));
    console.log([minute, ...megabytes, objects].join(','));
  }
} finally {
  await browser.close();
}
