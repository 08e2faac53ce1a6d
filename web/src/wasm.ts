import { type ErrorCode, FarfieldError, messageOf } from './errors.ts';

interface HandleTable<T> {
  create(object: T, wrapper?: object): number;
  release(handle: number): void;
}

interface EmscriptenModule {
  HEAPU8: Uint8Array;
  HEAPF64: Float64Array;
  WebGPU: { mgrDevice: HandleTable<GPUDevice>; mgrQueue: HandleTable<GPUQueue>; mgrTexture: HandleTable<GPUTexture> };
  UTF8ToString(pointer: number): string;
  stringToNewUTF8(text: string): number;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  [exported: `_${string}`]: ((...parameters: number[]) => unknown) | undefined;
}

export type ModuleFactory = (module: object) => Promise<EmscriptenModule>;

/** bridge/bridge.h says what each becomes in C++. */
export type Argument = number | boolean | string | ArrayBufferView | GPUDevice | GPUTexture | null;

export interface Answer<T> {
  value: T;
  bytes: Uint8Array<ArrayBuffer>;
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

async function download(url: URL): Promise<WebAssembly.Module> {
  try {
    // Before version 8, Vite's development server moves a package's scripts and leaves its other files behind.
    const response = await fetch(
      url.href.replace('/node_modules/.vite/deps/', '/node_modules/farfield/build/package/'),
    );
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Not every host knows the MIME type, without which the module cannot be compiled as it arrives.
    const typed = new Response(response.body, { headers: { 'content-type': 'application/wasm' } });
    return await WebAssembly.compileStreaming(typed);
  } catch (cause) {
    compiled.delete(url.href);
    throw new FarfieldError('engine', `${url.href} could not be loaded: ${messageOf(cause)}`, { cause });
  }
}

/** Each module is downloaded and compiled once. */
export function compile(url: URL): Promise<WebAssembly.Module> {
  const compiling = compiled.get(url.href) ?? download(url);
  compiled.set(url.href, compiling);
  return compiling;
}

/** One instance of a WebAssembly module, with a memory of its own. */
export class Wasm {
  #module!: EmscriptenModule;
  readonly #devices = new WeakMap<GPUDevice, number>();
  readonly #waiting = new Map<number, { resolve(answer: Answer<unknown>): void; reject(error: unknown): void }>();
  #lastTicket = 0;

  /** `imports` become properties of `Module`, for the EM_JS functions of the C++. */
  static async load(create: ModuleFactory, url: URL, imports: object = {}): Promise<Wasm> {
    const code = await compile(url);
    const wasm = new Wasm();
    wasm.#module = await new Promise((resolve, reject) => {
      const instantiateWasm = (wanted: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
        WebAssembly.instantiate(code, wanted).then(receive, reject);
      };
      create({ ...imports, instantiateWasm, settle: wasm.#settle.bind(wasm) }).then(resolve, reject);
    });
    return wasm;
  }

  get memoryBytes(): number {
    return this.#module.HEAPU8.length;
  }

  /** How many requests have not been answered yet. */
  get waiting(): number {
    return this.#waiting.size;
  }

  /** Calls an FF_EXPORT function, and gives the value of its Reply. */
  call(name: string, ...values: Argument[]): unknown {
    const exported = this.#module[`_${name}`];
    if (!exported) throw new FarfieldError('engine', `The WebAssembly has no function ${name}.`);
    const cleanups: (() => void)[] = [];
    try {
      return this.#read(exported(...values.flatMap((value) => this.#lower(value, cleanups))), 'invalid');
    } finally {
      for (const cleanup of cleanups) cleanup();
    }
  }

  /** Calls a function that returns a pointer to doubles, or a null one, and reads them before they are overwritten. */
  numbers<T>(name: `_${string}`, read: (heap: Float64Array, first: number) => T, ...values: number[]): T | null {
    const pointer = this.#module[name]?.(...values) as number;
    return pointer === 0 ? null : read(this.#module.HEAPF64, pointer / Float64Array.BYTES_PER_ELEMENT);
  }

  /** Calls a function that returns a pointer to a Lent, or a null one. The bytes last until the next call. */
  lent(name: `_${string}`, ...values: number[]): Uint8Array | null {
    const pointer = this.#module[name]?.(...values) as number;
    if (pointer === 0) return null;
    const { buffer } = this.#module.HEAPU8;
    const [data, size] = new Uint32Array(buffer, pointer, 2);
    return new Uint8Array(buffer, data, size);
  }

  /** Calls an FF_EXPORT function that takes a Ticket. */
  request<T>(name: string, ...values: Argument[]): Promise<Answer<T>> {
    return new Promise((resolve, reject) => {
      const ticket = ++this.#lastTicket;
      this.#waiting.set(ticket, { resolve: (answer) => resolve(answer as Answer<T>), reject });
      this.call(name, ticket, ...values);
    });
  }

  rejectRequests(error: Error): void {
    for (const request of this.#waiting.values()) request.reject(error);
    this.#waiting.clear();
  }

  #settle(ticket: number, reply: number, bytes: Uint8Array<ArrayBuffer>): void {
    const request = this.#waiting.get(ticket);
    this.#waiting.delete(ticket);
    try {
      request?.resolve({ value: this.#read(reply, 'query'), bytes });
    } catch (error) {
      request?.reject(error);
    }
  }

  #read(reply: unknown, code: ErrorCode): unknown {
    if (typeof reply !== 'number' || reply === 0) return null;
    const { value, error } = JSON.parse(this.#module.UTF8ToString(reply)) as { value?: unknown; error?: string };
    if (error !== undefined) throw new FarfieldError(code, error);
    return value;
  }

  #lower(value: Argument, cleanups: (() => void)[]): number[] {
    const module = this.#module;
    const lend = (pointer: number) => {
      cleanups.push(() => module._free(pointer));
      return pointer;
    };
    if (typeof value === 'string') return [lend(module.stringToNewUTF8(value))];
    if (value === null || typeof value !== 'object') return [Number(value)];
    if (ArrayBuffer.isView(value)) {
      const pointer = lend(module._malloc(value.byteLength));
      if (pointer === 0) throw new FarfieldError('engine', `There is no memory for ${value.byteLength} more bytes.`);
      module.HEAPU8.set(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), pointer);
      return [pointer, value.byteLength];
    }
    const { mgrDevice, mgrQueue, mgrTexture } = module.WebGPU;
    if ('queue' in value) {
      const handle = this.#devices.get(value) ?? mgrDevice.create(value, { queueId: mgrQueue.create(value.queue) });
      this.#devices.set(value, handle);
      return [handle];
    }
    const handle = mgrTexture.create(value);
    cleanups.push(() => mgrTexture.release(handle));
    return [handle];
  }
}
