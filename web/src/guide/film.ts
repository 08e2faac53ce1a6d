import { attributionOf } from '../credits.ts';
import { FarfieldError } from '../errors.ts';
import type { FilmFrame, FilmOptions, Name } from '../guide_types.ts';
import { createPicture, readPixels } from '../pixels.ts';
import type { Camera } from '../types.ts';
import { Drawing, type Subject } from './drawing.ts';
import { type Flight, flightAlong } from './flights.ts';
import { clamp, Route, type Vec2 } from './geometry.ts';
import type { Ground } from './ground.ts';
import type { GuideHost } from './host.ts';
import { Lens } from './lens.ts';
import { letter, type Pen } from './lettering.ts';

/** In a picture whose shorter side is longer than this, names grow with it. */
const plainSide = 720;

function tourOf({ engine }: GuideHost): Flight {
  const at = (seconds: number) => engine.call('tourAt', seconds) as { seconds: number; camera: Camera };
  const { seconds } = at(0);
  return { seconds: seconds || 1, cameraAt: (share) => at(share * seconds).camera };
}

/** Around the start, and inside the world. */
function circleOf({ viewer: { world } }: GuideHost): Route {
  const { low, high, start } = world;
  const radius = Math.min((high[0] - low[0]) / 4, (high[2] - low[2]) / 4, 2500);
  const middle = (axis: 0 | 2) => clamp(start.eye[axis], low[axis] + 1.5 * radius, high[axis] - 1.5 * radius);
  const angles = Array.from({ length: 65 }, (_, step) => (step * Math.PI) / 32);
  return new Route(
    angles.map((angle): Vec2 => [middle(0) + radius * Math.cos(angle), middle(2) + radius * Math.sin(angle)]),
  );
}

function flightOf(host: GuideHost, ground: Ground, track: Name | undefined): Promise<Flight> | Flight {
  if (!track && host.viewer.world.hasTour) return tourOf(host);
  return flightAlong(track ? new Route(track.points) : circleOf(host), ground);
}

/** As a tour that is played does. */
async function aboveGround(camera: Camera, ground: Ground): Promise<Camera> {
  const [[x, y, z], [atX, atY, atZ]] = [camera.eye, camera.at];
  const [height = 0] = await ground.heightsAt([[x, z]], 0);
  const lift = Math.max(height + 1 - y, 0);
  return { eye: [x, y + lift, z], at: [atX, atY + lift, atZ] };
}

/** Finds out all that the view needs, and then lets `seconds` pass. */
async function arrangeFully(drawing: Drawing, lens: Lens, subject: Subject, seconds: number, ground: Ground) {
  // For the first frame, in which nothing is to fade, all time passes at each turn.
  do drawing.arrange(lens, subject, seconds === Infinity ? seconds : 0);
  while (
    drawing.sightlines.work(lens, Infinity) ||
    (drawing.sightlines.lacking && (await ground.more())) ||
    (seconds === Infinity && drawing.changing)
  );
  drawing.arrange(lens, subject, seconds);
}

function drawAttribution(pen: Pen, text: string, { width, height }: Lens, ratio: number): void {
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  Object.assign(pen, { font: '11px system-ui, sans-serif', textAlign: 'right' });
  letter(pen, text, width - 8, height - 12, '#fff');
  pen.resetTransform();
}

export async function film(
  host: GuideHost,
  ground: Ground,
  { track, all }: { track: Name | undefined; all: readonly Name[] },
  { width = 1920, height = 1080, fps = 30, seconds, names = true, signal }: FilmOptions,
  take: (frame: FilmFrame) => unknown,
): Promise<void> {
  if (!(fps >= 1 && fps <= 240)) throw new FarfieldError('invalid', 'fps must be from 1 to 240.');
  if (seconds !== undefined && !(seconds > 0 && seconds <= 3600))
    throw new FarfieldError('invalid', 'seconds must be more than 0, and at most 3600.');
  const { viewer } = host;
  const flight = await flightOf(host, ground, track);
  const count = Math.max(Math.round((seconds ?? flight.seconds) * fps), 1);
  const ratio = Math.max(Math.min(width, height) / plainSide, 1);
  const drawing = new Drawing(ground);
  await host.alone(async (settle) => {
    const { device, controls } = viewer;
    const color = createPicture(device, width, height);
    const picture = new OffscreenCanvas(width, height);
    const pen = picture.getContext('2d', { alpha: false, willReadFrequently: true }) as Pen;
    viewer.controls = 'none';
    const before = viewer.camera;
    try {
      for (let index = 0; index < count; ++index) {
        signal?.throwIfAborted();
        const share = index / Math.max(count - 1, 1);
        await settle({ color, camera: await aboveGround(flight.cameraAt(share), ground), seconds: index / fps });
        pen.putImageData(await readPixels(device, color), 0, 0);
        const { camera } = viewer;
        const lens = new Lens(camera, width / ratio, height / ratio, ground.curved);
        const subject = {
          names: names ? all : [],
          flight: track ? { name: track, metres: flight.metresAt?.(share) } : null,
        };
        await arrangeFully(drawing, lens, subject, index === 0 ? Infinity : 1 / fps, ground);
        drawing.draw(pen, ratio);
        drawAttribution(pen, attributionOf(viewer.world.credits), lens, ratio);
        await take({ picture, camera, index, count, seconds: index / fps, duration: 1 / fps });
      }
    } finally {
      color.destroy();
      if (!host.signal.aborted) Object.assign(viewer, { camera: before, controls });
    }
  });
}
