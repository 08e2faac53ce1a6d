// What the builder's C++ finds on its disk: the project, the installed files, and the site and the memos of the last build.
import sharedFiles from 'farfield:shared-files';
import { FarfieldError } from '../../web/src/errors.ts';
import { type Files, isPlainPath } from '../../web/src/import/files.ts';
import { Recent } from '../../web/src/import/recent.ts';
import { onDemand } from '../../web/src/import/tool.ts';
import { archiveFolders } from './services/archives.ts';
import type { ProjectFiles } from './types.ts';

export const folders = { project: '/project', site: '/site', cache: '/cache', share: '/share' };

/** Each read of a Blob is a round trip to the browser's main process. */
const blockBytes = 1 << 20;
const types: Partial<Record<string, string>> = {
  html: 'text/html',
  js: 'text/javascript',
  css: 'text/css',
  wasm: 'application/wasm',
  webp: 'image/webp',
};

/** Most worlds use few of these files of the starter set, or none. */
const isSeldomUsed = ({ path }: { path: string }) => path.startsWith('biomes/data/');

/** The C++ that reads a file cannot wait for a promise. */
function downloadNow(path: string): Uint8Array {
  const url = new URL(path, import.meta.url);
  const request = Object.assign(new XMLHttpRequest(), { responseType: 'arraybuffer' });
  try {
    request.open('GET', url, false);
    request.send();
  } catch (cause) {
    throw new Error(`${url.href} cannot be downloaded. Check the connection, and build again.`, { cause });
  }
  if (request.status !== 200) throw new Error(`The server answered ${request.status} for ${url.href}.`);
  return new Uint8Array(request.response as ArrayBuffer);
}

function installed(name: keyof typeof sharedFiles, what: string): () => Promise<[string, Blob][]> {
  const download = async ({ path }: { path: string }): Promise<[string, Blob]> => {
    const response = await fetch(new URL(`${name}/${path}`, import.meta.url));
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${response.url}`);
    return [`${folders.share}/${name}/${path}`, await response.blob()];
  };
  return onDemand(what, () => Promise.all(sharedFiles[name].filter((file) => !isSeldomUsed(file)).map(download)));
}

export const starterSet = installed('starter', 'The starter set');
export const viewer = installed('viewer', "The viewer's pages");

export class Disk {
  readonly #files: Files;
  readonly #blocks = new Recent<Uint8Array>(32 * blockBytes, (block) => block.length);
  #mounts = 0;
  /** The files of the last site. Those in data/ are named by their contents, so the next site can share them. */
  #site = new Map<string, Blob>();

  constructor(files: Files) {
    this.#files = files;
    for (const { path, size } of sharedFiles.starter.filter(isSeldomUsed)) {
      let content: Uint8Array | undefined;
      files.mount(`${folders.share}/starter/${path}`, size, (position, length) =>
        (content ??= downloadNow(`starter/${path}`)).subarray(position, position + length),
      );
    }
  }

  install(shared: [string, Blob][]): void {
    for (const [path, blob] of shared) if (!this.#files.has(path)) this.#mount(path, blob, path);
  }

  /** Replaces the last project, and makes its folder the working one. */
  openProject(project: ProjectFiles): void {
    this.#files.enter('/');
    for (const folder of [folders.project, ...archiveFolders]) this.#files.remove(folder);
    this.#files.enter(folders.project);
    for (const [path, blob] of project) {
      try {
        if (!isPlainPath(path)) throw new Error('not plain');
        this.#mount(`${folders.project}/${path}`, blob, path);
      } catch (cause) {
        throw new FarfieldError('invalid', `${path}: a project cannot hold a file of this name. Rename it.`, { cause });
      }
    }
  }

  takeSite(): Map<string, Blob> {
    const blobOf = (path: string) =>
      (path.startsWith('data/') ? this.#site.get(path) : undefined) ??
      new Blob([this.#files.read(`${folders.site}/${path}`)], { type: types[path.replace(/.*\./, '')] });
    this.#site = new Map(this.#files.below(folders.site).map((path) => [path, blobOf(path)]));
    return this.#site;
  }

  #mount(path: string, blob: Blob, label: string): void {
    const mount = ++this.#mounts;
    const readBlock = (first: number) => {
      try {
        return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(first, first + blockBytes)));
      } catch (cause) {
        throw new Error(`${label} cannot be read. If it has been changed or moved, add it again.`, { cause });
      }
    };
    this.#files.mount(path, blob.size, (position, length) => {
      const within = position % blockBytes;
      const key = `${mount} ${position - within}`;
      return (this.#blocks.get(key) ?? this.#blocks.add(key, readBlock(position - within))).subarray(
        within,
        within + length,
      );
    });
  }
}
