import { FarfieldError } from '../errors.ts';
import type { GuideHost } from './host.ts';

/** Switches between a site's scenarios, each of which but the first is a manifest among its data files. */
export class Scenarios {
  readonly #host: GuideHost;
  readonly #beforeSwitch: () => void;
  /** The manifests that have come, and the names of their files. Only the site's own manifest has those. */
  #manifests: (Uint8Array | undefined)[] = [];
  #files: string[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(host: GuideHost, beforeSwitch: () => void) {
    this.#host = host;
    this.#beforeSwitch = beforeSwitch;
    this.#readSite();
    let last = this.shown;
    host.viewer.on('reopened', ({ scenarios }) => {
      const rebuilt = !this.#manifests.includes(host.engine.manifest);
      if (rebuilt) this.#readSite();
      if (rebuilt && last !== null && scenarios.includes(last)) this.show(last).catch(() => undefined);
      last = this.shown;
    });
  }

  get shown(): string | null {
    const { viewer, engine } = this.#host;
    return viewer.world.scenarios[this.#manifests.indexOf(engine.manifest)] ?? null;
  }

  show(name: string): Promise<void> {
    const shown = this.#queue.then(() => this.#open(name));
    this.#queue = shown.catch(() => undefined);
    return shown;
  }

  #readSite(): void {
    const { viewer, engine } = this.#host;
    this.#manifests = [engine.manifest];
    this.#files = viewer.world.scenarios.map((_, index) => engine.call('scenarioFile', index) as string);
  }

  async #open(name: string): Promise<void> {
    const { viewer, engine } = this.#host;
    if (name === this.shown) return;
    const { scenarios } = viewer.world;
    const [index, manifests] = [scenarios.indexOf(name), this.#manifests];
    const file = this.#files[index];
    if (!file) {
      const known = scenarios.map((other) => `'${other}'`).join(', ') || 'none';
      throw new FarfieldError('invalid', `This world has no scenario '${name}'. It has ${known}.`);
    }
    const manifest = manifests[index] ?? (await engine.source.fetchManifest(file));
    if (manifests !== this.#manifests) return this.#open(name);
    if (typeof manifest !== 'string') {
      manifests[index] = manifest;
      this.#beforeSwitch();
      await this.#host.reopen(manifest);
      if (name === this.shown) return;
      manifests[index] = undefined;
    }
    // The viewer then looks whether the site has been built anew.
    engine.source.damaged(file);
    const reason = typeof manifest === 'string' ? manifest : 'it is damaged';
    throw new FarfieldError('file', `The scenario '${name}' could not be loaded: ${reason}.`);
  }
}
