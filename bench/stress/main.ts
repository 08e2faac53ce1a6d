// Times how one site loads, flies the stress paths over it, and changes each setting.
import { stressPaths } from 'farfield';
import { isSoftware } from '../../web/src/device.ts';
import { adapterOf, type Offscreen, openOffscreen, postPicture, type Settings } from '../offscreen.ts';
import { type Config, contend, post } from '../protocol.ts';
import { displayMs, drawUntil, timeSettingChanges } from './setting_changes.ts';

interface Run {
  size: Config['size'];
  pathFrames: number;
  settings: Settings;
}

/** Times count from the request for the page, so they include fetching the engine. */
async function timeLoading(offscreen: Offscreen): Promise<object> {
  const { viewer } = offscreen;
  const cost = () => ({ ms: Math.round(performance.now()), site_bytes: viewer.statistics.fetchedBytes });
  // As in the viewer's own loop, frames do not wait for the GPU until one has a picture.
  const draw = () => viewer.render({ color: offscreen.color });
  const timer = setInterval(draw, displayMs);
  const ready = new Promise((resolve) => viewer.on('ready', resolve));
  draw();
  await ready;
  clearInterval(timer);
  await viewer.device.queue.onSubmittedWorkDone();
  const first_picture = cost();
  await drawUntil(offscreen, () => viewer.loaded);
  return { first_picture, full_detail: cost() };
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
