// Times how one site loads, flies the stress paths over it, edits it, or changes each setting.
import { stressPaths } from 'farfield';
import { isSoftware } from '../../web/src/device.ts';
import { adapterOf, type Offscreen, openOffscreen, type Settings } from '../offscreen.ts';
import { type Config, contend, post } from '../protocol.ts';
import { timeEditing } from './editing.ts';
import { displayMs, timeSettingChanges } from './setting_changes.ts';

interface Run {
  site: string;
  task: 'loading' | 'paths' | 'editing' | 'settings';
  size: Config['size'];
  pathFrames: number;
  settings: Settings;
}

/**
 * Paces frames as the viewer's own loop does: they wait for the GPU only once there is a picture, and then with one
 * frame queued. Times count from the request for the page, and end when the GPU has finished.
 */
async function timeLoading({ viewer, color }: Offscreen): Promise<object> {
  const finished = async () => {
    await viewer.device.queue.onSubmittedWorkDone();
    return { ms: Math.round(performance.now()), site_bytes: viewer.statistics.fetchedBytes };
  };
  const stages: { first_picture?: ReturnType<typeof finished> } = {};
  viewer.on('ready', () => void (stages.first_picture = finished()));
  let queued: Promise<unknown> | undefined;
  for (;;) {
    const nextFrame = new Promise((resolve) => setTimeout(resolve, displayMs));
    viewer.render({ color });
    if (viewer.loaded) return { first_picture: await stages.first_picture, full_detail: await finished() };
    const before = queued;
    queued = stages.first_picture && viewer.device.queue.onSubmittedWorkDone();
    await Promise.all([before, nextFrame]);
  }
}

async function flyPaths({ viewer, color }: Offscreen, { site, pathFrames }: Run): Promise<object> {
  const paths: unknown[] = [];
  let table = '';
  for (const path of stressPaths) {
    const report = await viewer.stress(path, { color, frames: pathFrames });
    paths.push(...(JSON.parse(report.json) as unknown[]));
    table += report.table;
    await post(`${site}-${path}.svg`, report.svg);
  }
  return { paths, table, wasm_bytes: viewer.statistics.wasmBytes };
}

async function perform(offscreen: Offscreen, run: Run): Promise<object> {
  const loading = await timeLoading(offscreen);
  if (run.task === 'loading') return { loading };
  if (run.task === 'paths') return flyPaths(offscreen, run);
  // On a software adapter each of the others would take most of an hour.
  if (isSoftware(offscreen.viewer.device)) return {};
  if (run.task === 'editing') return { gestures: await timeEditing(offscreen) };
  return { setting_changes: await timeSettingChanges(offscreen) };
}

contend(async (run: Run) => {
  const offscreen = await openOffscreen(run.site, run.size, run.settings);
  const results = { adapter: adapterOf(offscreen), ...(await perform(offscreen, run)) };
  offscreen.viewer.dispose();
  return results;
});
