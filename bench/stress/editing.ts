import type { Edit, Vec3 } from 'farfield';
import type { Offscreen } from '../offscreen.ts';

/** Milliseconds of one frame: the edit and the drawing on the CPU, and the passes on the GPU. */
interface Cost {
  cpu: number;
  gpu: number;
}

export interface Gesture {
  name: string;
  /** What a frame of the gesture takes beyond a frame of the same view at rest: its median, and its worst. */
  extra_ms: Cost;
  worst_extra_ms: Cost;
  /** The longest that one move of the hand took to be ready for the next frame, with any wait for tiles. */
  worst_move_ms: number;
  undo_ms: number;
  compiles: number;
}

const framesOfGesture = 60;
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** Counts the pipelines that the device is asked for. */
function countCompiles(device: GPUDevice): { count: number } {
  const compiles = { count: 0 };
  for (const name of Object.keys(GPUDevice.prototype).filter((key) => /^create\w+Pipeline(Async)?$/.test(key))) {
    const create = Reflect.get(device, name) as (descriptor: unknown) => unknown;
    Reflect.set(device, name, (descriptor: unknown) => (++compiles.count, create.call(device, descriptor)));
  }
  return compiles;
}

/** Each gives the edit after so many moves of the hand, within about three times `size` of a point. */
function gesturesAt([x, y, z]: Vec3, { materials, species }: Offscreen['viewer']['world']) {
  const pathOf = (moves: number, size: number) =>
    Array.from({ length: moves + 1 }, (_, i) => [x + size * (i / 10 - 3), z + size * Math.sin(i / 9)] as const);
  const gestures: { name: string; size: number; after(moves: number): Edit }[] = [];
  for (const radius of [1, 10, 100, 1000]) {
    const kinds = [
      { type: 'raise', amount: radius / 5 },
      { type: 'smooth' },
      { type: 'erode' },
      { type: 'paint', material: materials.at(-1) ?? null },
      { type: 'scatter', species: species.slice(0, 2) },
    ] as const;
    for (const kind of kinds) {
      const after = (moves: number) => ({ ...kind, radius, path: pathOf(moves, radius) });
      gestures.push({ name: `${kind.type} ${radius} m`, size: radius, after });
    }
  }
  for (const size of [20, 200]) {
    const points = (moves: number) =>
      Array.from({ length: 9 }, (_, i) => [x + size * 2 * (i - 4), z + (i === 4 ? (size * moves) / 60 : 0)] as const);
    const after = (moves: number) => ({ type: 'road', id: 'dragged', path: points(moves) }) as const;
    gestures.push({ name: `road of ${16 * size} m`, size, after });
  }
  const dug = (moves: number) => pathOf(moves, 5).map(([east, south]) => [east, y, south] as const);
  gestures.push({ name: 'dig 5 m', size: 5, after: (moves) => ({ type: 'dig', radius: 5, path: dug(moves) }) });
  return gestures;
}

/** Draws with each kind of brush, and drags a road's point, in the middle of the view from above the world's centre. */
export async function timeEditing({ viewer, color }: Offscreen): Promise<Gesture[]> {
  await viewer.prepareEditing();
  viewer.measuring = true;
  const compiles = countCompiles(viewer.device);
  const at: Vec3 = [0, await viewer.heightAt(0, 0), 0];
  const gestures: Gesture[] = [];
  for (const { name, size, ...gesture } of gesturesAt(at, viewer.world)) {
    const above = Math.max(at[1], await viewer.heightAt(0, 4 * size)) + 3 * size + 2;
    const frame = { color, camera: { eye: [0, above, 4 * size] as Vec3, at } };
    const moves: number[] = [];
    const timeFrames = async (move?: (count: number) => Promise<void>) => {
      const costs: Cost[] = [];
      for (let count = 0; count < framesOfGesture; ++count) {
        const started = performance.now();
        await move?.(count);
        moves.push(performance.now() - started);
        viewer.render(frame);
        const cpu = performance.now() - started;
        await viewer.device.queue.onSubmittedWorkDone();
        costs.push({ cpu, gpu: viewer.statistics.passes.reduce((sum, { ms }) => sum + ms, 0) });
      }
      return costs;
    };
    await viewer.settle(frame);
    const resting = await timeFrames();
    const compiled = compiles.count;
    const moving = await timeFrames((count) => viewer[count === 0 ? 'edit' : 'amend'](gesture.after(count)));
    const beyondRest = (pick: (values: number[]) => number) => {
      const extra = (key: keyof Cost) =>
        pick(moving.map((cost) => cost[key])) - median(resting.map((cost) => cost[key]));
      return { cpu: extra('cpu'), gpu: extra('gpu') };
    };
    const started = performance.now();
    await viewer.undo();
    viewer.render(frame);
    gestures.push({
      name,
      extra_ms: beyondRest(median),
      worst_extra_ms: beyondRest((values) => Math.max(...values)),
      worst_move_ms: Math.max(...moves),
      undo_ms: performance.now() - started,
      compiles: compiles.count - compiled,
    });
  }
  return gestures;
}
