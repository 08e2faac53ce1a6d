import type { Engine } from './engine.ts';
import type { Projection, Vec3 } from './types.ts';

/** What `append` of engine/world_exports.cpp wrote. */
const numbersPerProjection = 5;

/** From the world to the picture. */
export class Projector {
  readonly #engine: Engine;
  readonly #size: () => readonly [number, number];
  readonly #wait: <T>(answer: Promise<T>) => Promise<T>;
  /** The points that are asked for in one task share one read from the GPU. */
  #batch: { points: number[]; answer: Promise<Float64Array> } | undefined;

  /** `size` is that of the picture in the units of the answers. `wait` sees an answer from the GPU through. */
  constructor(engine: Engine, size: () => readonly [number, number], wait: <T>(answer: Promise<T>) => Promise<T>) {
    this.#engine = engine;
    this.#size = size;
    this.#wait = wait;
  }

  now([x, y, z]: Vec3): Omit<Projection, 'hidden'> {
    return this.#read(this.#engine.call('projectNow', x, y, z) as number[], 0);
  }

  async ask(point: Vec3): Promise<Projection> {
    // A bad point must not fail the others.
    this.now(point);
    const { points, answer } = (this.#batch ??= { points: [], answer: Promise.resolve().then(() => this.#send()) });
    const at = (points.push(...point.slice(0, 3)) / 3 - 1) * numbersPerProjection;
    const numbers = await answer;
    return { ...this.#read(numbers, at), hidden: numbers[at + 4] === 1 };
  }

  async #send(): Promise<Float64Array> {
    const points = Float64Array.from(this.#batch?.points ?? []);
    this.#batch = undefined;
    return new Float64Array((await this.#wait(this.#engine.request('project', points))).bytes.buffer);
  }

  #read(numbers: ArrayLike<number>, at: number): Omit<Projection, 'hidden'> {
    const [width, height] = this.#size();
    const field = (index: number) => numbers[at + index] ?? NaN;
    return { x: field(0) * width, y: field(1) * height, distance: field(2), inView: field(3) === 1 };
  }
}
