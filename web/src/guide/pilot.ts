import type { Camera } from '../types.ts';
import type { Viewer } from '../viewer.ts';
import type { Flight } from './flights.ts';
import { isSameView } from './geometry.ts';

/** A longer frame moves the camera no further. */
const longestStep = 0.5;

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

/** Heights count only once they are certain. */
function wasMoved(viewer: Viewer, left: Camera, placed: Camera | null): boolean {
  const risen = placed ? (viewer.placedCamera ?? placed).eye[1] - placed.eye[1] : 0;
  return viewer.touring || Math.abs(risen) > 1e-3 || !isSameView(viewer.camera, left);
}

/**
 * Takes the camera along a flight in real time, from the share `from` on. False as soon as anything else has moved the
 * camera, or `signal` aborts.
 */
export async function fly(
  viewer: Viewer,
  flight: Flight,
  { from = 0, signal, moved }: { from?: number; signal: AbortSignal; moved?: (share: number) => void },
): Promise<boolean> {
  for (let share = from, last = performance.now(); !signal.aborted;) {
    viewer.camera = flight.cameraAt(share);
    const { camera, placedCamera } = viewer;
    moved?.(share);
    if (share === 1) return true;
    await nextFrame();
    if ((signal.aborted as boolean) || wasMoved(viewer, camera, placedCamera)) break;
    const now = performance.now();
    share = Math.min(share + Math.min((now - last) / 1000, longestStep) / flight.seconds, 1);
    last = now;
  }
  return false;
}
