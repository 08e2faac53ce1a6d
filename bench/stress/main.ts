// Times how one site loads, and then flies the stress paths over it.
import { stressPaths } from 'farfield';
import { adapterOf, type Offscreen, openOffscreen, postPicture, type Settings } from '../offscreen.ts';
import { type Config, contend, post } from '../protocol.ts';

interface Run {
  size: Config['size'];
  pathFrames: number;
  settings: Settings;
}

const displayMs = 1000 / 60;

/** Draws at a display's pace. Times count from the request for the page, so they include fetching the engine. */
async function timeLoading({ viewer, color }: Offscreen): Promise<object> {
  const drawUntil = async (done: () => boolean) => {
    while (!done()) {
      const nextFrame = new Promise((resolve) => setTimeout(resolve, displayMs));
      viewer.render({ color });
      await Promise.all([viewer.device.queue.onSubmittedWorkDone(), nextFrame]);
    }
    return { ms: Math.round(performance.now()), site_bytes: viewer.statistics.fetchedBytes };
  };
  let ready = false;
  viewer.on('ready', () => (ready = true));
  return { first_picture: await drawUntil(() => ready), full_detail: await drawUntil(() => viewer.loaded) };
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
  return {
    adapter: adapterOf(offscreen),
    size,
    loading,
    wasm_bytes: offscreen.viewer.statistics.wasmBytes,
    paths,
    table,
  };
});
