import { projectPath } from './paths.ts';
import type { Store, Version } from './store.ts';

/** What `farfield studio` says of its project, in studio.json. */
export interface ServedProject {
  id: string;
  folder: string;
}

const preconditionFailed = 412;

/** The folder of `farfield studio world.toml`. The other half is apps/cli/studio. */
export class ServerStore implements Store {
  readonly id: string;
  readonly place: string;
  readonly #base: URL;

  constructor({ id, folder }: ServedProject, page: string) {
    this.id = id;
    this.place = folder;
    this.#base = new URL(`projects/${id}/`, page);
  }

  /** Rejects with the server's own words, unless it answers with success or that the file has changed. */
  async request(path: string, init: RequestInit = {}): Promise<Response> {
    const address = new URL(path.split('/').map(encodeURIComponent).join('/'), this.#base);
    const response = await fetch(address, { cache: 'no-store', ...init }).catch((cause: unknown) => {
      init.signal?.throwIfAborted();
      throw new Error('Studio\'s server does not answer. Run "farfield studio" again, and keep this tab open.', {
        cause,
      });
    });
    if (response.ok || response.status === preconditionFailed) return response;
    throw new Error((await response.text()).trim());
  }

  async list(): Promise<string[]> {
    return (await (await this.request('files')).json()) as string[];
  }

  async read(path: string): Promise<{ content: Blob; version: Version }> {
    const response = await this.request(`files/${projectPath(path)}`);
    return { content: await response.blob(), version: response.headers.get('File-Version') ?? '' };
  }

  async versionOf(path: string): Promise<Version> {
    return (await this.request(`versions/${projectPath(path)}`)).text();
  }

  async write(path: string, body: Blob, expected: Version): Promise<Version | undefined> {
    const headers = { 'File-Version': expected, 'Content-Type': 'application/octet-stream' };
    const response = await this.request(`files/${projectPath(path)}`, { method: 'PUT', headers, body });
    return response.ok ? response.text() : undefined;
  }

  async remove(path: string): Promise<void> {
    await this.request(`files/${projectPath(path)}`, { method: 'DELETE' });
  }
}
