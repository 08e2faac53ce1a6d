import type { Viewer } from 'farfield';
import { zip } from '../project/archive.ts';
import type { Project } from '../project/project.ts';
import { tell, whileBusy } from '../ui/dialogs.ts';
import type { Recording } from '../video/encode.ts';
import type { Editor } from './editor.ts';

const keepAddressMs = 60_000;

function download(content: Blob, title: string, ending: string): void {
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'world';
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: `${name}-${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), keepAddressMs);
}

/** It needs nothing of the store but what only the store has, so it also serves when saving fails. */
export async function downloadProject(project: Project, title: string): Promise<void> {
  await whileBusy('Packing the project', async ({ signal }) => {
    const { files, whole } = await project.snapshot();
    const archive = await zip(files);
    signal.throwIfAborted();
    download(archive, title, 'project.zip');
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
    download(archive, title, 'site.zip');
  });
  tell('Unpack the zip onto any static host with HTTPS.');
}

export type VideoChoice = Omit<Recording, 'write' | 'onProgress'>;

export async function downloadVideo({ title }: Editor, viewer: Viewer, choice: VideoChoice): Promise<void> {
  const made = await whileBusy('Recording the video', async ({ signal, onProgress }) => {
    const { record } = await import('../video/encode.ts');
    let file = new Blob();
    const write = (bytes: BlobPart & { length: number }, at: number) => {
      const gap = new Uint8Array(Math.max(at - file.size, 0));
      file = new Blob([file.slice(0, at), gap, bytes, file.slice(at + bytes.length)], {
        type: `video/${choice.format}`,
      });
    };
    const { customSettings } = viewer;
    if (viewer.get('quality') === 'auto') viewer.set('quality', 'high');
    try {
      const progress = (share: number) => onProgress('Drawing the frames', share);
      const made = await record(await viewer.guide(), { ...choice, signal, write, onProgress: progress });
      download(file, title, `video.${choice.format}`);
      return made;
    } finally {
      viewer.customSettings = customSettings;
    }
  });
  tell(`Recorded ${made}`);
}
