// Loaded when a world has labels or tracks, or when a host asks for it.
import { FarfieldError } from '../errors.ts';
import type { FilmFrame, FilmOptions, Guide, Name, Profile, ShownName } from '../guide_types.ts';
import { Catalogue } from './catalogue.ts';
import { film } from './film.ts';
import { flightAlong, flightBetween, viewOf } from './flights.ts';
import { clamp, Route } from './geometry.ts';
import { Ground } from './ground.ts';
import type { GuideHost } from './host.ts';
import { Overlay } from './overlay.ts';
import { fly } from './pilot.ts';
import { Scenarios } from './scenarios.ts';

const isTrack = ({ kind }: Name) => kind === 'track';
const prefersStill = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

export class WorldGuide extends EventTarget implements Guide {
  flight: Guide['flight'] = null;

  readonly #host: GuideHost;
  readonly #catalogue = new Catalogue();
  readonly #ground: Ground;
  readonly #scenarios: Scenarios;
  #overlay: Overlay | undefined;
  #visible = true;
  #filming = false;
  #chosen: Name | undefined;
  #flying = new AbortController();
  /** Of the site's names. It gives whether they came. */
  #loading: Promise<boolean>;

  static async open(host: GuideHost): Promise<Guide> {
    const guide = new WorldGuide(host);
    await guide.#loading;
    host.signal.throwIfAborted();
    return guide;
  }

  private constructor(host: GuideHost) {
    super();
    const { viewer, signal } = host;
    this.#host = host;
    this.#ground = new Ground(host);
    this.#scenarios = new Scenarios(host, () => this.#holdPicture());
    this.#loading = this.#load();
    this.canvas = host.canvas;
    viewer.on('frame', () => this.#followFrame());
    viewer.on('edit', () => this.#takeEdits());
    viewer.on('loaded', () => this.#overlay?.thaw());
    viewer.on('recovered', () => {
      this.#loading = this.#loading.then((came) => came || this.#load());
      this.#overlay?.refresh();
    });
    viewer.on('reopened', () => {
      this.#catalogue.forgetEdits();
      this.#loading = this.#load();
    });
    signal.addEventListener('abort', () => {
      this.#flying.abort();
      this.#overlay?.close();
    });
  }

  get names(): readonly Name[] {
    this.#takeEdits();
    return this.#catalogue.all;
  }

  get visible(): boolean {
    return this.#visible;
  }

  set visible(visible: boolean) {
    this.#visible = visible;
    this.#changed();
  }

  get canvas(): HTMLCanvasElement | undefined {
    return this.#overlay?.under;
  }

  set canvas(canvas: HTMLCanvasElement | undefined) {
    const subject = () => ({ names: this.#visible ? this.names : [], flight: this.flight, chosen: this.#chosen });
    if (canvas) this.#overlay ??= new Overlay(this.#ground, subject);
    if (this.#overlay) this.#overlay.under = canvas;
    this.#followFrame();
  }

  avoid(elements: Iterable<Element>): void {
    if (this.#overlay) this.#overlay.avoided = [...elements];
    this.#overlay?.refresh();
  }

  get shown(): ShownName[] {
    return this.#overlay?.shown ?? [];
  }

  nameAt(x: number, y: number): Name | undefined {
    return this.shown.find(({ left, top, right, bottom }) => x >= left && x <= right && y >= top && y <= bottom)?.name;
  }

  get settled(): boolean {
    return this.#overlay?.settled ?? true;
  }

  find(text: string, limit = 20): Name[] {
    return this.#catalogue.find(text, limit, this.names);
  }

  async profileOf(track: Name | string): Promise<Profile> {
    const route = new Route(this.#trackOf(track).points);
    const steps = Math.ceil(clamp(route.length / 25, 64, 2000));
    const heights = await this.#ground.heightsAt(route.sample(steps), route.length / steps / 2);
    const rises = heights.map((height, index) => height - (heights[index - 1] ?? height));
    const total = (sign: number) => rises.reduce((sum, rise) => sum + Math.max(sign * rise, 0), 0);
    return { length: route.length, ascent: total(1), descent: total(-1), heights };
  }

  async flyTo(wanted: Name | string): Promise<boolean> {
    const { viewer } = this.#host;
    const name = this.#nameOf(wanted, this.names, 'label or track');
    return this.#travel(name, async (signal) => {
      const view = await viewOf(name, viewer.camera.eye, this.#ground);
      const flight = await flightBetween(viewer.camera, view, this.#ground);
      return fly(viewer, flight, { signal, from: Number(prefersStill()) });
    });
  }

  async follow(track: Name | string, { from = 0, speed }: { from?: number; speed?: number } = {}): Promise<boolean> {
    if (!Number.isFinite(from) || !((speed ?? 1) > 0))
      throw new FarfieldError('invalid', 'from must be a number of metres, and speed more than 0 metres a second.');
    const { viewer } = this.#host;
    const name = this.#trackOf(track);
    const route = new Route(name.points);
    const start = clamp(from / route.length, 0, 1);
    return this.#travel(name, async (signal) => {
      const moved = (share: number) => this.#setFlight({ name, metres: share * route.length });
      moved(start);
      const flight = await flightAlong(route, this.#ground);
      if (speed) flight.seconds = route.length / speed;
      const approach = await flightBetween(viewer.camera, flight.cameraAt(start), this.#ground);
      if (!(await fly(viewer, approach, { signal, from: Number(prefersStill()) }))) return false;
      return fly(viewer, flight, { signal, from: start, moved });
    });
  }

  stop(): void {
    this.#flying.abort();
    if (this.flight) this.#setFlight(null);
  }

  get scenario(): string | null {
    return this.#scenarios.shown;
  }

  async showScenario(name: string): Promise<void> {
    await this.#scenarios.show(name);
    await this.#loading;
  }

  async film(options: FilmOptions, take: (frame: FilmFrame) => unknown): Promise<void> {
    const all = this.names;
    const usual = this.#host.viewer.world.hasTour ? undefined : all.find(isTrack);
    const track = options.track ? this.#trackOf(options.track) : usual;
    this.stop();
    this.#filming = true;
    try {
      await film(this.#host, this.#ground, { track, all }, options, take);
    } finally {
      this.#filming = false;
    }
  }

  async #load(): Promise<boolean> {
    const lines = await this.#host.ask('storedFeatures', 1).catch(() => undefined);
    // The viewer has reported a file that does not come.
    if (!lines) return false;
    this.#catalogue.store(new TextDecoder().decode(lines));
    this.#changed();
    return true;
  }

  #takeEdits(): void {
    if (this.#host.renamed.length === 0) return;
    this.#catalogue.revise(this.#host.renamed.splice(0).join(''));
    this.#changed();
  }

  #followFrame(): void {
    if (this.#host.signal.aborted || this.#filming) return;
    this.#takeEdits();
    if (this.#host.shows()) this.#overlay?.follow(this.#host.viewer.camera);
  }

  /** A world that is opened anew starts coarse and bare, which would hide what differs. */
  #holdPicture(): void {
    const { viewer, canvas } = this.#host;
    if (!canvas || canvas !== this.canvas || !this.#host.shows() || this.#filming) return;
    viewer.render();
    this.#overlay?.freeze();
  }

  #changed(): void {
    this.#overlay?.refresh();
    this.dispatchEvent(new Event('change'));
  }

  #setFlight(flight: Guide['flight']): void {
    this.flight = flight;
    this.#changed();
  }

  async #travel(name: Name, go: (signal: AbortSignal) => Promise<boolean>): Promise<boolean> {
    const { viewer } = this.#host;
    this.#flying.abort();
    const { signal } = (this.#flying = new AbortController());
    viewer.stopTour();
    if (viewer.controls === 'walk') viewer.controls = 'auto';
    this.#chosen = name;
    this.#setFlight({ name });
    try {
      return await go(signal);
    } finally {
      if (!signal.aborted) this.#setFlight(null);
    }
  }

  #trackOf(wanted: Name | string): Name {
    const name = this.#nameOf(wanted, this.names.filter(isTrack), 'track');
    if (isTrack(name)) return name;
    throw new FarfieldError('invalid', `'${name.text}' is a label, and not a track.`);
  }

  #nameOf(wanted: Name | string, among: readonly Name[], kind: string): Name {
    if (typeof wanted !== 'string') return wanted;
    const name = among.find(({ id }) => id && id === wanted) ?? this.#catalogue.find(wanted, 1, among)[0];
    if (name) return name;
    const some = among.slice(0, 8).map(({ text, id }) => `'${text || id}'`);
    throw new FarfieldError(
      'invalid',
      `This world has no ${kind} '${wanted}'. It has ${some.join(', ') || 'none'}${among[8] ? ' and more' : ''}.`,
    );
  }
}
