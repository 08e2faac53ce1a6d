// Does the jobs of index.ts, through web/builder.
import createBuilder from 'emscripten:builder';
import { FarfieldError } from '../../web/src/errors.ts';
import { compressionServices } from '../../web/src/import/compression.ts';
import { webpServices } from '../../web/src/import/photos.ts';
import { rasterServices } from '../../web/src/import/raster.ts';
import { type Services, Tool } from '../../web/src/import/tool.ts';
import { Disk, folders, starterSet, viewer } from './disk.ts';
import type { Job, Report, Results } from './messages.ts';
import { archiveServices } from './services/archives.ts';
import { downloadServices } from './services/downloads.ts';
import { BakingDevice } from './services/gpu.ts';
import { projectionServices } from './services/projections.ts';
import { rasterDecoders } from './services/rasters.ts';
import { simplifyingServices } from './services/simplifying.ts';
import { vectorServices } from './services/vectors.ts';
import type { BuiltSite, Note, ProjectFiles } from './types.ts';
import { noteOf } from './wording.ts';

const report = (message: Report) => postMessage(message);

const loading = Tool.load(createBuilder, new URL('./builder.wasm', import.meta.url)).then((tool) => ({
  tool,
  disk: new Disk(tool.files),
}));
// The first job reports it.
loading.catch(() => undefined);

/** Calls an exported function on a project. What was decoded for it is dropped afterwards. */
async function callOn<T>(project: ProjectFiles, name: string, request: object, own: Services = {}): Promise<T> {
  const { tool, disk } = await loading;
  const device = new BakingDevice();
  disk.openProject(project);
  try {
    return await tool.call<T>(name, request, {
      ...rasterServices(tool.files, rasterDecoders),
      ...archiveServices(tool.files),
      ...vectorServices(tool.files),
      ...projectionServices,
      ...webpServices,
      ...compressionServices,
      ...simplifyingServices,
      ...downloadServices,
      ...device.servicesFor(tool),
      ...own,
    });
  } finally {
    device.close();
  }
}

async function build({ files, withEdits, pages, still, polyHaven }: Job & { type: 'build' }): Promise<BuiltSite> {
  report({ type: 'progress', step: 'Loading the builder', share: 0 });
  const [{ disk }, ...shared] = await Promise.all([loading, starterSet(), pages ? viewer() : []]);
  disk.install(shared.flat());
  report({ type: 'progress', step: 'Loading the builder', share: 1 });
  const notes: Note[] = [];
  const request = { ...folders, withEdits, pages, hasStill: still !== undefined, polyHaven };
  await callOn(files, 'build', request, {
    progress({ step, share }: { step: string; share: number }) {
      report({ type: 'progress', step, share });
      return {};
    },
    note({ text, keys }: { text: string; keys: string[] }) {
      const note = noteOf(text, keys);
      notes.push(note);
      report({ type: 'note', note });
      return {};
    },
    takeStill: async () => ({ data: new Uint8Array((await still?.arrayBuffer()) ?? new ArrayBuffer(0)) }),
  });
  return { files: disk.takeSite(), notes };
}

function failureOf(error: unknown): Report {
  if (error instanceof FarfieldError)
    return { type: 'failed', ...noteOf(error.message), fatal: error.code !== 'invalid' };
  // What the C++ throws when it gets no more memory is a bare number.
  const cause =
    error instanceof Error && !(error instanceof RangeError) ? `stopped (${error.message})` : 'ran out of memory';
  const remedy = "The command 'farfield build' has no such limit.";
  return { type: 'failed', text: `The builder ${cause}. ${remedy}`, keys: [], fatal: true };
}

addEventListener('message', ({ data: job }: MessageEvent<Job>) => {
  const running = job.type === 'build' ? build(job) : callOn<Results[typeof job.type]>(job.files, job.type, {});
  running.then(
    (result) => report({ type: 'done', result }),
    (error: unknown) => report(failureOf(error)),
  );
});
