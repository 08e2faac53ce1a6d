// The other half of engine/guide_exports.cpp.
import { FarfieldError } from '../errors.ts';
import type { Vec3 } from '../types.ts';
import type { Vec2 } from './geometry.ts';
import type { GuideHost } from './host.ts';

/** The resolution that the ground is read at, as a share of its distance. Tiles so coarse have mostly been drawn. */
export const grain = 1 / 200;

const first = (numbers: Float64Array, at: number) => numbers[at] ?? NaN;

/** Coarse answers about the ground, which are null while a tile is on its way. */
export class Ground {
  readonly #host: GuideHost;

  constructor(host: GuideHost) {
    this.#host = host;
  }

  get curved(): boolean {
    return this.#host.viewer.get('curvature') === 'on';
  }

  /** Another object once heights may have changed. */
  get version(): object {
    return this.#host.engine.info;
  }

  heightNow(x: number, z: number, resolution: number): number | null {
    return this.#host.engine.wasm.numbers('_surfaceNow', first, x, z, resolution);
  }

  /** About how many metres the eye could sink before the ground hides the point. Negative if it is hidden. */
  clearanceNow(eye: Vec3, point: Vec3, curvature = 0): number | null {
    return this.#host.engine.wasm.numbers('_clearanceNow', first, ...eye, ...point, curvature, grain);
  }

  /** Waits for files. False if none is on its way, so that what is missing has failed. */
  async more(): Promise<boolean> {
    return (await this.#host.ask('moreFiles')).byteLength > 0;
  }

  /** Tries until there is an answer. */
  async once<T>(attempt: () => T | null): Promise<T> {
    for (let coming = true; ; coming = await this.more()) {
      const answer = attempt();
      if (answer !== null) return answer;
      if (!coming) throw new FarfieldError('query', 'A file of the ground there could not be loaded.');
    }
  }

  heightsAt(places: readonly Vec2[], resolution: number): Promise<number[]> {
    let heights: (number | null)[] = [];
    return this.once(() => {
      heights = places.map(([x, z], index) => heights[index] ?? this.heightNow(x, z, resolution));
      return heights.every((height) => height !== null) ? heights : null;
    });
  }
}
