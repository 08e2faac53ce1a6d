import createEngine from 'emscripten:engine';
import { FarfieldError, messageOf } from './errors.ts';
import { PageSource } from './source.ts';
import type { ViewerOptions, WorldInfo } from './types.ts';
import { type Answer, type Argument, Wasm } from './wasm.ts';

/** What engine/frame_exports.cpp says of the last frame and of streaming. */
export interface Activity {
  readiness: number;
  needsFrame: boolean;
  /** The camera is not held above its place by ground that is late. */
  inPlace: boolean;
  missingFiles: number;
  busy: boolean;
  pendingFiles: number;
  finishedFiles: number;
  fetchedBytes: number;
  errors: string[];
}

/** Readiness of farfield/renderer.h. */
export const readiness = { empty: 0, coarse: 1, loaded: 2, final: 3 } as const;

const askAgain = new Error('The world was replaced before it could answer.');

/** The WebAssembly with one world open in it. */
export class Engine {
  readonly source: PageSource;
  info!: WorldInfo;
  /** Of the world that is open. */
  manifest!: Uint8Array;
  /** Called when a file has come, or has failed to. */
  delivered: () => void = () => undefined;

  #wasm: Wasm | undefined;

  private constructor(wasm: Wasm, source: PageSource) {
    this.#wasm = wasm;
    this.source = source;
    source.deliver = (id, result) => {
      this.call(typeof result === 'string' ? 'fetchFailed' : 'fetched', id, result);
      this.delivered();
    };
  }

  /** The engine closes when `signal` aborts. */
  static async open(folder: URL, hook: ViewerOptions['fetch'], signal: AbortSignal): Promise<Engine> {
    const source = new PageSource(folder, hook);
    signal.addEventListener('abort', () => source.close(), { once: true });
    const wasm = await Wasm.load(createEngine, new URL('./engine.wasm', import.meta.url), { source });
    signal.throwIfAborted();
    const engine = new Engine(wasm, source);
    signal.addEventListener('abort', () => engine.#close(), { once: true });
    try {
      engine.info = (await engine.request<WorldInfo>('openWorld')).value;
      engine.manifest = source.manifest;
    } catch (cause) {
      signal.throwIfAborted();
      throw new FarfieldError('world', `No world could be opened at ${folder.href}. ${messageOf(cause)}`, { cause });
    }
    return engine;
  }

  get wasm(): Wasm {
    if (!this.#wasm) throw new FarfieldError('disposed', 'The viewer has been disposed of.');
    return this.#wasm;
  }

  /** How many requests have not been answered yet; none once it is closed. */
  get waiting(): number {
    return this.#wasm?.waiting ?? 0;
  }

  call(name: string, ...values: Argument[]): unknown {
    return this.wasm.call(name, ...values);
  }

  /** For another module: bytes that last until the next call, or null while they are not at hand. */
  lend(name: string, values: Iterable<number>): Uint8Array | null {
    return this.wasm.lent(`_${name}`, ...values);
  }

  async request<T>(name: string, ...values: Argument[]): Promise<Answer<T>> {
    for (;;) {
      try {
        return await this.wasm.request<T>(name, ...values);
      } catch (error) {
        if (error !== askAgain) throw error;
      }
    }
  }

  /** Replaces the world, which then needs a device and its settings again. Requests that wait go to the new one. */
  reopen(manifest: Uint8Array): void {
    try {
      this.info = this.call('reopenWorld', manifest) as WorldInfo;
      this.manifest = manifest;
    } catch (cause) {
      throw new FarfieldError('world', `The site has changed. Reload the page to open it: ${messageOf(cause)}`, {
        cause,
      });
    }
    this.wasm.rejectRequests(askAgain);
  }

  #close(): void {
    const { wasm } = this;
    wasm.call('closeWorld');
    this.#wasm = undefined;
    wasm.rejectRequests(new FarfieldError('disposed', 'The viewer was disposed of before it could answer.'));
  }
}
