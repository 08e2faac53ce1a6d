import type { Viewer } from 'farfield';
import { startViewOf } from './viewpoints.ts';

const type = 'image/webp';
/** A hidden tab draws no frames. */
const patienceMs = 10_000;

/** The page's frames load a view a little at a time, where a screenshot would do it all at once. */
async function loadView(viewer: Viewer): Promise<void> {
  const until = Date.now() + patienceMs;
  do await new Promise((resolve) => setTimeout(resolve, 200));
  while (!viewer.loaded && Date.now() < until);
}

/** The picture that a site shows while it loads. A site can do without, if this browser cannot make it. */
export async function drawStill(viewer: Viewer, recipe: string): Promise<Blob | undefined> {
  const { camera } = viewer;
  viewer.camera = await startViewOf(viewer, recipe);
  await loadView(viewer);
  const picture = await viewer.screenshot({ width: 960, height: 540, type }).catch(() => undefined);
  viewer.camera = camera;
  return picture?.type === type ? picture : undefined;
}
