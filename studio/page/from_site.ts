import type { BrowserBuilder } from '../builder/index.ts';
import type { Watch } from '../editor/session.ts';
import { recipePath } from '../recipe/recipe.ts';
import { manifestPath, type Site } from '../sites/site.ts';

const baseFolder = 'base';
const filesAtOnce = 8;

export function siteAt(address: string): Site['read'] {
  const folder = URL.parse(
    address
      .trim()
      .replace(/[?#].*/, '')
      .replace(/\/(index\.html|world\.farfield)?$/, '') + '/',
  );
  if (!folder?.protocol.startsWith('http'))
    throw new Error(`"${address}" is not a web address. It starts with https://.`);
  return async (path, signal) => {
    const response = await fetch(new URL(path, folder), { signal, credentials: 'omit' }).catch((cause: unknown) => {
      throw new Error(`${folder.host} cannot be reached, or does not let other pages read it`, { cause });
    });
    return response.ok ? response.blob() : undefined;
  };
}

/** A site holds results and not their sources, so the project keeps a copy of it, and goes on from that. */
export async function projectFromSite(
  read: Site['read'],
  builder: Pick<BrowserBuilder, 'listSite'>,
  { signal, onProgress }: Watch,
): Promise<Map<string, Blob>> {
  const files = new Map([[recipePath, new Blob([`site = "${baseFolder}"\n`])]]);
  const copy = async (path: string) => {
    const content = await read(path, signal);
    if (!content) throw new Error(`The site lacks its file ${path}.`);
    files.set(`${baseFolder}/${path}`, content);
    return content;
  };
  const left = await builder.listSite(await copy(manifestPath), { signal });
  const total = left.length;
  const copyTheRest = async () => {
    for (let path; (path = left.pop()); onProgress('Copying the site', 1 - left.length / total)) await copy(path);
  };
  await Promise.all(Array.from({ length: filesAtOnce }, copyTheRest));
  return files;
}
