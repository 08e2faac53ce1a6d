import { Announcer } from './announcer.ts';
import { DeviceKeeper, isSoftware } from './device.ts';
import { type Activity, type Engine, readiness } from './engine.ts';
import { FarfieldError } from './errors.ts';
import { GuidedWorld, type ViewerLoan } from './guided.ts';
import { InputReader, noInput } from './input.ts';
import { FrameLoop } from './loop.ts';
import { blacken, createPicture, encodeImage, readPixels } from './pixels.ts';
import { Projector } from './projector.ts';
import { promptly, workDone } from './queue.ts';
import { Screen } from './screen.ts';
import { SiteWatch } from './site_watch.ts';
import { flyStressPath } from './stress.ts';
import type * as api from './types.ts';

/** In the order of engine/camera_exports.cpp. */
const controlModes: api.ControlMode[] = ['walk', 'fly', 'orbit', 'none', 'auto'];
/** With no frame for this long, queries move the streaming along themselves. */
const framelessMs = 100;
/** A host that has not drawn for this long has no running loop. */
const pauseMs = 500;

/** A world being drawn. After `dispose`, every other member throws. */
export class Viewer extends GuidedWorld {
  /** Whether `statistics` gets GPU times and counts, which cost a little. */
  measuring = false;

  readonly #life: AbortController;
  readonly #keeper: DeviceKeeper;
  readonly #screen: Screen | undefined;
  readonly #loop: FrameLoop | undefined;
  readonly #announcer = new Announcer((name, detail) => this.emit(name, detail));
  readonly #watch: SiteWatch;
  readonly #projector = new Projector(
    this.engine,
    () => this.#pictureSize,
    (answer) => promptly(this.device, answer),
  );
  readonly #created = performance.now();
  #input: InputReader | undefined;
  #newSettings = false;
  /** Listeners for `frame` have yet to see a change that needs no new picture. */
  #newControls = false;
  #lastFrame = -Infinity;
  /** Screenshots and stress paths take turns, and the loop waits for them. */
  #errands: Promise<unknown> = Promise.resolve();
  #errandCount = 0;
  /** A stress path refers to its world, which cannot be replaced under it. */
  #stressing: Promise<unknown> = Promise.resolve();

  /** @internal Use createViewer. */
  constructor(engine: Engine, device: GPUDevice, life: AbortController, options: api.ViewerOptions) {
    super(engine, options.canvas);
    this.#life = life;
    this.#keeper = new DeviceKeeper(device, !options.device, {
      lost: (error) => this.emit('devicelost', error),
      restored: () => this.#restore(),
      failed: (error) => this.emit('error', error),
    });
    life.signal.addEventListener('abort', () => this.#close());
    const wake = () => this.#loop?.wake();
    this.#screen = options.canvas && new Screen(options.canvas, options.pixelRatio, wake);
    this.#loop = this.#screen && options.loop !== false ? new FrameLoop((seconds) => this.#tick(seconds)) : undefined;
    this.#watch = new SiteWatch(
      engine.source,
      {
        lacksFiles: () => this.#announcer.lacksFiles,
        answers: () => this.#retryFiles(),
        rebuilt: (manifest) => this.#replaceWorld(manifest),
      },
      life.signal,
    );
    this.#openRenderer(options.settings ?? {});
    if (options.camera) this.camera = options.camera;
    this.controls = options.controls ?? (this.#loop ? 'auto' : 'none');
  }

  get device(): GPUDevice {
    return this.#keeper.device;
  }

  /** Goes on with another device, after the host's was lost. */
  setDevice(device: GPUDevice): void {
    this.#life.signal.throwIfAborted();
    this.#keeper.use(device, false);
    this.#restore();
  }

  get camera(): Required<api.Camera> {
    return this.engine.call('getCamera') as Required<api.Camera>;
  }

  set camera({ eye, at, up = [0, 1, 0], fov = this.camera.fov }: api.Camera) {
    this.engine.call('setCamera', ...eye, ...at, ...up, fov);
    this.#loop?.wake();
  }

  /** The view to save or share. `camera` is held higher while the ground is late, and this is null until it is known. */
  get placedCamera(): Required<api.Camera> | null {
    return this.engine.call('getPlacedCamera') as Required<api.Camera> | null;
  }

  /** The thumb that steers on a touch screen, for a page that draws a stick under it. */
  get stick(): api.Stick | null {
    return this.#input?.stick ?? null;
  }

  /** Reading it gives the mode that `auto` has chosen. */
  get controls(): api.ControlMode {
    return controlModes[this.engine.call('getControls') as number] ?? 'none';
  }

  set controls(mode: api.ControlMode) {
    if (!controlModes.includes(mode)) {
      throw new FarfieldError('invalid', `controls cannot be '${mode}'. Use one of ${controlModes.join(', ')}.`);
    }
    this.engine.call('setControls', controlModes.indexOf(mode));
    if (mode === 'none') {
      this.#input?.close();
      this.#input = undefined;
    } else if (this.#screen) {
      this.#input ??= new InputReader(this.#screen.canvas, () => this.#loop?.wake());
    }
    this.#newControls = true;
    this.#loop?.wake();
  }

  /** Goes to another place, with the same heading and the same height above the ground. */
  jumpTo(x: number, z: number): void {
    this.engine.call('jumpTo', x, z);
    this.#loop?.wake();
  }

  /** Follows the world's guided flight until it ends or the user steers. */
  playTour(): void {
    this.engine.call('playTour');
    this.#loop?.wake();
  }

  stopTour(): void {
    this.engine.call('stopTour');
    this.#newControls = true;
    this.#loop?.wake();
  }

  get touring(): boolean {
    return this.engine.call('isTouring') === true;
  }

  /** Keys and values are those of `farfield render --set`, with `quality` and `quality.fps` besides. */
  set(key: string, value: api.SettingValue): void {
    this.engine.call('setSetting', key, value === true ? 'on' : value === false ? 'off' : String(value));
    this.#newSettings = true;
    this.#loop?.wake();
  }

  get(key: string): string {
    return this.engine.call('getSetting', key) as string;
  }

  get settings(): api.SettingInfo[] {
    return this.engine.call('listSettings') as api.SettingInfo[];
  }

  /** The settings that differ from the defaults, without those that follow from others. Assigning resets the rest. */
  get customSettings(): Record<string, string> {
    return Object.fromEntries(this.engine.call('customSettings') as [string, string][]);
  }

  set customSettings(settings: Readonly<Record<string, api.SettingValue>>) {
    this.engine.call('resetSettings');
    for (const [key, value] of Object.entries(settings)) this.set(key, value);
    this.#newSettings = true;
    this.#loop?.wake();
  }

  /** The light of the last frame, for the host's own objects. The `sun.*` settings move the sun. */
  get sunlight(): api.Sunlight {
    return this.engine.call('sunlight') as api.Sunlight;
  }

  /** Where a host draws its `casters` for a frame with the present `camera`. */
  get casterViews(): api.CasterView[] {
    return this.engine.call('casterViews') as api.CasterView[];
  }

  get statistics(): api.Statistics {
    return { ...(this.engine.call('statistics') as api.Statistics), wasmBytes: this.engine.wasm.memoryBytes };
  }

  /** All detail of the last frame's view had arrived. */
  get loaded(): boolean {
    return (this.#announcer.lastFrame?.readiness ?? readiness.empty) >= readiness.loaded;
  }

  /** False when another frame would look like the last one, so that a host can stop drawing. */
  get needsFrame(): boolean {
    return this.#poll().needsFrame || this.#newControls || this.#screen?.resized === true;
  }

  /** For a host that owns the loop: moves the controls, then draws and submits one frame before it returns. */
  render(frame: api.FrameOptions = {}): void {
    if (frame.camera) this.camera = frame.camera;
    const elapsedMs = performance.now() - this.#lastFrame;
    this.#steer(Math.min(elapsedMs, 500) / 1000);
    // A host that draws only now and then must see its new settings in this very frame.
    this.#draw(frame, { background: !(this.#announcer.wasReady && this.#newSettings && elapsedMs > pauseMs) });
  }

  /** Draws one view, at one moment, until its picture is final. */
  settle(frame: api.FrameOptions = {}): Promise<void> {
    return this.#errand(() => this.#drawUntilFinal(frame));
  }

  /** What the last frame shows at a point of the canvas, in CSS pixels, or of the target, from 0 to 1. */
  async pick(x: number, y: number): Promise<api.Picked | null> {
    const [width, height] = this.#pictureSize;
    return promptly(this.device, this.pickAt(x / width, y / height));
  }

  /** Where the last frame shows a point, and whether something hides it. It draws nothing. */
  project(point: api.Vec3): Promise<api.Projection> {
    return this.#projector.ask(point);
  }

  /** The same without waiting for the GPU, which alone knows what is hidden. */
  projectNow(point: api.Vec3): Omit<api.Projection, 'hidden'> {
    return this.#projector.now(point);
  }

  /** The final picture of the view, at the canvas's size unless another is given. */
  capture(size: { width?: number; height?: number } = {}): Promise<ImageData> {
    return this.#errand(async () => {
      const shown = this.#screen?.size.map((pixels) => pixels || undefined);
      const { width = shown?.[0] ?? 1280, height = shown?.[1] ?? 720 } = size;
      const { device } = this;
      const color = createPicture(device, width, height);
      try {
        await this.#drawUntilFinal({ color });
        return await readPixels(device, color);
      } finally {
        color.destroy();
      }
    });
  }

  /** The same as a file: a PNG unless `type` names another. */
  async screenshot(options: { width?: number; height?: number; type?: string } = {}): Promise<Blob> {
    return encodeImage(await this.capture(options), options.type);
  }

  /** Times a path of `farfield bench` from the present view, from the start of each frame to that of the next. */
  stress(
    path: api.StressPath,
    { frames = 300, ...target }: api.Target & { frames?: number } = {},
  ): Promise<api.StressReport> {
    const report = this.#errand(async () => {
      const { camera, device } = this;
      await this.#drawUntilFinal({ ...target, camera: this.engine.call('stressStart', path, frames) as api.Camera });
      await flyStressPath(this.engine, device, () => {
        this.#checkDevice(device);
        this.#draw(target);
      });
      this.camera = camera;
      return this.engine.call('stressReport') as api.StressReport;
    });
    this.#stressing = report.catch(() => undefined);
    return report;
  }

  /** Stops all requests and listeners, and frees all memory. Calling it again does nothing. */
  dispose(): void {
    this.#life.abort(new FarfieldError('disposed', 'The viewer has been disposed of.'));
  }

  protected streamWithoutFrames(): void {
    const framesComing = this.#loop?.drawing === true || (this.#errandCount > 0 && !this.filming);
    if (framesComing || performance.now() - this.#lastFrame <= framelessMs) return;
    this.engine.call('updateWorld', this.#seconds);
    this.#poll();
  }

  protected wake(): void {
    this.#loop?.wake();
  }

  protected lendToGuide(): ViewerLoan {
    return {
      viewer: this,
      signal: this.#life.signal,
      shows: () => this.#announcer.wasReady,
      reopen: (manifest) => this.#replaceWorld(manifest),
      alone: (work) => this.#errand(() => work((frame) => this.#drawUntilFinal(frame))),
    };
  }

  get #seconds(): number {
    return (performance.now() - this.#created) / 1000;
  }

  /** In the units of `pick` and `project`. */
  get #pictureSize(): [number, number] {
    const canvas = this.#screen?.canvas;
    return canvas ? [canvas.clientWidth || canvas.width, canvas.clientHeight || canvas.height] : [1, 1];
  }

  #close(): void {
    this.#loop?.close();
    this.#input?.close();
    this.#screen?.close();
    this.#keeper.release();
  }

  #useDevice(): void {
    this.engine.call('setDevice', this.device, isSoftware(this.device));
    this.#screen?.use(this.device);
    this.#loop?.wake();
  }

  #restore(): void {
    this.#useDevice();
    this.#announcer.restart(this.#poll());
    this.emit('devicerestored', this.device);
  }

  #openRenderer(settings: NonNullable<api.ViewerOptions['settings']>): void {
    this.#useDevice();
    this.set('quality', this.#loop ? 'auto' : 'high');
    this.engine.call('keepDefaultSettings');
    this.customSettings = settings;
  }

  #retryFiles(): void {
    this.engine.call('retryFiles');
    this.#loop?.wake();
    if (!this.#loop) this.#streamUntilIdle().catch(() => undefined);
  }

  /** A host that only asks and edits draws no frames that would fetch the files. */
  async #streamUntilIdle(): Promise<void> {
    while ((await this.ask('moreFiles')).byteLength > 0);
  }

  #replaceWorld(manifest: Uint8Array): Promise<void> {
    return this.#stressing.then(() => this.reopenWithEdits(() => this.#reopen(manifest)));
  }

  #reopen(manifest: Uint8Array): boolean {
    if (this.#life.signal.aborted) return false;
    const { customSettings } = this;
    try {
      this.engine.reopen(manifest);
    } catch (error) {
      if (!(error instanceof FarfieldError)) throw error;
      this.emit('error', error);
      return false;
    }
    this.#openRenderer(customSettings);
    this.#announcer.restart(this.#poll());
    this.emit('reopened', this.world);
    return true;
  }

  #checkDevice(device: GPUDevice): void {
    this.#life.signal.throwIfAborted();
    if (!this.#keeper.usable || device !== this.device)
      throw new FarfieldError('device-lost', 'The graphics device was lost.');
  }

  #tick(seconds: number): boolean {
    if (this.#errandCount > 0 || !this.#keeper.usable || !this.#screen?.inView || this.#screen.size[0] === 0)
      return false;
    this.#steer(seconds);
    const drawing = this.needsFrame;
    try {
      if (drawing && !this.#life.signal.aborted) this.#draw({});
    } catch (error) {
      if (!(error instanceof FarfieldError)) throw error;
      this.emit('error', new FarfieldError('gpu', error.message));
      return false;
    }
    return drawing || this.#input?.live === true;
  }

  #steer(seconds: number): void {
    const { right, up, forward, turnRight, turnUp, zoom, fast } = this.#input?.read(seconds) ?? noInput();
    this.engine.call('stepControls', right, up, forward, turnRight, turnUp, zoom, fast, seconds);
  }

  #draw(frame: api.FrameOptions, { still = false, background = true } = {}): void {
    if (!frame.color && !this.#screen)
      throw new FarfieldError('invalid', 'A viewer with no canvas needs a color texture.');
    const color = this.#keeper.usable ? (frame.color ?? this.#screen?.nextTexture()) : undefined;
    if (!color) return;
    const { depth = null, near = 0.1, far = 100_000, reversedDepth = false, seconds = this.#seconds } = frame;
    const { numbers, table, water, shadows, casters = [] } = frame.shared ?? {};
    const shared = [numbers, table, water, shadows, casters[0], casters[1], casters[2]].map((own) => own ?? null);
    const target = [color, depth, near, far, reversedDepth, frame.toneMapped ?? true];
    this.engine.call('draw', ...target, seconds, still, this.measuring, background, ...shared);
    this.#lastFrame = performance.now();
    this.#newSettings = this.#newControls = false;
    const activity = this.#poll();
    // Until there is a picture a frame only streams, which need not wait for a GPU that is busy with shaders.
    if (activity.readiness > readiness.empty) {
      if (this.#announcer.isPremature(activity)) blacken(this.device, color);
      this.#loop?.submitted(this.device);
    }
    this.#announcer.announceFrame(activity);
  }

  async #drawUntilFinal(frame: api.FrameOptions): Promise<void> {
    const { device } = this;
    if (!frame.color && this.#screen?.size[0] === 0) throw new FarfieldError('invalid', 'The canvas has no size.');
    if (frame.camera) this.camera = frame.camera;
    const seconds = frame.seconds ?? this.#seconds;
    for (;;) {
      this.#checkDevice(device);
      this.engine.call('stepControls', 0, 0, 0, 0, 0, 0, false, 1);
      // Retries go by the clock, so it runs while files are outstanding.
      this.#draw({ ...frame, seconds: this.#announcer.lastFrame?.busy ? this.#seconds : seconds }, { still: true });
      const reached = this.#announcer.lastFrame?.readiness;
      if (reached === readiness.final) return;
      await (reached !== readiness.empty ? workDone(device) : new Promise((resolve) => setTimeout(resolve, 16)));
    }
  }

  #errand<T>(work: () => Promise<T>): Promise<T> {
    ++this.#errandCount;
    const result = this.#errands.then(work).finally(() => {
      --this.#errandCount;
      this.#loop?.wake();
    });
    this.#errands = result.catch(() => undefined);
    return result;
  }

  #poll(): Activity {
    const activity = this.engine.call('activity') as Activity;
    if (activity.errors.length > 0) this.#watch.start();
    this.#announcer.announceFiles(activity);
    return activity;
  }
}
