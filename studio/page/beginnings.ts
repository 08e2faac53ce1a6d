// The ways to a new project. Each builds it first, so that nothing is stored of files that make no world.
import { unzip } from '../project/archive.ts';
import { folderOf, isHidden, projectPath } from '../project/paths.ts';
import { addSources, generatedRecipe } from '../recipe/additions.ts';
import { readRecipe, recipePath, textAt } from '../recipe/recipe.ts';
import { siteOf } from '../sites/in_browser.ts';
import { manifestPath, type Site } from '../sites/site.ts';
import { starterSet, withMembersOfEdits } from '../recipe/starter_set.ts';
import { takeIn } from '../ui/add_files.ts';
import { whileBusy } from '../ui/dialogs.ts';
import { projectFromSite } from './from_site.ts';
import type { Services } from './services.ts';

type Files = ReadonlyMap<string, Blob>;

export class Beginnings {
  readonly #builder: Services['builder'];
  readonly #start: (files: Files, site: Site) => Promise<void>;

  constructor(builder: Services['builder'], start: (files: Files, site: Site) => Promise<void>) {
    this.#builder = builder;
    this.#start = start;
  }

  async fromProject(files: Files): Promise<void> {
    for (const path of files.keys()) projectPath(path);
    const recipe = (await files.get(recipePath)?.text()) ?? '';
    const editsPath = textAt(readRecipe(recipe), 'edits');
    const edits = (editsPath && (await files.get(projectPath(editsPath))?.text())) ?? '';
    const bare = new Map([...files, [recipePath, new Blob([withMembersOfEdits(recipe, edits)])]]);
    const built = await whileBusy('Building', (watch) => this.#builder.build(bare, { ...watch, withEdits: false }));
    await this.#start(files, siteOf(built));
  }

  fromRecipe(recipe: string, files: Files = new Map()): Promise<void> {
    return this.fromProject(new Map([...files, [recipePath, new Blob([recipe])]]));
  }

  async fromSite(read: Site['read']): Promise<void> {
    await this.fromProject(await whileBusy('Reading the site', (watch) => projectFromSite(read, this.#builder, watch)));
  }

  /** A project or a site, zipped or not, or else the makings of a world. */
  async fromFiles(dropped: Files): Promise<void> {
    if (dropped.size === 0) return;
    const unpacked = await this.#unpackedAlone(dropped);
    const project = folderOf(recipePath, unpacked);
    const site = folderOf(manifestPath, unpacked);
    if (project) return this.fromProject(project);
    if (site) return this.fromSite((path) => Promise.resolve(site.get(path)));
    const sources = await whileBusy('Reading the files', ({ signal }) => this.#builder.identify(dropped, { signal }));
    await takeIn({
      sources,
      members: starterSet,
      starting: true,
      commit: (additions, read) => {
        const land = additions.some(({ kind }) => kind === 'elevation') ? '' : generatedRecipe('hills', 4000, 1);
        const used = new Set(additions.flatMap(({ source }) => source.files));
        return this.fromRecipe(
          read(addSources(land, additions, '')),
          new Map([...dropped].filter(([path]) => used.has(path))),
        );
      },
    });
  }

  /** The builder reads zips of elevation and textures itself, and names one that is damaged. */
  async #unpackedAlone(dropped: Files): Promise<Files> {
    const [[name, content] = []] = dropped;
    if (dropped.size !== 1 || !name?.toLowerCase().endsWith('.zip') || !content) return dropped;
    const files = await whileBusy('Unpacking', () => unzip(name, content, [recipePath, manifestPath]));
    return new Map([...files].filter(([path]) => !isHidden(path)));
  }
}
