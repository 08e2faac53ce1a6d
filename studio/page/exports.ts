import { zip } from '../project/archive.ts';
import type { Project } from '../project/project.ts';
import { tell, whileBusy } from '../ui/dialogs.ts';
import type { Editor } from './editor.ts';

const keepAddressMs = 60_000;

function download(content: Blob, title: string, ending: string): void {
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'world';
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: `${name}-${ending}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), keepAddressMs);
}

/** It needs nothing of the store but what only the store has, so it also serves when saving fails. */
export async function downloadProject(project: Project, title: string): Promise<void> {
  await whileBusy('Packing the project', async ({ signal }) => {
    const { files, whole } = await project.snapshot();
    const archive = await zip(files);
    signal.throwIfAborted();
    download(archive, title, 'project');
    if (!whole)
      tell(
        `The zip has world.toml, the edits and all that was unsaved. The other files are still in ${project.store.place}.`,
        'warning',
      );
  });
}

export async function downloadSite({ session, title }: Editor): Promise<void> {
  await whileBusy('Building the site', async (watch) => {
    const site = await session.publish(watch);
    const files = new Map<string, Blob>();
    for (const path of site.paths) {
      watch.onProgress('Packing', files.size / site.paths.length);
      files.set(path, (await site.read(path, watch.signal)) ?? new Blob());
    }
    const archive = await zip(files);
    watch.signal.throwIfAborted();
    download(archive, title, 'site');
  });
  tell('Unpack the zip onto any static host with HTTPS.');
}
