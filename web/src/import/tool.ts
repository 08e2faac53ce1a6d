import { FarfieldError, messageOf } from '../errors.ts';
import { compile, type ModuleFactory } from '../wasm.ts';
import { type Bytes, Files, type FileSystem } from './files.ts';

export interface Answer {
  value?: unknown;
  data?: ArrayBufferView;
}

/** What `askHost` of src/import/web/host.h calls. The message of what it throws goes to the user. */
export type Service = (request: never, data: Bytes) => Answer | Promise<Answer>;
export type Services = Record<string, Service>;

/** The cause of a failure that the native command does not have. */
export class NeedsTheCommand extends Error {}

interface ToolModule {
  FS: FileSystem;
  WebGPU: Record<'mgrDevice' | 'mgrQueue', { create(object: object, wrapper?: object): number }>;
  ccall(name: string, gives: 'string', takes: ['string'], values: [string], options: { async: true }): Promise<string>;
}

/** A library that is loaded when it is first needed. */
export function onDemand<T>(what: string, load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((cause: unknown) => {
      loading = undefined;
      throw new FarfieldError('engine', `${what} could not be loaded. Check the connection, and try again.`, { cause });
    }));
}

/** A module that reads files and waits for services: the importer, or the builder. It runs one call at a time. */
export class Tool {
  files!: Files;
  #services: Services = {};
  #module!: ToolModule;
  /** A library that could not be loaded. The C++ might take that for a fault of the file's, or pass over it. */
  #missing: FarfieldError | undefined;

  static async load(create: ModuleFactory, url: URL): Promise<Tool> {
    const code = await compile(url);
    const tool = new Tool();
    tool.#module = (await new Promise<unknown>((resolve, reject) => {
      const instantiateWasm = (wanted: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
        WebAssembly.instantiate(code, wanted).then(receive, reject);
      };
      create({ instantiateWasm, ask: tool.#ask.bind(tool) }).then(resolve, reject);
    })) as ToolModule;
    tool.files = new Files(tool.#module.FS);
    return tool;
  }

  /** What the C++ knows a device as. */
  handleOf(device: GPUDevice): number {
    const { mgrDevice, mgrQueue } = this.#module.WebGPU;
    return mgrDevice.create(device, { queueId: mgrQueue.create(device.queue) });
  }

  /** Bad input is a FarfieldError with the code `invalid`. After any other error, the tool must not be used again. */
  async call<T>(name: string, request: unknown, services: Services): Promise<T> {
    this.#services = services;
    this.files.failure = undefined;
    const text = await this.#module.ccall(name, 'string', ['string'], [JSON.stringify(request)], { async: true });
    this.#services = {};
    if (this.#missing) throw this.#missing;
    const { value, error } = JSON.parse(text) as { value: T; error?: string };
    if (error === undefined) return value;
    const failure: unknown = this.files.failure;
    throw new FarfieldError('invalid', failure === undefined ? error : messageOf(failure));
  }

  async #ask(name: string, request: string, given: Bytes): Promise<{ text: string; data: Uint8Array }> {
    try {
      const service = this.#services[name];
      if (!service) throw new NeedsTheCommand('the browser cannot read it here.');
      const { value = null, data = new Uint8Array() } = await service(JSON.parse(request) as never, given);
      return { text: JSON.stringify({ value }), data: new Uint8Array(data.buffer, data.byteOffset, data.byteLength) };
    } catch (error) {
      if (error instanceof FarfieldError && error.code === 'engine') this.#missing ??= error;
      const answer = { error: messageOf(error), needsTheCommand: error instanceof NeedsTheCommand };
      return { text: JSON.stringify(answer), data: new Uint8Array() };
    }
  }
}
