import { FarfieldError, messageOf } from './errors.ts';
import type { ViewerOptions } from './types.ts';

const manifestName = 'world.farfield';
const timeoutMs = 120_000;
/** The engine spaces out the retries of data files by its clock, but has none yet when it asks for the manifest. */
const manifestRetryMs = 300;

/** The address of a world's folder, however the user wrote it. */
export function worldUrl(world: string | URL): URL {
  const base =
    typeof document === 'undefined' ? (globalThis as { location?: Location }).location?.href : document.baseURI;
  const url = new URL(world, base);
  url.pathname = url.pathname.replace(/\/(world\.farfield|index\.html)$/, '/').replace(/\/?$/, '/');
  return url;
}

export function checkReachable(url: URL): void {
  if (url.protocol !== 'file:') return;
  throw new FarfieldError(
    'file-origin',
    'Browsers cannot read a world from a file:// address. Run "farfield serve" on its folder, or put it on a web server.',
  );
}

interface Transfer {
  request: AbortController;
  /** The file, or the reason why it did not come. */
  result: Promise<Uint8Array | string>;
}

/** The other half of PageSource in engine/world_exports.cpp. */
export class PageSource {
  /** Receives each file, or the reason why it did not come. */
  deliver: (id: number, result: Uint8Array | string) => void = () => undefined;

  readonly #folder: URL;
  readonly #fetch: NonNullable<ViewerOptions['fetch']>;
  readonly #running = new Map<number, AbortController>();
  readonly #suspect = new Set<string>();
  #early: Transfer | undefined;

  constructor(folder: URL, hook: ViewerOptions['fetch']) {
    this.#folder = folder;
    this.#fetch = hook ?? ((url, init) => fetch(url, init));
    // The manifest comes while the engine that will ask for it is still on its way.
    this.#early = this.#start(manifestName);
  }

  fetch(id: number, name: string): void {
    const { request, result } = this.#early ?? this.#start(name);
    this.#early = undefined;
    this.#running.set(id, request);
    void result.then((answer) => this.#running.delete(id) && this.deliver(id, answer));
  }

  cancel(id: number): void {
    this.#running.get(id)?.abort();
    this.#running.delete(id);
  }

  damaged(name: string): void {
    this.#suspect.add(name);
  }

  close(): void {
    this.#early?.request.abort();
    for (const id of this.#running.keys()) this.cancel(id);
  }

  #start(name: string): Transfer {
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(new Error('the server took too long')), timeoutMs);
    const result = this.#read(name, request.signal)
      .catch((error: unknown) => {
        this.damaged(name);
        return messageOf(error);
      })
      .finally(() => clearTimeout(timer));
    return { request, result };
  }

  async #read(name: string, signal: AbortSignal): Promise<Uint8Array> {
    const isManifest = name === manifestName;
    const retry = this.#suspect.delete(name);
    // Waiting in any case keeps the host's hook from running inside the engine.
    await (retry && isManifest ? new Promise((resolve) => setTimeout(resolve, manifestRetryMs)) : Promise.resolve());
    signal.throwIfAborted();
    const url = new URL(name + this.#folder.search, this.#folder);
    const response = await this.#fetch(url.href, {
      signal,
      cache: retry ? 'reload' : isManifest ? 'no-cache' : 'default',
    });
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (/^\s*<(!doctype|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
      throw new Error('the server sent a web page in its place, as some do for a missing file');
    }
    return bytes;
  }
}
