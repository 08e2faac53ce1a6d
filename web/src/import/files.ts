export type Bytes = Uint8Array<ArrayBuffer>;

/** Gives at least one of the bytes from `position` on, and at most `length`. */
export type Reader = (position: number, length: number) => Uint8Array;

interface Node {
  usedBytes: number;
  stream_ops: object;
}

/** The part of Emscripten's FS that is used. */
export interface FileSystem {
  ErrnoError: new (code: number) => Error;
  analyzePath(path: string): { exists: boolean };
  chdir(path: string): void;
  close(stream: object): void;
  create(path: string, mode: number): Node;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  open(path: string, flags: 'r'): object;
  read(stream: object, into: Uint8Array, offset: number, length: number, position: number): number;
  readdir(path: string): string[];
  rmdir(path: string): void;
  stat(path: string): { size: number; mode: number };
  unlink(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

const inputOutputError = 29;

/** What a module's C++ sees as the disk. It holds nothing but what is put here. */
export class Files {
  /** Why a mounted file could not be read. The C++ learns only that it could not. */
  failure: unknown;
  readonly #system: FileSystem;

  constructor(system: FileSystem) {
    this.#system = system;
  }

  has(path: string): boolean {
    return this.#system.analyzePath(path).exists;
  }

  sizeOf(path: string): number {
    return this.#system.stat(path).size;
  }

  /** Makes the folder, and makes it the one that relative paths start in. */
  enter(folder: string): void {
    this.#system.mkdirTree(folder);
    this.#system.chdir(folder);
  }

  write(path: string, bytes: Uint8Array): void {
    this.#makeFolderOf(path);
    this.#system.writeFile(path, bytes);
  }

  /** A file whose bytes stay where they are until they are read. */
  mount(path: string, size: number, reader: Reader): void {
    this.#makeFolderOf(path);
    const node = this.#system.create(path, 0o444);
    const read = (_stream: object, into: Uint8Array, offset: number, length: number, position: number) => {
      const wanted = Math.max(Math.min(length, size - position), 0);
      try {
        for (let done = 0; done < wanted;) {
          const part = reader(position + done, wanted - done);
          if (part.length === 0) throw new Error(`${path} is cut short.`);
          into.set(part, offset + done);
          done += part.length;
        }
      } catch (error) {
        this.failure ??= error;
        throw new this.#system.ErrnoError(inputOutputError);
      }
      return wanted;
    };
    node.usedBytes = size;
    node.stream_ops = { ...node.stream_ops, read };
  }

  /** Fewer bytes than `length` where the file ends before. */
  read(path: string, position = 0, length = Infinity): Bytes {
    const bytes = new Uint8Array(Math.max(Math.min(length, this.sizeOf(path) - position), 0));
    const stream = this.#system.open(path, 'r');
    try {
      this.#system.read(stream, bytes, 0, bytes.length, position);
    } finally {
      this.#system.close(stream);
    }
    return bytes;
  }

  namesIn(folder: string): string[] {
    return this.#system.readdir(folder).filter((name) => name !== '.' && name !== '..');
  }

  /** The paths from `folder` of all files below it. */
  below(folder: string): string[] {
    return this.namesIn(folder).flatMap((name) =>
      this.isFolder(`${folder}/${name}`) ? this.below(`${folder}/${name}`).map((rest) => `${name}/${rest}`) : [name],
    );
  }

  /** A file or a whole folder, if it is there. */
  remove(path: string): void {
    if (!this.has(path)) return;
    if (!this.isFolder(path)) return this.#system.unlink(path);
    for (const name of this.namesIn(path)) this.remove(`${path}/${name}`);
    this.#system.rmdir(path);
  }

  isFolder(path: string): boolean {
    return this.#system.isDir(this.#system.stat(path).mode);
  }

  #makeFolderOf(path: string): void {
    this.#system.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  }
}

/** Whether a relative path names a file below the folder that it starts in, and in only one way. */
export function isPlainPath(path: string): boolean {
  return !path.includes('\0') && path.split('/').every((part) => part !== '' && part !== '.' && part !== '..');
}
