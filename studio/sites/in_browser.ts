import type { BrowserBuilder, BuiltSite } from '../builder/index.ts';
import { recipePath } from '../recipe/recipe.ts';
import type { Site, SiteMaker } from './site.ts';

export function siteOf({ files, notes }: BuiltSite): Site {
  return { paths: [...files.keys()], notes, read: (path) => Promise.resolve(files.get(path)) };
}

export function buildingInBrowser(builder: BrowserBuilder): SiteMaker {
  return async (project, recipe, { publish, drawStill, ...options }) => {
    const { files } = await project.snapshot();
    files.set(recipePath, new Blob([recipe]));
    const still = await drawStill?.();
    return siteOf(await builder.build(files, { ...options, withEdits: publish, pages: publish, still }));
  };
}
