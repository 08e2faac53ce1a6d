import { type Camera, createViewer, type Viewer, type ViewerOptions } from 'farfield';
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
}

/** The site with its edits replayed, on a new canvas. If that fails, nothing is left of it. */
export async function openWorld(
  site: Site,
  edits: string,
  options: { camera?: Camera; settings: ViewerOptions['settings'] },
): Promise<OpenWorld> {
  // It draws nothing until it is shown.
  const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { hidden: true }));
  let viewer;
  try {
    viewer = await createViewer({ ...(await sourceOf(site)), ...options, canvas, controls: 'none' });
    await viewer.prepareEditing();
    if (edits !== '') await viewer.edit(edits);
    return { site, viewer, canvas };
  } catch (error) {
    viewer?.dispose();
    throw error;
  } finally {
    canvas.remove();
    canvas.hidden = false;
  }
}
