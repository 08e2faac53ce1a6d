import { createViewer } from './create_viewer.ts';
import { attributionOf } from './credits.ts';
import { FarfieldError, messageOf } from './errors.ts';
import { eventNames } from './events.ts';
import { worldUrl } from './source.ts';
import type { ControlMode, ViewerOptions, WorldInfo } from './types.ts';
import type { Viewer } from './viewer.ts';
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
  static readonly observedAttributes = ['src', 'controls', 'quality', 'poster'];

  /** Further options for createViewer, read when a world is opened. */
  declare options?: Partial<Omit<ViewerOptions, 'world' | 'canvas' | 'signal'>>;

  readonly #canvas = part('canvas', 'canvas');
  readonly #poster = part('img', 'poster');
  readonly #progress = part('progress', 'progress');
  readonly #message = part('p', 'message');
  readonly #credits = part('small', 'credits');
  readonly #notices = new Map<string, string>();
  /** What covers the canvas if there is no `poster`. Null while the world itself is to be seen. */
  #still: string | null = '';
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
    root.append(
      this.#canvas,
      this.#poster,
      this.#progress,
      this.#credits,
      this.#message,
      document.createElement('slot'),
    );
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

  /** What was asked for. `viewer.controls` is the mode that `auto` has chosen. */
  get controls(): ControlMode {
    return (this.#attribute('controls') ?? 'auto') as ControlMode;
  }

  set controls(mode: ControlMode) {
    this.#reflect('controls', mode);
  }

  get quality(): string {
    return this.#attribute('quality') ?? 'auto';
  }

  set quality(preset: string) {
    this.#reflect('quality', preset);
  }

  get poster(): string {
    return this.getAttribute('poster') ?? '';
  }

  set poster(address: string) {
    this.setAttribute('poster', address);
  }

  connectedCallback(): void {
    // A property that was set before the element was defined hides its accessor.
    for (const name of FarfieldWorld.observedAttributes) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
    }
    void this.#open();
  }

  disconnectedCallback(): void {
    this.#close();
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (before === value) return;
    if (name === 'poster') this.#update();
    else if (name === 'src' || this.#life?.signal.aborted) void this.#open();
    else this.#apply(name);
  }

  #attribute(name: string): string | null {
    const value = this.getAttribute(name);
    return value === '' ? null : value;
  }

  /** The viewer may have been changed in another way since the attribute got this same value. */
  #reflect(name: string, value: string): void {
    if (this.getAttribute(name) === value) this.#apply(name);
    else this.setAttribute(name, value);
  }

  /** A bad value is reported, and leaves the world as it is. */
  #apply(name: string): void {
    if (!this.#viewer) return;
    try {
      if (name === 'controls') this.#viewer.controls = this.controls;
      else this.#viewer.set('quality', this.quality);
      this.#tell(name, '');
    } catch (error) {
      this.#tell(name, messageOf(error));
      this.dispatchEvent(new CustomEvent('error', { detail: error }));
    }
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
    this.#notices.clear();
    this.#showStill('');
    this.#showProgress(undefined);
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
    this.#describe(viewer.world);
    let ready = false;
    viewer.on('progress', ({ fraction }) => this.#showProgress(fraction < 1 || ready ? fraction : undefined));
    viewer.on('ready', () => {
      ready = true;
      this.#showStill(null);
      if (this.#progress.position < 0) this.#showProgress(1);
    });
    viewer.on('devicelost', () => this.#tell('device', 'The graphics device was lost. Restoring…'));
    viewer.on('devicerestored', () => this.#tell('device', ''));
    viewer.on('recovered', () => this.#tell('files', ''));
    viewer.on('reopened', (world) => {
      this.#describe(world);
      this.#tell('failure', '');
    });
    viewer.on('error', (error) => {
      if (error.code === 'file') this.#tell('files', `Part of this world is missing. Trying again… (${error.message})`);
      else this.#fail(error);
    });
    for (const name of eventNames) {
      viewer.on(name, (detail, event) => {
        if (!this.dispatchEvent(new CustomEvent(name, { detail, cancelable: event.cancelable })))
          event.preventDefault();
      });
    }
    for (const name of ['controls', 'quality']) if (this.hasAttribute(name)) this.#apply(name);
    this.dispatchEvent(new CustomEvent('open', { detail: viewer }));
  }

  #describe({ title, credits }: WorldInfo): void {
    this.#canvas.ariaLabel = title;
    this.#credits.textContent = attributionOf(credits);
  }

  #fail(error: unknown): void {
    const unreachable = error instanceof FarfieldError && error.code === 'world';
    if (!unreachable) this.#showStill(new URL('preview.webp', worldUrl(this.src)).href);
    this.#tell('failure', messageOf(error));
    this.#showProgress(1);
  }

  /** Each subject has a message of its own, so that the end of one trouble does not hide another. */
  #tell(subject: string, message: string): void {
    if (message) this.#notices.set(subject, message);
    else this.#notices.delete(subject);
    this.#update();
  }

  /** Without a fraction, the bar shows only that something is going on. */
  #showProgress(fraction: number | undefined): void {
    this.#progress.hidden = fraction === 1;
    if (fraction === undefined) this.#progress.removeAttribute('value');
    else this.#progress.value = fraction;
  }

  #showStill(address: string | null): void {
    this.#still = address;
    this.#update();
  }

  #update(): void {
    this.#message.textContent = this.#notices.get('failure') ?? [...this.#notices.values()].join('\n');
    const picture = this.#still !== null && (this.poster || this.#still);
    this.#poster.classList.toggle('shown', Boolean(picture));
    if (picture) this.#poster.src = picture;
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
