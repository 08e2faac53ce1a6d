// Times how one site loads, flies the stress paths over it, and changes each setting.
import { stressPaths } from 'farfield';
import { isSoftware } from '../../web/src/device.ts';
import { adapterOf, type Offscreen, openOffscreen, postPicture, type Settings } from '../offscreen.ts';
import { type Config, contend, post } from '../protocol.ts';
import { displayMs, timeSettingChanges } from './setting_changes.ts';

interface Run {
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

contend(async ({ size, pathFrames, settings }: Run) => {
  const offscreen = await openOffscreen('site', size, settings);
  const loading = await timeLoading(offscreen);
  await postPicture(offscreen, 'site');
  const paths: unknown[] = [];
  let table = '';
  for (const path of stressPaths) {
    const report = await offscreen.viewer.stress(path, { color: offscreen.color, frames: pathFrames });
    paths.push(...(JSON.parse(report.json) as unknown[]));
    table += report.table;
    await post(`${path}.svg`, report.svg);
  }
  // On a software adapter this would take most of an hour.
  const changes = isSoftware(offscreen.viewer.device) ? [] : await timeSettingChanges(offscreen);
  for (const { setting, worst_ms } of changes.slice(0, 5)) table += `longest frame after ${setting}: ${worst_ms} ms\n`;
  return {
    adapter: adapterOf(offscreen),
    size,
    loading,
    wasm_bytes: offscreen.viewer.statistics.wasmBytes,
    paths,
    setting_changes: changes,
    table,
  };
});
