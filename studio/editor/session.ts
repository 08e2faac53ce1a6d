import type { Edit, SettingValue, Viewer } from 'farfield';
import { messageOf, wasCancelled } from '../messages.ts';
import { underHeader } from '../project/edit_lines.ts';
import type { Project } from '../project/project.ts';
import { mergeRecipes } from '../recipe/merge.ts';
import { withMembersOfEdits } from '../recipe/starter_set.ts';
import type { Site, SiteMaker, SiteOptions } from '../sites/site.ts';
import { Draft } from './draft.ts';
import { History, type Step } from './history.ts';
import type { Knob } from './knobs.ts';
import { openWorld, type OpenWorld } from './open_world.ts';
import { drawStill } from './still.ts';

export type Watch = Required<Pick<SiteOptions, 'signal' | 'onProgress'>>;

/** What a session needs of the page. */
export interface SessionHost {
  makeSite: SiteMaker;
  /** Of the viewer. */
  settings: Record<string, SettingValue>;
  /** Keeps the user from editing meanwhile, shows progress, and offers to cancel. */
  whileBusy<T>(title: string, work: (watch: Watch) => Promise<T>): Promise<T>;
  complain(message: string): void;
  opened(world: OpenWorld): void;
  changed(): void;
}

/** A project and the world that shows it. All that changes either takes its turn here, and can be undone. */
export class Session {
  readonly project: Project;
  readonly history = new History();
  world: OpenWorld | undefined;
  /** Why the project as it is stored cannot be shown. Nothing is edited meanwhile. */
  fault: string | undefined;
  /** The world.toml that `world` was built from. */
  builtRecipe = '';

  readonly #host: SessionHost;
  #queue: Promise<unknown> = Promise.resolve();
  #draft: Draft | undefined;
  #turning: { knob: unknown; from: unknown } | undefined;
  #closed = false;

  constructor(project: Project, host: SessionHost) {
    this.project = project;
    this.#host = host;
    project.onStatus = () => host.changed();
    project.onOutsideChange = () => {
      this.#draft?.finish();
      void this.#enqueue(async () => {
        this.history.clear();
        await this.#load('The project has changed');
      });
    };
  }

  get canUndo(): boolean {
    return this.history.last !== undefined || (this.world?.viewer.edits.length ?? 0) > 0;
  }

  /** Shows the project as it is stored, or sets `fault`. `site` saves the build. */
  load(title: string, site?: Site): Promise<void> {
    return this.#enqueue(() => this.#load(title, site));
  }

  begin(label: string): Draft {
    this.#draft?.finish();
    const draft = new Draft({
      inTurn: (work) => this.#inTurn(work),
      ended: (edit) => {
        if (edit) this.history.push(this.#stepOf(label, [edit]));
        if (this.#draft === draft) this.project.held = false;
      },
    });
    this.project.held = true;
    return (this.#draft = draft);
  }

  /** As one step. */
  edit(label: string, ...edits: Edit[]): Promise<void> {
    this.#draft?.finish();
    return this.#inTurn(async () => {
      const step = this.#stepOf(label, edits);
      await step.redo();
      this.history.push(step);
    });
  }

  undo(): Promise<void> {
    this.#draft?.finish();
    return this.#inTurn(() => {
      const last = this.#viewer.edits.at(-1);
      return this.history.undo(last && this.#stepOf(last.type, [last]));
    });
  }

  redo(): Promise<void> {
    this.#draft?.finish();
    return this.#inTurn(() => this.history.redo());
  }

  /** Shows the value at once. Only a `final` one is written and can be undone. */
  turn<T>(knob: Knob<T>, value: T, final: boolean): Promise<void> {
    this.#draft?.finish();
    return this.#inTurn(async (viewer) => {
      if (this.#turning?.knob !== knob.label) this.#turning = { knob: knob.label, from: knob.read(this.#viewer) };
      const from = this.#turning.from as T;
      if (final) this.#turning = undefined;
      knob.show(viewer, value);
      if (!final) return;
      try {
        const show = (forward: boolean) => knob.show(this.#viewer, forward ? value : from);
        await this.#rewrite(
          knob.label,
          knob.write(this.project.recipe, value, viewer),
          knob.rebuilds ? undefined : show,
        );
      } catch (error) {
        knob.show(viewer, from);
        throw error;
      }
    });
  }

  /** For what the picture does not depend on, such as the title. */
  annotate(label: string, change: (recipe: string) => string): Promise<void> {
    this.#draft?.finish();
    return this.#inTurn(() => this.#rewrite(label, change(this.project.recipe), () => undefined));
  }

  /** Builds with this change and these new files. If it is rejected, the project and the world are as they were. */
  rebuild(
    label: string,
    change: (recipe: string) => string,
    files: ReadonlyMap<string, Blob> = new Map(),
  ): Promise<void> {
    this.#draft?.finish();
    return this.#enqueue(async () => {
      const recipe = change(this.project.recipe);
      this.project.addFiles(files);
      try {
        await this.#rewrite(label, recipe);
      } catch (error) {
        await this.project.removeFiles(files.keys());
        throw error;
      }
    });
  }

  publish(watch: Watch): Promise<Site> {
    this.#draft?.finish();
    return this.#enqueue(() => {
      const [project, viewer] = [this.project, this.#viewer];
      const still = () => {
        watch.onProgress('Drawing the start view', 0);
        return drawStill(viewer, project.recipe);
      };
      return this.#host.makeSite(project, project.recipe, { ...watch, publish: true, drawStill: still });
    });
  }

  /** Resolves when all that was asked for so far is done, and stored if it can be. */
  async settle(): Promise<void> {
    this.#draft?.finish();
    await this.#queue;
    await this.project.sync();
  }

  close(): void {
    this.#closed = true;
    this.project.close();
    this.world?.viewer.dispose();
    this.world = undefined;
  }

  get #viewer(): Viewer {
    if (!this.world || this.fault) throw new Error(this.fault ?? 'The world is not open.');
    return this.world.viewer;
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work).finally(() => this.#host.changed());
    this.#queue = result.catch(() => undefined);
    return result;
  }

  #inTurn(work: (viewer: Viewer) => Promise<void>): Promise<void> {
    return this.#enqueue(() => work(this.#viewer)).catch((error: unknown) => {
      if (!this.#draft?.open) this.project.held = false;
      if (!this.#closed && !wasCancelled(error)) this.#host.complain(messageOf(error));
    });
  }

  /** It counts edits, not the viewer's steps, since a rebuilt world has a step for each. */
  #stepOf(label: string, edits: Edit[]): Step {
    return {
      label,
      redo: () => this.#viewer.edit(edits, { together: true }),
      undo: async () => {
        const left = this.#viewer.edits.length - edits.length;
        while (this.#viewer.edits.length > left) if (!(await this.#viewer.undo())) return;
      },
    };
  }

  /** Without `show`, the change is shown by building. */
  async #rewrite(label: string, after: string, show?: (forward: boolean) => void): Promise<void> {
    const before = this.project.recipe;
    const go = async (from: string, to: string, forward: boolean) => {
      const wanted = mergeRecipes(from, to, this.project.recipe);
      const base = this.project.recipe;
      if (show) show(forward);
      else
        await this.#show('Building', wanted).catch((error: unknown) => {
          this.world?.site.restore?.();
          throw error;
        });
      this.project.recipe = mergeRecipes(base, wanted, this.project.recipe);
    };
    await go(before, after, true);
    if (after !== before)
      this.history.push({ label, undo: () => go(after, before, false), redo: () => go(before, after, true) });
  }

  async #load(title: string, site?: Site): Promise<void> {
    try {
      await this.#show(title, this.project.recipe, site);
    } catch (error) {
      this.fault = wasCancelled(error) ? 'The build was cancelled.' : messageOf(error);
    }
  }

  #show(title: string, recipe: string, built?: Site): Promise<void> {
    const { project } = this;
    return this.#host.whileBusy(title, async (watch) => {
      const bare = withMembersOfEdits(recipe, project.editLines.join(''));
      const site = built ?? (await this.#host.makeSite(project, bare, { ...watch, publish: false }));
      watch.onProgress('Opening the world', 0);
      const world = await openWorld(site, project, {
        camera: this.world?.viewer.camera,
        settings: this.#host.settings,
      });
      if (this.#closed || watch.signal.aborted) {
        world.viewer.dispose();
        return watch.signal.throwIfAborted();
      }
      const before = this.world;
      [this.world, this.builtRecipe, this.fault] = [world, recipe, undefined];
      keepEdits(world, project);
      this.#host.opened(world);
      before?.viewer.dispose();
    });
  }
}

/** From now on, the project's file follows the viewer's list. */
function keepEdits({ viewer, header }: OpenWorld, project: Project): void {
  let rewritten = underHeader(header, project.editLines, viewer.edits);
  viewer.on('edit', ({ removed, added }) => {
    if (rewritten) project.changeEdits(project.editLines.length, rewritten);
    rewritten = undefined;
    project.changeEdits(
      removed,
      added.map((edit) => JSON.stringify(edit)),
    );
  });
}
