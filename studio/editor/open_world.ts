import { createViewer, type Feature, type Viewer, type ViewerOptions } from 'farfield';
import { messageOf } from '../messages.ts';
import { withEditsOf } from '../project/edit_lines.ts';
import type { Project } from '../project/project.ts';
import { manifestPath, type Site } from '../sites/site.ts';

/** No request goes there: every file comes from the site. */
const address = 'https://site.invalid/';

/** For `createViewer`. The manifest stays as it is now, so that a later build is never taken for this one. */
export async function sourceOf(site: Pick<Site, 'read'>): Promise<Pick<ViewerOptions, 'world' | 'fetch'>> {
  const manifest = await site.read(manifestPath);
  const read = async (url: string, { signal }: RequestInit) => {
    const path = url.startsWith(address) ? url.slice(address.length) : '';
    const content = path === manifestPath ? manifest : path && (await site.read(path, signal ?? undefined));
    return content ? new Response(content) : new Response(null, { status: 404 });
  };
  return { world: address, fetch: read };
}

export interface OpenWorld {
  site: Site;
  viewer: Viewer;
  canvas: HTMLCanvasElement;
  /** The first line for a file of its edits. */
  header: string;
  builtFeatures: readonly Feature[];
}

/** The site with the project's edits replayed, on a new canvas. If that fails, nothing is left of it. */
export async function openWorld(
  site: Site,
  project: Project,
  { camera, settings = {} }: Pick<ViewerOptions, 'camera' | 'settings'>,
): Promise<OpenWorld> {
  const source = await sourceOf(site);
  // It draws nothing until it is shown.
  const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { hidden: true }));
  const failed = new AbortController();
  try {
    const viewer = await createViewer({ ...source, camera, canvas, controls: 'none', signal: failed.signal });
    // They come from the page's address, to which other sites add keys of their own.
    const known = ['quality', ...viewer.settings.map(({ key }) => key)];
    for (const [key, value] of Object.entries(settings)) if (known.includes(key)) viewer.set(key, value);
    await viewer.prepareEditing();
    await withEditsOf(project, (text) =>
      viewer.edit(text).catch((cause: unknown) => {
        throw new Error(`${project.editsPath}, ${messageOf(cause)}`, { cause });
      }),
    );
    return { site, viewer, canvas, header: await viewer.editsHeader(), builtFeatures: await viewer.builtFeatures() };
  } catch (error) {
    failed.abort();
    throw error;
  } finally {
    canvas.remove();
    canvas.hidden = false;
  }
}
