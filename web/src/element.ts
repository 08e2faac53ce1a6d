import { FarfieldError, messageOf } from './errors.ts';
import { eventNames } from './events.ts';
import { worldUrl } from './source.ts';
import type { ControlMode, ViewerOptions } from './types.ts';
import { createViewer, type Viewer } from './viewer.ts';
import styles from './element.css' with { type: 'text' };

// Servers and bundlers import this module where there is no DOM.
const Base =
  (globalThis as { HTMLElement?: typeof HTMLElement }).HTMLElement ?? (Object as unknown as typeof HTMLElement);

function part<Name extends keyof HTMLElementTagNameMap>(tag: Name, name: string): HTMLElementTagNameMap[Name] {
  const element = document.createElement(tag);
  element.part.add(name);
  return element;
}

/**
 * `<farfield-world src="andorra/" controls="walk" quality="auto" poster="andorra/preview.webp">`. It fires the
 * viewer's events, and `open` once `viewer` is there. It disposes of the viewer when it leaves the document.
 */
export class FarfieldWorld extends Base {
  static readonly observedAttributes = ['src', 'controls', 'quality'];

  /** Further options for createViewer, read when a world is opened. */
  declare options?: Partial<Omit<ViewerOptions, 'world' | 'canvas' | 'signal'>>;

  readonly #canvas = part('canvas', 'canvas');
  readonly #poster = part('img', 'poster');
  readonly #progress = part('progress', 'progress');
  readonly #message = part('p', 'message');
  #viewer: Viewer | null = null;
  #life: AbortController | undefined;

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open', delegatesFocus: true });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    this.#poster.alt = '';
    this.#message.role = 'alert';
    this.#progress.ariaLabel = 'Loading';
    root.append(this.#canvas, this.#poster, this.#progress, this.#message, document.createElement('slot'));
  }

  /** Null until the world is open. */
  get viewer(): Viewer | null {
    return this.#viewer;
  }

  get src(): string {
    return this.getAttribute('src') ?? '';
  }

  set src(folder: string) {
    this.setAttribute('src', folder);
  }

  connectedCallback(): void {
    void this.#open();
  }

  disconnectedCallback(): void {
    this.#close();
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (before === value) return;
    if (name === 'src') void this.#open();
    else this.#applyAttribute(name);
  }

  #applyAttribute(name: string): void {
    if (!this.#viewer) return;
    const value = this.getAttribute(name) ?? '';
    if (name === 'controls') this.#viewer.controls = (value || 'auto') as ControlMode;
    if (name === 'quality') this.#viewer.set('quality', value || 'auto');
  }

  #close(): void {
    this.#life?.abort();
    this.#viewer = null;
  }

  async #open(): Promise<void> {
    this.#close();
    const { signal } = (this.#life = new AbortController());
    // Attributes and options that are set in one go open one world.
    await Promise.resolve();
    if (signal.aborted || !this.isConnected || !this.hasAttribute('src')) return;
    this.#show('', this.getAttribute('poster'));
    this.#progress.hidden = false;
    this.#progress.removeAttribute('value');
    try {
      const viewer = await createViewer({ ...this.options, world: this.src, canvas: this.#canvas, signal });
      signal.throwIfAborted();
      this.#adopt(viewer);
    } catch (error) {
      if (this.#life.signal !== signal || error === signal.reason) return;
      this.#close();
      this.#fail(error);
      this.dispatchEvent(new CustomEvent('error', { detail: error }));
    }
  }

  #adopt(viewer: Viewer): void {
    this.#viewer = viewer;
    for (const name of ['controls', 'quality']) if (this.hasAttribute(name)) this.#applyAttribute(name);
    this.#canvas.ariaLabel = viewer.world.title;
    viewer.on('ready', () => this.#show('', null));
    viewer.on('progress', ({ fraction }) => {
      this.#progress.value = fraction;
      this.#progress.hidden = fraction === 1;
    });
    viewer.on('devicelost', () => this.#show('The graphics device was lost. Restoring…', null));
    viewer.on('devicerestored', () => this.#show('', null));
    viewer.on('error', (error) => {
      if (error.code === 'file') this.#message.textContent = `Part of this world is missing. ${error.message}`;
      else this.#fail(error);
    });
    for (const name of eventNames) {
      viewer.on(name, (detail, event) => {
        if (!this.dispatchEvent(new CustomEvent(name, { detail, cancelable: event.cancelable })))
          event.preventDefault();
      });
    }
    this.dispatchEvent(new CustomEvent('open', { detail: viewer }));
  }

  #fail(error: unknown): void {
    const unreachable = error instanceof FarfieldError && error.code === 'world';
    const still = unreachable ? null : new URL('preview.webp', worldUrl(this.src)).href;
    this.#show(messageOf(error), this.getAttribute('poster') ?? still);
    this.#progress.hidden = true;
  }

  #show(message: string, poster: string | null): void {
    this.#message.textContent = message;
    this.#poster.classList.toggle('shown', poster !== null);
    if (poster !== null) this.#poster.src = poster;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'farfield-world': FarfieldWorld;
  }
}

if (typeof customElements !== 'undefined' && !customElements.get('farfield-world')) {
  customElements.define('farfield-world', FarfieldWorld);
}
