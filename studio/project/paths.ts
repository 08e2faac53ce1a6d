/** As stores take it: relative, with `/` between folders. Throws for a path that leaves the project or is hidden. */
export function projectPath(written: string): string {
  const parts = written.split(/[/\\]/).filter((part) => part !== '.');
  if (parts.length === 0 || parts.some((part) => part === '' || part.startsWith('.') || /^[a-z]:$/i.test(part)))
    throw new Error(`${written} is hidden, or lies outside the project's folder. Move it into the folder.`);
  return parts.join('/');
}

/** Also what archivers add to a zip. */
export const isHidden = (path: string) => /(^|\/)(\.|__MACOSX\/)/.test(path);

export const fileName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** The first of `wanted`, `wanted-2`, … that is no file and no folder, on any file system. */
export function freeName(wanted: string, taken: Iterable<string>): string {
  const tops = new Set([...taken].map((path) => path.split('/')[0]?.toLowerCase()));
  for (let count = 1; ; ++count) {
    const name = count === 1 ? wanted : wanted.replace(/(\.\w+)?$/, `-${count}$1`);
    if (!tops.has(name.toLowerCase())) return name;
  }
}

/** The files beside and below the topmost one of this name, by their paths from there. */
export function folderOf(name: string, files: ReadonlyMap<string, Blob>): Map<string, Blob> | undefined {
  const [found] = [...files.keys()].filter((path) => fileName(path) === name).sort((a, b) => a.length - b.length);
  if (found === undefined) return undefined;
  const folder = found.slice(0, -name.length);
  return new Map(
    [...files].flatMap(([path, blob]) => (path.startsWith(folder) ? [[path.slice(folder.length), blob]] : [])),
  );
}

/** A site that was built into a project's folder is no part of the project, unlike the `base` that it goes on from. */
export function withoutSites(paths: readonly string[], base = ''): string[] {
  const kept = base && `${projectPath(base.replace(/[/\\]+$/, ''))}/`;
  const sites = paths
    .flatMap((path) => /^(.+\/)world\.farfield$/.exec(path)?.[1] ?? [])
    .filter((site) => site !== kept);
  return paths.filter((path) => !sites.some((site) => path.startsWith(site)));
}
