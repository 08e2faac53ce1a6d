import { messageOf } from '../messages.ts';
import { readRecipe, recipePath, setInRecipe, textAt } from '../recipe/recipe.ts';
import { type LinesChange, linesFormat, type RecipeChange, recipeFormat } from './formats.ts';
import { Journal } from './journal.ts';
import { freeName, projectPath, withoutSites } from './paths.ts';
import type { Store } from './store.ts';
import { TrackedFile } from './tracked_file.ts';

const saveDelayMs = 150;
/** How often the store is asked for changes by others, and a failed save is tried again. */
const lookMs = 1500;

/** world.toml, the edits and the other files. Every change is in the journal at once, and in the store soon after. */
export class Project {
  readonly store: Store;
  /** Why saving fails, while it does. */
  trouble: string | undefined;
  /** While a stroke is drawn, it goes only to the journal, and changes by others wait. */
  held = false;
  onStatus: () => void = () => undefined;
  /** Someone else has changed `recipe` or `editLines`. */
  onOutsideChange: () => void = () => undefined;

  readonly #journal: Journal;
  readonly #recipe: TrackedFile<string, RecipeChange>;
  #edits: TrackedFile<readonly string[], LinesChange>;
  /** Whether world.toml named the edits when it was last read. */
  #editsNamed = false;
  readonly #newFiles = new Map<string, Blob>();
  #journalled = true;
  #syncing: Promise<void> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  private constructor(store: Store, journal: Journal) {
    this.store = store;
    this.#journal = journal;
    this.#recipe = new TrackedFile(store, recipePath, recipeFormat);
    this.#edits = new TrackedFile(store, 'edits.jsonl', linesFormat);
  }

  /** With whatever a closed or crashed page left in the journal. */
  static async open(store: Store, journal = new Journal(store.id)): Promise<Project> {
    const project = new Project(store, journal);
    const { recipe, editsPath, edits } = journal.read();
    await project.#recipe.pull();
    project.#recipe.recover(recipe);
    if (project.recipe === '') throw new Error(`There is no ${recipePath} in ${store.place}.`);
    await project.#loadEdits(project.#namedEdits() ?? editsPath);
    project.#edits.recover(edits);
    project.#changed();
    return project;
  }

  /** It works from memory, even if the empty store takes nothing. */
  static async create(
    store: Store,
    files: ReadonlyMap<string, Blob>,
    journal = new Journal(store.id),
  ): Promise<Project> {
    const project = new Project(store, journal);
    project.#recipe.content = (await files.get(recipePath)?.text()) ?? '';
    const named = project.#namedEdits();
    project.#editsNamed = named !== undefined;
    project.#edits = new TrackedFile(store, named ?? freeName('edits.jsonl', files.keys()), linesFormat);
    project.#edits.content = linesFormat.parse((await files.get(project.editsPath)?.text()) ?? '');
    project.addFiles(new Map([...files].filter(([path]) => path !== recipePath && path !== project.editsPath)));
    return project;
  }

  get recipe(): string {
    return this.#recipe.content;
  }

  set recipe(text: string) {
    this.#recipe.content = text;
    if (this.editLines.length > 0) this.#nameEdits();
    this.#changed();
  }

  get editsPath(): string {
    return this.#edits.path;
  }

  get editLines(): readonly string[] {
    return this.#edits.content;
  }

  get saved(): boolean {
    return this.#newFiles.size === 0 && !this.#recipe.unsaved && !this.#edits.unsaved;
  }

  /** Closing the page now would lose something. */
  get atRisk(): boolean {
    return !this.saved && (this.#newFiles.size > 0 || !this.#journalled || this.trouble !== undefined);
  }

  /** Replaces the last lines. */
  changeEdits(removed: number, added: readonly string[]): void {
    this.#edits.content = this.editLines.slice(0, this.editLines.length - removed).concat(added);
    if (!this.#editsNamed) this.#nameEdits();
    this.#changed();
  }

  /** Their paths must be free. */
  addFiles(files: ReadonlyMap<string, Blob>): void {
    for (const [path, content] of files) this.#newFiles.set(projectPath(path), content);
    this.#changed();
  }

  async removeFiles(paths: Iterable<string>): Promise<void> {
    await this.#syncing;
    for (const path of paths) if (!this.#newFiles.delete(path)) await this.store.remove(path);
    await this.sync();
  }

  async paths(): Promise<string[]> {
    const stored = await this.store.list().catch(() => []);
    return [...new Set([...stored, ...this.#newFiles.keys(), recipePath, this.editsPath])];
  }

  async read(path: string): Promise<Blob> {
    return this.#newFiles.get(path) ?? (await this.store.read(path)).content;
  }

  /** The whole project as it is now. If the store cannot be read, `whole` is false and it is what memory holds. */
  async snapshot(): Promise<{ files: Map<string, Blob>; whole: boolean }> {
    const files = new Map(this.#newFiles);
    let whole = true;
    try {
      const wanted = withoutSites(await this.store.list(), this.#baseSite()).filter(
        (path) => path !== recipePath && path !== this.editsPath,
      );
      for (const path of wanted) if (!files.has(path)) files.set(path, await this.read(path));
    } catch {
      whole = false;
    }
    files.set(recipePath, this.#recipe.blob);
    if (this.#editsNamed) files.set(this.editsPath, this.#edits.blob);
    return { files, whole };
  }

  /** Takes in others' changes and stores its own. A failure sets `trouble`. */
  sync(): Promise<void> {
    return (this.#syncing = this.#syncing.then(async () => {
      if (this.#closed) return;
      try {
        await this.#exchange();
        this.trouble = undefined;
      } catch (error) {
        this.trouble = messageOf(error);
      }
      this.#record(this.saved || this.trouble ? lookMs : saveDelayMs);
    }));
  }

  /** Touches neither store nor journal again. What is unsaved stays in the journal. */
  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
  }

  async #exchange(): Promise<void> {
    // world.toml goes last, so that it never names a file that is not there.
    for (const [path, content] of this.#newFiles) {
      if (
        (await this.store.write(path, content, '')) === undefined &&
        (await this.store.read(path)).content.size !== content.size
      )
        throw new Error(`${path} cannot be written: another file of that name has appeared. Move that one away.`);
      this.#newFiles.delete(path);
    }
    if (await this.#edits.pull()) this.onOutsideChange();
    await this.#edits.push(this.#editsNamed);
    const changed = await this.#recipe.pull();
    if (changed) await this.#followEdits().finally(() => this.onOutsideChange());
    await this.#recipe.push();
  }

  /** Undefined also while world.toml cannot be parsed, which the build then reports. */
  #namedEdits(): string | undefined {
    let named;
    try {
      named = textAt(readRecipe(this.recipe), 'edits');
    } catch {
      return this.#editsNamed ? this.editsPath : undefined;
    }
    return named && projectPath(named);
  }

  #baseSite(): string | undefined {
    try {
      return textAt(readRecipe(this.recipe), 'site');
    } catch {
      return undefined;
    }
  }

  #nameEdits(): void {
    if (!this.#namedEdits()) this.#recipe.content = setInRecipe(this.recipe, ['edits'], this.editsPath);
    this.#editsNamed = true;
  }

  async #followEdits(): Promise<void> {
    const named = this.#namedEdits();
    if (named !== (this.#editsNamed ? this.editsPath : undefined)) await this.#loadEdits(named);
  }

  async #loadEdits(path: string | undefined): Promise<void> {
    const edits = new TrackedFile(this.store, path ?? freeName('edits.jsonl', await this.store.list()), linesFormat);
    await edits.pull();
    this.#edits = edits;
    this.#editsNamed = this.#namedEdits() !== undefined;
  }

  #changed(): void {
    this.#record(saveDelayMs);
  }

  #record(delayMs: number): void {
    if (this.#closed) return;
    const unsaved = { recipe: this.#recipe.unsaved, editsPath: this.editsPath, edits: this.#edits.unsaved };
    this.#journalled = this.#journal.write(unsaved);
    this.#wake(delayMs);
    this.onStatus();
  }

  #wake(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.held ? this.#wake(saveDelayMs) : void this.sync()), delayMs);
  }
}
