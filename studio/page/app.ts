import { type Entry, entryOfFolder, forget, listProjects, newEntry, remember, storeOf } from '../project/catalogue.ts';
import { Project } from '../project/project.ts';
import type { Store } from '../project/store.ts';
import { lockProject } from '../project/tab_lock.ts';
import { recipePath } from '../recipe/recipe.ts';
import type { Site } from '../sites/site.ts';
import { attempt, confirm, tell, whileBusy } from '../ui/dialogs.ts';
import { redraw } from '../ui/surface.ts';
import { Beginnings } from './beginnings.ts';
import { Editor } from './editor.ts';
import { downloadProject } from './exports.ts';
import type { Services } from './services.ts';
import { thumbnailOf } from './thumbnail.ts';

const thumbnailMs = 60_000;

/** Shown in place of a project, with the one thing that can be done about it. */
export interface Obstacle {
  text: string;
  action: string;
  act(): unknown;
  /** Set if this tab holds something that no other does. */
  rescue?: () => Promise<void>;
}

/** Which project is open in this tab, if any. The address names it, so that a reload returns to it. */
export class App {
  readonly services: Services;
  readonly beginnings: Beginnings;
  editor: Editor | undefined;
  obstacle: Obstacle | undefined;
  entries: Entry[] = [];
  readonly #served: Store | undefined;
  #release: (() => void) | undefined;

  /** With `served`, that is the only project. */
  constructor(services: Services, served: Store | undefined) {
    this.#served = served;
    this.services = served ? services : { ...services, goHome: () => this.#leave() };
    if (!served && this.canPickFolders) this.services.keepInFolder = (editor) => this.#keepInFolder(editor);
    this.beginnings = new Beginnings(services.builder, (files, site) => this.#create(files, site));
  }

  get canPickFolders(): boolean {
    return 'showDirectoryPicker' in globalThis;
  }

  async start(): Promise<void> {
    if (this.#served) return this.#open(this.#served);
    this.entries = await listProjects();
    const entry = this.entries.find(({ id }) => location.hash === `#${id}`);
    if (!entry) return;
    // A browser asks for a folder again only upon a click.
    if (entry.folder && (await entry.folder.queryPermission({ mode: 'readwrite' })) !== 'granted')
      this.obstacle = {
        text: `Studio needs your leave to use the folder ${entry.folder.name}.`,
        action: 'Open it',
        act: () => this.open(entry),
      };
    else await this.open(entry);
  }

  async open(entry: Entry): Promise<void> {
    if (entry.folder && (await entry.folder.requestPermission({ mode: 'readwrite' })) !== 'granted') return;
    await this.#open(storeOf(entry), entry);
  }

  /** A project is then edited where it is. Anything else in a folder starts a new one. */
  async openFolder(): Promise<void> {
    const entry = await entryOfFolder(await showDirectoryPicker({ mode: 'readwrite' }));
    const store = storeOf(entry);
    if ((await store.versionOf(recipePath)) !== '') return this.#open(store, entry);
    const files = await Promise.all(
      (await store.list()).map(async (path) => [path, (await store.read(path)).content] as const),
    );
    if (files.length === 0)
      throw new Error(`There is nothing in ${store.place}. Start a world, then choose Export to keep it there.`);
    await this.beginnings.fromFiles(new Map(files));
  }

  async forget(entry: Entry): Promise<void> {
    const text = entry.folder
      ? 'Its folder stays as it is.'
      : 'It is kept only in this browser, and cannot be brought back.';
    if (!(await confirm(`Remove ${entry.title}?`, text, 'Remove'))) return;
    const release = await lockProject(entry.id, false, () => undefined);
    if (!release) throw new Error(`${entry.title} is open in another tab. Close that first.`);
    await forget(entry).finally(release);
    this.entries = await listProjects();
  }

  drop(files: ReadonlyMap<string, Blob>): Promise<void> | undefined {
    if (this.editor) return this.editor.addFiles(files);
    return this.#served ? undefined : this.beginnings.fromFiles(files);
  }

  async #create(files: ReadonlyMap<string, Blob>, site: Site): Promise<void> {
    const entry = newEntry('Untitled');
    // Otherwise a browser may clear its storage when the disk runs low.
    void navigator.storage.persist().catch(() => false);
    await this.#open(storeOf(entry), entry, { files, site });
    this.editor?.showAssumptions();
  }

  async #open(
    store: Store,
    entry?: Entry,
    how: { files?: ReadonlyMap<string, Blob>; site?: Site; takeOver?: boolean } = {},
  ): Promise<void> {
    const blocked = (text: string): Obstacle => ({
      text,
      action: 'Edit it here',
      act: () => this.#open(store, entry, { takeOver: true }),
    });
    this.#close();
    this.#release = await lockProject(store.id, how.takeOver ?? false, () => {
      const { editor } = this;
      const rescue = editor?.session.project.atRisk
        ? downloadProject.bind(null, editor.session.project, editor.title)
        : undefined;
      this.#close();
      this.obstacle = {
        ...blocked('This project is now being edited in another tab, with all that you did here.'),
        rescue,
      };
    });
    if (!this.#release) return void (this.obstacle = blocked('This project is open in another tab.'));
    let project;
    try {
      project = await (how.files ? Project.create(store, how.files) : Project.open(store));
    } catch (error) {
      this.#close();
      if (this.#served) this.obstacle = blocked('The project cannot be opened.');
      throw error;
    }
    const editor = (this.editor = new Editor(project, this.services));
    redraw();
    if (entry) await this.#list(entry, editor);
    await editor.session.load('Opening', how.site);
    editor.focus();
  }

  /** The list of projects is a convenience: the store says so itself if the browser keeps nothing. */
  async #list(entry: Entry, editor: Editor): Promise<void> {
    const update = (more: Partial<Entry>) =>
      remember({ ...entry, title: editor.title, opened: Date.now(), ...more }).catch(() => undefined);
    let due = 0;
    editor.onPicture = (canvas) => {
      if (Date.now() < due || editor.session.project.held) return;
      due = Date.now() + thumbnailMs;
      thumbnailOf(canvas).then(
        (picture) => update({ picture }),
        () => undefined,
      );
    };
    editor.onClose = () => update({});
    await update({});
    history.replaceState(null, '', `#${entry.id}`);
  }

  async #keepInFolder({ session, title }: Editor): Promise<void> {
    const entry = { ...(await entryOfFolder(await showDirectoryPicker({ mode: 'readwrite' }))), title };
    const store = storeOf(entry);
    if ((await store.list()).length > 0) throw new Error(`There are files in ${store.place}. Choose an empty folder.`);
    await whileBusy('Copying the project', async () => {
      await session.settle();
      const { files, whole } = await session.project.snapshot();
      if (!whole) throw new Error(`The project cannot be read from ${session.project.store.place}.`);
      const copy = await Project.create(store, files);
      await copy.sync();
      copy.close();
      if (copy.trouble) throw new Error(copy.trouble);
    });
    await this.#open(store, entry, {
      site: session.builtRecipe === session.project.recipe ? session.world?.site : undefined,
    });
    tell(`Changes now go to ${store.place}.`);
  }

  async #leave(): Promise<void> {
    const session = this.editor?.session;
    await session?.settle();
    if (
      session?.project.atRisk &&
      !(await confirm(
        'Leave without saving?',
        'Download the project first, or its latest changes may be lost.',
        'Leave',
      ))
    )
      return;
    await this.editor?.onClose();
    this.#close();
    history.replaceState(null, '', location.pathname + location.search);
    attempt(() => this.start());
  }

  #close(): void {
    this.editor?.close();
    this.#release?.();
    this.editor = this.obstacle = this.#release = undefined;
    redraw();
  }
}
