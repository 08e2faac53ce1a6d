// Times Farfield's WebAssembly build on the baseline's scenes, by the baseline's method.
import { adapterOf, type Offscreen, openOffscreen, postPicture, type Settings } from '../offscreen.ts';
import { type Config, contend, type Row, type Scene, timeFrames, type View, viewAt } from '../protocol.ts';

type Run = Config<Scene & { variants: Record<string, Settings> }>;

async function timeView({ viewer, color }: Offscreen, view: View, stride: number, run: Run): Promise<number> {
  const frameAt = (frame: number) => ({ color, camera: { ...viewAt(view, stride, frame), fov: run.fovY } });
  await viewer.settle(frameAt(0));
  const ms = await timeFrames((frame) => viewer.render(frameAt(frame)), viewer.device, run);
  // One more batch in motion ends on the view that the baseline pictures. Its last frame, not a settled one, is scored.
  await viewer.settle(frameAt(-run.frames));
  for (let frame = 1 - run.frames; frame <= 0; frame++) viewer.render(frameAt(frame));
  return ms;
}

contend(async (run: Run) => {
  const rows: Row[] = [];
  let adapter = '';
  for (const [scene, { stride, views, variants }] of Object.entries(run.scenes)) {
    for (const [variant, settings] of Object.entries(variants)) {
      const offscreen = await openOffscreen(scene, run.size, settings);
      adapter = adapterOf(offscreen);
      for (const [name, view] of Object.entries(views)) {
        rows.push({ scene, variant, view: name, ms: await timeView(offscreen, view, stride, run) });
        await postPicture(offscreen, `${scene}-${variant}-${name}`);
      }
      offscreen.viewer.dispose();
    }
  }
  return { adapter, size: run.size, rows };
});
