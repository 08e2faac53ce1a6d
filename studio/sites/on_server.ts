import { noteOf } from '../builder/wording.ts';
import type { ServerStore } from '../project/server_store.ts';
import type { SiteMaker } from './site.ts';

const progressMs = 250;

/** By the command that serves the project. */
export function buildingOnServer(server: ServerStore): SiteMaker {
  return async (project, recipe, { publish, signal, onProgress }) => {
    await project.sync();
    if (project.trouble && !project.saved) throw new Error(project.trouble);
    const site = publish ? 'sites/published' : 'sites/bare';
    const showProgress = async () => {
      const { step, share } = (await (await server.request('progress')).json()) as { step: string; share: number };
      if (step) onProgress?.(step, share);
    };
    const timer = setInterval(() => void showProgress().catch(() => undefined), progressMs);
    const build = { method: 'POST', body: recipe, headers: { 'Content-Type': 'application/toml' } };
    const built = await server.request(site, { ...build, signal }).finally(() => clearInterval(timer));
    const { paths, notes } = (await built.json()) as { paths: string[]; notes: { text: string; keys: string[] }[] };
    return {
      paths,
      notes: notes.map(({ text, keys }) => noteOf(text, keys.length > 0 ? keys : undefined)),
      read: async (path, signal) => (await server.request(`${site}/${path}`, { signal })).blob(),
      restore: () => void server.request(site, build).catch(() => undefined),
    };
  };
}
