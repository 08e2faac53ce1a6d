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

/** Browsers say no more of a network's fault than "Failed to fetch". */
function fetchOrExplain(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, init).catch((cause: unknown) => {
    throw cause instanceof TypeError
      ? new Error('the server cannot be reached, or does not let this page read it', { cause })
      : cause;
  });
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

  /** Called when a data file did not come, or was the wrong one. */
  troubled: () => void = () => undefined;
  /** As the engine last received it. */
  manifest: Uint8Array = new Uint8Array();

  readonly #folder: URL;
  readonly #fetch: NonNullable<ViewerOptions['fetch']>;
  readonly #running = new Map<number, AbortController>();
  readonly #suspect = new Set<string>();
  readonly #closing = new AbortController();
  #early: Transfer | undefined;

  constructor(folder: URL, hook: ViewerOptions['fetch']) {
    this.#folder = folder;
    this.#fetch = hook ?? fetchOrExplain;
    // The manifest comes while the engine that will ask for it is still on its way.
    this.#early = this.#start(manifestName);
  }

  fetch(id: number, name: string): void {
    const { request, result } = this.#early ?? this.#start(name);
    this.#early = undefined;
    this.#running.set(id, request);
    void result.then((answer) => {
      // A world that was opened since may have given the same number to a request of its own.
      if (this.#running.get(id) !== request) return;
      this.#running.delete(id);
      if (typeof answer === 'string') this.damaged(name);
      else if (name === manifestName) this.manifest = answer;
      this.deliver(id, answer);
    });
  }

  /** The manifest that the site has now, or a scenario's; or the reason why it did not come. */
  fetchManifest(name = manifestName): Promise<Uint8Array | string> {
    return this.#start(name).result;
  }

  cancel(id: number): void {
    this.#running.get(id)?.abort();
    this.#running.delete(id);
  }

  damaged(name: string): void {
    this.#suspect.add(name);
    if (name !== manifestName) this.troubled();
  }

  close(): void {
    this.#running.clear();
    this.#closing.abort();
  }

  #start(name: string): Transfer {
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(new Error('the server took too long')), timeoutMs);
    const result = this.#read(name, AbortSignal.any([request.signal, this.#closing.signal]))
      .catch(messageOf)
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
