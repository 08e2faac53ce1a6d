import type { Camera, SettingValue } from 'farfield';
import { Portraits } from '../assets/portraits.ts';
import { KeyInput } from '../editor/key_input.ts';
import type { OpenWorld } from '../editor/open_world.ts';
import { PointerInput } from '../editor/pointer_input.ts';
import { Session } from '../editor/session.ts';
import { View } from '../editor/view.ts';
import { Workbench } from '../editor/workbench.ts';
import { freeName } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import { addSources } from '../recipe/additions.ts';
import { readRecipe, tablesIn, textAt } from '../recipe/recipe.ts';
import { Toolbox } from '../tools/toolbox.ts';
import { takeIn } from '../ui/add_files.ts';
import { attempt, complain, tell, whileBusy } from '../ui/dialogs.ts';
import { showHelp } from '../ui/help.ts';
import { drawOverlay } from '../ui/overlay.ts';
import { redraw } from '../ui/surface.ts';
import { recall, retain } from './preferences.ts';
import type { Services } from './services.ts';

const notePauseMs = 700;

/** One open project on the page: its session, the stage that shows it, and the state of the panels. */
export class Editor {
  readonly services: Services;
  readonly session: Session;
  readonly settings: Record<string, SettingValue>;
  readonly toolbox = new Toolbox();
  readonly portraits = new Portraits(redraw);
  readonly stage = Object.assign(document.createElement('div'), {
    className: 'stage',
    tabIndex: 0,
    role: 'application',
    ariaLabel: 'The world',
  });
  /** The label of the open panel. */
  panel: string | undefined;
  /** Why there is no picture just now. */
  notice: string | undefined;
  /** After a frame that has all its detail. */
  onPicture: (canvas: HTMLCanvasElement) => void = () => undefined;
  onClose: () => Promise<void> = () => Promise.resolve();

  readonly #overlay = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  #bench: Workbench | undefined;
  #inputs = new AbortController();
  #brushFitted = false;

  constructor(project: Project, services: Services) {
    this.services = services;
    this.settings = { ...services.settings };
    this.session = new Session(project, {
      makeSite: services.makeSite,
      settings: this.settings,
      whileBusy,
      complain,
      opened: (world) => this.#adopt(world),
      changed: () => this.#changed(),
    });
  }

  /** Undefined while there is no world to edit. */
  get bench(): Workbench | undefined {
    return this.session.world && !this.session.fault ? this.#bench : undefined;
  }

  /** A world.toml that can be parsed: the project's, unless it is being written by hand. */
  get recipe(): string {
    try {
      readRecipe(this.session.project.recipe);
      return this.session.project.recipe;
    } catch {
      return this.session.builtRecipe;
    }
  }

  get title(): string {
    return textAt(readRecipe(this.recipe), 'title') ?? this.session.world?.viewer.world.title ?? 'Untitled';
  }

  get layerNames(): (string | undefined)[] {
    return [...new Set([...(this.bench?.contents.layers.keys() ?? []), this.toolbox.layer])];
  }

  focus(): void {
    (this.bench?.navigator.walking ? this.session.world?.canvas : this.stage)?.focus({ preventScroll: true });
  }

  async toggleWalking(): Promise<void> {
    await this.bench?.toggleWalking();
    if (this.session.canUndo) retain('hint', 'seen');
    this.focus();
    this.#changed();
  }

  /** The viewer flies the tour that the site was built with. */
  async buildTour(): Promise<void> {
    const tourOf = (recipe: string) => JSON.stringify(tablesIn(readRecipe(recipe), 'tour'));
    if (tourOf(this.recipe) !== tourOf(this.session.builtRecipe))
      await this.session.rebuild('the tour', (text) => text);
  }

  async playTour(): Promise<void> {
    await this.buildTour();
    this.bench?.navigator.playTour();
    this.focus();
  }

  async addFiles(dropped: ReadonlyMap<string, Blob>): Promise<void> {
    if (dropped.size === 0) return;
    const { session, toolbox } = this;
    const sources = await whileBusy('Reading the files', ({ signal }) =>
      this.services.builder.identify(dropped, { signal }),
    );
    await takeIn({
      sources,
      members: toolbox.members,
      starting: false,
      asProps: this.bench?.tool.id === 'prop',
      commit: async (additions, read) => {
        const used = additions.flatMap(({ source }) => source.files);
        const taken = await session.project.paths();
        const clashes = used.some((path) => freeName(path.split('/')[0] ?? '', taken) !== path.split('/')[0]);
        const folder = clashes ? `${freeName('added', taken)}/` : '';
        const files = new Map(
          [...dropped].flatMap(([path, content]) => (used.includes(path) ? [[folder + path, content]] : [])),
        );
        const inUse = [...toolbox.members.materials, ...toolbox.members.species];
        await session.rebuild('adding files', (text) => read(addSources(text, additions, folder, inUse)), files);
        this.showAssumptions();
      },
    });
  }

  /** Those about the user's own files. */
  showAssumptions(): void {
    if (this.session.world?.site.notes.some(({ keys }) => keys.some(({ table }) => table))) this.panel = 'Sources';
  }

  close(): void {
    this.#inputs.abort();
    this.portraits.close();
    this.session.close();
  }

  #changed(): void {
    const { bench } = this;
    if (bench) drawOverlay(this.#overlay, bench);
    this.stage.dataset.tool = bench?.navigator.walking ? 'walk' : bench?.tool.id;
    redraw();
  }

  #adopt({ viewer, canvas }: OpenWorld): void {
    const before = this.#bench;
    const bench = (this.#bench = new Workbench(this.session, viewer, this.toolbox, () => [
      this.stage.clientWidth,
      this.stage.clientHeight,
    ]));
    if (before) bench.tool = before.tool;
    const resized = before && before.viewer.world.high[0] !== viewer.world.high[0];
    const recalled = (JSON.parse(recall(this.#cameraName) ?? 'null') as Camera | null) ?? undefined;
    attempt(() => this.#placeCamera(bench, resized ? undefined : before ? viewer.camera : recalled));
    this.stage.replaceChildren(canvas, this.#overlay);
    Object.assign(globalThis, { viewer });

    this.#inputs.abort();
    const { signal } = (this.#inputs = new AbortController());
    const host = {
      changed: () => this.#changed(),
      complain,
      help: showHelp,
      toggleWalking: () => attempt(() => this.toggleWalking()),
    };
    const pointer = new PointerInput(this.stage, bench, host, signal);
    new KeyInput(this.stage, bench, pointer, host, signal);
    this.#listen(bench, pointer, canvas);
  }

  #listen(bench: Workbench, pointer: PointerInput, canvas: HTMLCanvasElement): void {
    const { viewer } = bench;
    const announce = (notice?: string) => {
      this.notice = notice;
      redraw();
    };
    announce('Drawing the world…');
    viewer.on('ready', () => announce());
    viewer.on('devicelost', () => announce('The graphics device was lost, and is being restarted. Your work is kept.'));
    viewer.on('devicerestored', () => announce());
    viewer.on('error', (error, event) => {
      event.preventDefault();
      // Files are missing only while the server is away or builds anew, and both are shown already.
      if (error.code !== 'file') announce(`${error.message} Your work is kept.`);
    });
    // A point that is being dragged would give one in every frame.
    let lastNote: ReturnType<typeof setTimeout> | undefined;
    viewer.on('note', (text) => {
      clearTimeout(lastNote);
      lastNote = setTimeout(() => tell(text, 'warning'), notePauseMs);
    });
    viewer.on('loaded', () => {
      if (!bench.navigator.walking) retain(this.#cameraName, JSON.stringify(viewer.camera));
      this.onPicture(canvas);
    });
    let lastView = '';
    viewer.on('frame', () => {
      const view = JSON.stringify(viewer.camera);
      if (view !== lastView) pointer.refreshHover();
      lastView = view;
      drawOverlay(this.#overlay, bench);
    });
  }

  get #cameraName(): string {
    return `camera.${this.session.project.store.id}`;
  }

  async #placeCamera(bench: Workbench, earlier: Camera | undefined): Promise<void> {
    delete this.stage.dataset.ready;
    await (earlier ? bench.navigator.resume(View.of(earlier)) : bench.navigator.frameStart());
    if (!earlier || !this.#brushFitted) await bench.fitBrush();
    this.#brushFitted = true;
    this.stage.dataset.ready = '';
  }
}
