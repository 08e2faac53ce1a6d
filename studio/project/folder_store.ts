import { fileName, projectPath } from './paths.ts';
import type { Store, Version } from './store.ts';

const versionOf = (file: File | undefined): Version => (file?.size ? `${file.lastModified} ${file.size}` : '');

function unlessAbsent(error: unknown): undefined {
  if (error instanceof DOMException && error.name === 'NotFoundError') return undefined;
  throw error;
}

async function pathsIn(folder: FileSystemDirectoryHandle, prefix = ''): Promise<string[]> {
  const paths: string[] = [];
  for await (const [name, entry] of folder.entries()) {
    // Chromium writes a file as NAME.crswap, and then renames it.
    if (name.startsWith('.') || name.endsWith('.crswap') || name === 'node_modules') continue;
    paths.push(...(entry.kind === 'directory' ? await pathsIn(entry, `${prefix}${name}/`) : [prefix + name]));
  }
  return paths;
}

/** A folder that the user picked, or one in the browser's private file system. */
export class FolderStore implements Store {
  readonly id: string;
  readonly place: string;
  readonly #open: () => Promise<FileSystemDirectoryHandle>;

  constructor(id: string, place: string, open: () => Promise<FileSystemDirectoryHandle>) {
    this.id = id;
    this.place = place;
    this.#open = open;
  }

  async list(): Promise<string[]> {
    return pathsIn(await this.#open());
  }

  async read(path: string): Promise<{ content: Blob; version: Version }> {
    const file = await this.#file(path);
    return { content: file ?? new Blob(), version: versionOf(file) };
  }

  async versionOf(path: string): Promise<Version> {
    return versionOf(await this.#file(path));
  }

  async write(path: string, content: Blob, expected: Version): Promise<Version | undefined> {
    try {
      if ((await this.versionOf(path)) !== expected) return undefined;
      const handle = await (await this.#parent(path, true)).getFileHandle(fileName(path), { create: true });
      await content.stream().pipeTo(await handle.createWritable());
      return versionOf(await handle.getFile());
    } catch (cause) {
      if (!(cause instanceof DOMException)) throw cause;
      const why = cause.name === 'QuotaExceededError' ? `there is no room left in ${this.place}.` : cause.message;
      throw new Error(`${path} cannot be written: ${why}`, { cause });
    }
  }

  async remove(path: string): Promise<void> {
    await this.#parent(path, false)
      .then((folder) => folder.removeEntry(fileName(path)))
      .catch(unlessAbsent);
  }

  async #parent(path: string, create: boolean): Promise<FileSystemDirectoryHandle> {
    let folder = await this.#open();
    for (const name of projectPath(path).split('/').slice(0, -1))
      folder = await folder.getDirectoryHandle(name, { create });
    return folder;
  }

  #file(path: string): Promise<File | undefined> {
    return this.#parent(path, false)
      .then(async (folder) => (await folder.getFileHandle(fileName(path))).getFile())
      .catch(unlessAbsent);
  }
}
