// Builds projects with the builder of studio/builder, in a page, and with the command.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { bundleBuilder } from '../../studio/builder/bundle.ts';
import type * as Module from '../../studio/builder/index.ts';
import { type Host, host, root, temporaryFolder } from './harness.ts';

export interface Outcome {
  /** The folder that the site was saved in. */
  site: string;
  notes: Module.Note[];
  steps: string[];
  milliseconds: number;
}

/** What the page of a rig has. */
export interface RigWindow {
  module: typeof Module;
  builder: Module.BrowserBuilder;
  load: (paths: string[]) => Promise<Map<string, Blob>>;
}

let bundled: Promise<string> | undefined;

async function bundle(): Promise<string> {
  const folder = temporaryFolder();
  await bundleBuilder(join(folder, 'builder'), { wasm: process.env.FARFIELD_WASM });
  await build({ entryPoints: [join(root, 'studio/builder/index.ts')], outdir: folder, bundle: true, format: 'esm' });
  return folder;
}

/** A folder with index.js, and what that loads in builder/. */
export const bundledBuilder = () => (bundled ??= bundle());

export function filesBelow(folder: string): string[] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());
  return entries.map(({ parentPath, name }) => relative(folder, join(parentPath, name))).sort();
}

export function writeFiles(files: Record<string, string | Uint8Array>, folder = temporaryFolder()): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export class BuilderRig {
  page!: Page;
  served!: Host;
  readonly #mounts: Record<string, string> = {};
  #site = '';

  static async open(page: Page, polyHaven?: string): Promise<BuilderRig> {
    const rig = new BuilderRig();
    rig.page = page;
    rig.#mounts['/studio/'] = await bundledBuilder();
    rig.served = await host(rig.#mounts);
    rig.served.fault = (request, response) => {
      if (request.method !== 'PUT') return false;
      void request.toArray().then((parts) => {
        writeFiles({ [request.url ?? '']: Buffer.concat(parts as Buffer[]) }, rig.#site);
        response.end();
      });
      return true;
    };
    await page.goto(`${rig.served.url}/blank`);
    await page.evaluate(async (api) => {
      const script = '/studio/index.js';
      const module = (await import(script)) as typeof Module;
      const blobOf = async (path: string) => (await fetch(`/project/${path}`)).blob();
      const load = async (paths: string[]) =>
        new Map(await Promise.all(paths.map(async (path) => [path, await blobOf(path)] as const)));
      const builder = new module.BrowserBuilder({
        folder: '/studio/builder',
        polyHaven: api ?? `${location.origin}/none`,
      });
      Object.assign(window, { module, builder, load } satisfies RigWindow);
    }, polyHaven);
    return rig;
  }

  /** The paths that the page's `load` then takes. */
  serve(project: string): string[] {
    this.#mounts['/project/'] = project;
    return filesBelow(project);
  }

  /** Rejects with the builder's message, and its `keys`. A `still.webp` in the project is the site's picture. */
  async build(project: string, options: Pick<Module.BuildOptions, 'pages' | 'withEdits'> = {}): Promise<Outcome> {
    const site = (this.#site = temporaryFolder());
    const outcome = await this.page.evaluate(
      async ([paths, given]) => {
        const rig = window as unknown as RigWindow;
        const [files, steps] = [await rig.load(paths), new Set<string>()];
        const start = performance.now();
        const built = await rig.builder
          .build(files, { ...given, still: files.get('still.webp'), onProgress: (step) => steps.add(step) })
          .catch((error: unknown) => error as Module.BuildError);
        if (built instanceof Error) return { message: built.message, keys: built.keys };
        const milliseconds = performance.now() - start;
        await Promise.all([...built.files].map(([name, body]) => fetch(`/${name}`, { method: 'PUT', body })));
        return { notes: built.notes, steps: [...steps], milliseconds };
      },
      [this.serve(project), options] as const,
    );
    if (outcome.message !== undefined) throw Object.assign(new Error(outcome.message), { keys: outcome.keys });
    return { site, ...outcome };
  }

  identify(folder: string): Promise<Module.Source[]> {
    return this.page.evaluate(async (paths) => {
      const rig = window as unknown as RigWindow;
      return rig.builder.identify(await rig.load(paths));
    }, this.serve(folder));
  }
}
