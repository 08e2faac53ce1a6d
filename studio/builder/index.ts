// Farfield's builder, as WebAssembly in a worker. `bundle.ts` makes the folder that it loads.
import type { Job, Report, Results } from './messages.ts';
import type { BuilderOptions, BuildOptions, BuiltSite, ProjectFiles, RecipeKey, Source } from './types.ts';

export type * from './types.ts';

/** The message is for the user: it names the file, the cause and the remedy. Show it as text. */
export class BuildError extends Error {
  override name = 'BuildError';
  /** The keys of world.toml that the message asks for. */
  readonly keys: RecipeKey[];

  constructor(message: string, keys: RecipeKey[] = []) {
    super(message);
    this.keys = keys;
  }
}

/** Jobs run one at a time, in the order of the calls. A build reuses what the last one made. */
export class BrowserBuilder {
  readonly #options: BuilderOptions;
  readonly #disposal = new AbortController();
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Nothing is loaded until the first job. */
  constructor(options: BuilderOptions) {
    this.#options = options;
  }

  /** Makes the site that `farfield build world.toml` would. Rejects with a `BuildError`, or the signal's reason. */
  build(files: ProjectFiles, options: BuildOptions = {}): Promise<BuiltSite> {
    const { withEdits = true, pages = false, still } = options;
    const polyHaven = this.#options.polyHaven?.toString();
    return this.#enqueue({ type: 'build', files: new Map(files), withEdits, pages, still, polyHaven }, options);
  }

  /** Sorts dropped files, by their paths in the drop, into the things that they are. */
  identify(files: ProjectFiles, options: Pick<BuildOptions, 'signal'> = {}): Promise<Source[]> {
    return this.#enqueue({ type: 'identify', files: new Map(files) }, options);
  }

  /** The paths of the data files that a site's `world.farfield` refers to. */
  listSite(manifest: Blob, options: Pick<BuildOptions, 'signal'> = {}): Promise<string[]> {
    return this.#enqueue({ type: 'listSite', files: new Map([['world.farfield', manifest]]) }, options);
  }

  /** Aborts all jobs and frees the memory. The sites that were returned stay valid. */
  dispose(): void {
    this.#disposal.abort();
    this.#stop();
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #enqueue<J extends Job>(job: J, options: BuildOptions): Promise<Results[J['type']]> {
    const signal = AbortSignal.any([this.#disposal.signal, ...(options.signal ? [options.signal] : [])]);
    const result = this.#queue.then(() => this.#run(job, { ...options, signal }));
    this.#queue = result.catch(() => undefined);
    // A job that is still waiting for its turn is cancelled at once too.
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal.reason as Error);
      signal.addEventListener('abort', abort);
      void (result as Promise<Results[J['type']]>)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', abort));
    });
  }

  #run(job: Job, { signal, onProgress, onNote }: BuildOptions & { signal: AbortSignal }): Promise<unknown> {
    signal.throwIfAborted();
    const script = new URL(`${String(this.#options.folder).replace(/\/$/, '')}/worker.js`, location.href);
    const worker = (this.#worker ??= new Worker(script, { type: 'module' }));
    const finished = new AbortController();
    const whileRunning = { signal: finished.signal };
    return new Promise((resolve, reject) => {
      const halt = (reason: Error) => {
        this.#stop();
        reject(reason);
      };
      const receive = ({ data }: MessageEvent<Report>) => {
        if (data.type === 'progress') onProgress?.(data.step, data.share);
        else if (data.type === 'note') onNote?.(data.note);
        else if (data.type === 'done') resolve(data.result);
        else (data.fatal ? halt : reject)(new BuildError(data.text, data.keys));
      };
      const unloadable = () => halt(new BuildError(`${script.href} could not be loaded. Check the connection.`));
      signal.addEventListener('abort', () => halt(signal.reason as Error), whileRunning);
      worker.addEventListener('message', receive, whileRunning);
      worker.addEventListener('error', unloadable, whileRunning);
      worker.postMessage(job);
    }).finally(() => finished.abort());
  }
}
