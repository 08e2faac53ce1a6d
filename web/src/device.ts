import { FarfieldError, messageOf } from './errors.ts';
import { destroyWhenIdle } from './queue.ts';

/** Throws the reason why this page can have no WebGPU, if there is one. */
export function checkWebGpu(): void {
  if (typeof isSecureContext === 'boolean' && !isSecureContext) {
    throw new FarfieldError(
      'insecure-origin',
      'Browsers offer WebGPU only over HTTPS or on localhost. Open this page at an https:// address.',
    );
  }
  if (!(globalThis as { navigator?: { gpu?: GPU } }).navigator?.gpu) {
    throw new FarfieldError(
      'no-webgpu',
      'This browser has no WebGPU. Try a current version of Chrome, Edge, Firefox or Safari.',
    );
  }
}

/** A device at WebGPU's default limits, with timestamp queries and compressed textures where they are offered. */
export async function requestDevice(): Promise<GPUDevice> {
  checkWebGpu();
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) {
    throw new FarfieldError(
      'no-adapter',
      'This browser has WebGPU, but offers no graphics adapter. Turn on hardware acceleration in its settings.',
    );
  }
  // A software adapter keeps compressed textures decoded, so it would only lose the time to encode them.
  const wanted: GPUFeatureName[] = ['timestamp-query'];
  if (!describesSoftware((adapter as Partial<GPUAdapter>).info))
    wanted.push('texture-compression-bc', 'texture-compression-astc');
  const requiredFeatures = wanted.filter((feature) => adapter.features.has(feature));
  try {
    return await adapter.requestDevice({ label: 'Farfield', requiredFeatures });
  } catch (cause) {
    throw new FarfieldError('no-adapter', `The graphics adapter could not be opened: ${messageOf(cause)}`, { cause });
  }
}

export function isSoftware(device: GPUDevice): boolean {
  return describesSoftware((device as Partial<GPUDevice>).adapterInfo);
}

// The first browsers with WebGPU have no such description.
function describesSoftware(info: GPUAdapterInfo | undefined): boolean {
  return info?.isFallbackAdapter === true || info?.architecture === 'swiftshader';
}

export interface DeviceListener {
  lost(error: FarfieldError): void;
  restored(device: GPUDevice): void;
  failed(error: FarfieldError): void;
}

const maxRecoveries = 4;
const recoveryWindowMs = 60_000;

/** The device in use. One of our own is replaced when it is lost, a few times a minute at most. */
export class DeviceKeeper {
  #device!: GPUDevice;
  #owned = false;
  #usable = false;
  #watch = new AbortController();
  #recoveries: number[] = [];
  readonly #listener: DeviceListener;

  constructor(device: GPUDevice, owned: boolean, listener: DeviceListener) {
    this.#listener = listener;
    this.use(device, owned);
  }

  get device(): GPUDevice {
    return this.#device;
  }

  get usable(): boolean {
    return this.#usable;
  }

  use(device: GPUDevice, owned: boolean): void {
    this.release();
    this.#device = device;
    this.#owned = owned;
    this.#usable = true;
    const { signal } = (this.#watch = new AbortController());
    if (owned) {
      const report = ({ error }: GPUUncapturedErrorEvent) =>
        this.#listener.failed(new FarfieldError('gpu', error.message));
      device.addEventListener('uncapturederror', report, { signal });
    }
    DeviceKeeper.#awaitLoss(new WeakRef(this), device);
  }

  release(): void {
    this.#watch.abort();
    this.#usable = false;
    if (this.#owned) destroyWhenIdle(this.#device);
  }

  // A host's device outlives its viewers, and its promise must not keep them in memory.
  static #awaitLoss(keeper: WeakRef<DeviceKeeper>, device: GPUDevice): void {
    void device.lost.then(async ({ message }) => {
      const alive = keeper.deref();
      if (alive && alive.#usable && alive.#device === device) await alive.#recover(message);
    });
  }

  async #recover(reason: string): Promise<void> {
    const { signal } = this.#watch;
    const wanted = () => !signal.aborted;
    this.#usable = false;
    this.#listener.lost(new FarfieldError('device-lost', `The graphics device was lost. ${reason}`));
    if (!this.#owned) return;
    this.#recoveries = this.#recoveries.filter((time) => performance.now() - time < recoveryWindowMs);
    while (wanted() && this.#recoveries.push(performance.now()) <= maxRecoveries) {
      await new Promise((resolve) => setTimeout(resolve, 100 * 2 ** this.#recoveries.length));
      const device = wanted() ? await requestDevice().catch(() => null) : null;
      if (!device) continue;
      if (!wanted()) return device.destroy();
      this.use(device, true);
      return this.#listener.restored(device);
    }
    if (!wanted()) return;
    this.#listener.failed(
      new FarfieldError('device-lost', 'The graphics device keeps being lost. Reload the page to try again.'),
    );
  }
}
