import type { Format } from './formats.ts';
import type { Store, Version } from './store.ts';

/** A file that is changed in memory, and may be changed in its store meanwhile. Neither overwrites the other. */
export class TrackedFile<Content, Change> {
  readonly path: string;
  content: Content;
  readonly #store: Store;
  readonly #format: Format<Content, Change>;
  #saved: Content;
  #version: Version = '';
  #pushed = false;

  /** It is empty until `pull`. */
  constructor(store: Store, path: string, format: Format<Content, Change>) {
    this.path = path;
    this.#store = store;
    this.#format = format;
    this.content = this.#saved = format.parse('');
  }

  get unsaved(): Change | undefined {
    return this.#format.changeOf(this.#saved, this.content);
  }

  get blob(): Blob {
    return new Blob([this.#format.print(this.content)]);
  }

  /** Takes up what an earlier page left unsaved. */
  recover(change: Change | undefined): void {
    if (change) this.content = this.#format.apply(change, this.content);
  }

  /** Takes in what others have stored. True if that changed `content`. */
  async pull(): Promise<boolean> {
    if ((await this.#store.versionOf(this.path)) === this.#version) return false;
    const { content: stored, version } = await this.#store.read(this.path);
    const theirs = this.#format.parse(await stored.text());
    const { unsaved, content: before } = this;
    // Text editors empty a file or move it away as they save, and that must not empty the world.
    if (version !== '') this.content = unsaved ? this.#format.apply(unsaved, theirs) : theirs;
    if (version !== '' || unsaved) [this.#saved, this.#version] = [version === '' ? this.#saved : theirs, version];
    return this.#format.changeOf(before, this.content) !== undefined;
  }

  /** Does nothing if someone else has written since `pull`. A file that is `needed` is made even if it is empty. */
  async push(needed = false): Promise<void> {
    if (!this.unsaved && !(needed && !this.#pushed && this.#version === '')) return;
    const { content } = this;
    const version = await this.#store.write(this.path, this.blob, this.#version);
    if (version !== undefined) [this.#saved, this.#version, this.#pushed] = [content, version, true];
  }
}
