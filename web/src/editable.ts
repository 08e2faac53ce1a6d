import type { Edit, EditChange, EditOptions, Feature, Rule } from './edit_types.ts';
import type { Editing } from './editing.ts';
import { FarfieldError, messageOf } from './errors.ts';
import { WorldQueries } from './queries.ts';

const linesOf = (edits: readonly Edit[]) => edits.map((edit) => JSON.stringify(edit)).join('\n');

/** The ways to change a world. Edits are made in the order of the calls, and a bad one changes nothing. */
export abstract class EditableWorld extends WorldQueries {
  /** What edits have done to labels and tracks, until the guide takes it out. */
  protected readonly renamed: string[] = [];
  #editing: Editing | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Those made since the world was opened and not undone. The array changes in place. */
  get edits(): readonly Edit[] {
    return this.#editing?.edits ?? [];
  }

  get canUndo(): boolean {
    return this.edits.length > 0;
  }

  get canRedo(): boolean {
    return this.#editing?.canRedo ?? false;
  }

  /** Loads the editor and its shaders, which the first edit would otherwise wait for. */
  async prepareEditing(): Promise<void> {
    await this.#inTurn(() => undefined);
  }

  /** The first line for a file of this world's edits, which keeps them in place if its elevation is replaced. */
  editsHeader(): Promise<string> {
    return this.#inTurn((editing) => editing.header);
  }

  /** The roads, areas and trees that the site was built with. An edit with the `id` of one replaces or removes it. */
  builtFeatures(): Promise<readonly Feature[]> {
    return this.#inTurn((editing) => editing.builtFeatures);
  }

  /** Takes one edit, several, or text with one on each line. If one is refused, none is made. */
  async edit(edit: Edit | readonly Edit[] | string, { together = false }: EditOptions = {}): Promise<void> {
    const text = typeof edit === 'string' ? edit : linesOf([edit].flat());
    await this.#change((editing) => editing.edit(text, together, false));
  }

  /** Replaces the last edit, and stays one step. It is quick for a stroke that has only gained points. */
  async amend(edit: Edit): Promise<void> {
    const text = linesOf([edit]);
    await this.#change((editing) => editing.edit(text, false, true));
  }

  /** False if there was no step to undo. */
  undo(): Promise<boolean> {
    return this.#change((editing) => editing.undo());
  }

  redo(): Promise<boolean> {
    return this.#change((editing) => editing.redo());
  }

  /** Where a material lies, or a species grows, by itself. */
  rule(kind: 'material' | 'species', name: string): Rule {
    const numbers = this.engine.call('getRule', kind === 'species', this.#indexOf(kind, name)) as number[];
    const [lowest = 0, highest = 0, flattest = 0, steepest = 0, density = 0, treeLine = 0] = numbers;
    const ranges = { altitude: [lowest, highest], slope: [flattest, steepest] } as const;
    return kind === 'species' ? { ...ranges, density, treeLine } : ranges;
  }

  /** It holds until the world is closed, and is no step to undo. */
  setRule(kind: 'material' | 'species', name: string, rule: Partial<Rule>): void {
    const { altitude, slope, density = 1, treeLine = 0 } = { ...this.rule(kind, name), ...rule };
    this.engine.call(
      'setRule',
      kind === 'species',
      this.#indexOf(kind, name),
      ...altitude,
      ...slope,
      density,
      treeLine,
    );
    this.wake();
  }

  /** The world needs a new frame. */
  protected abstract wake(): void;

  /** Calls `reopen` between two edits, and makes the edits so far again in the world that it opens. */
  protected async reopenWithEdits(reopen: () => boolean): Promise<void> {
    const replayed = this.#queue.then(async () => {
      const { edits } = this;
      if (!reopen() || !this.#editing) return;
      this.#editing = undefined;
      await (await this.#loaded()).edit(linesOf(edits), false, false);
    });
    this.#queue = replayed.catch((cause: unknown) => {
      const message = `The site has changed, and the edits no longer fit it: ${messageOf(cause)}`;
      this.emit('error', new FarfieldError('world', message, { cause }));
    });
    await this.#queue;
  }

  #indexOf(kind: 'material' | 'species', name: string): number {
    const names = kind === 'species' ? this.world.species : this.world.materials;
    const index = names.indexOf(name.replace(/^starter:/, ''));
    if (index >= 0) return index;
    throw new FarfieldError('invalid', `This world has no ${kind} '${name}'. Use one of ${names.join(', ')}.`);
  }

  async #loaded(): Promise<Editing> {
    const { Editing } = await import('./editing.ts');
    this.#editing = await Editing.open({
      engine: this.engine,
      ask: (name) => this.ask(name),
      changed: () => this.wake(),
      note: (text) => this.emit('note', text),
      renamed: this.renamed,
    });
    return this.#editing;
  }

  #inTurn<T>(work: (editing: Editing) => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(async () => work(this.#editing ?? (await this.#loaded())));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  #change(work: (editing: Editing) => Promise<EditChange>): Promise<boolean> {
    return this.#inTurn(async (editing) => {
      const change = await work(editing);
      const changed = change.removed + change.added.length > 0;
      if (changed) this.emit('edit', change);
      return changed;
    });
  }
}
