import type { Engine } from './engine.ts';
import { ViewerEventTarget } from './events.ts';
import type { Ground, Tree, Vec3, WorldInfo } from './types.ts';
import type { Answer, Argument } from './wasm.ts';

/**
 * The questions that a world answers. An answer is exact: it never depends on the camera or on what has loaded,
 * because the query fetches the tiles that it needs.
 */
export abstract class WorldQueries extends ViewerEventTarget {
  protected readonly engine: Engine;

  constructor(engine: Engine) {
    super();
    this.engine = engine;
  }

  get world(): WorldInfo {
    return this.engine.info;
  }

  async heightAt(x: number, z: number): Promise<number> {
    return (await this.groundAt(x, z)).position[1];
  }

  async groundAt(x: number, z: number): Promise<Ground> {
    return (await this.ask<Ground>('groundAt', x, z)).value;
  }

  /** For a game's loop: the same answer without waiting, or null while the tile is on its way. */
  groundNow(x: number, z: number): Ground | null {
    const ground = this.engine.call('groundNow', x, z) as Ground | null;
    if (!ground) this.groundAt(x, z).catch(() => undefined);
    return ground;
  }

  /** Where a ray first meets the ground, if it does. */
  async raycast(origin: Vec3, direction: Vec3, maxDistance = Infinity): Promise<Ground | null> {
    return (await this.ask<Ground | null>('raycast', ...origin, ...direction, maxDistance)).value;
  }

  /** The nearest first. The radius is at most 1,000 metres. */
  async treesNear(x: number, z: number, radius: number): Promise<Tree[]> {
    return (await this.ask<Tree[]>('treesNear', x, z, radius)).value;
  }

  /** For a map: coarse heights at the centres of a grid over the world, in rows from the north. */
  async overview(columns: number, rows: number): Promise<Float32Array> {
    return new Float32Array((await this.ask('overview', columns, rows)).bytes.buffer);
  }

  /** WGS 84 degrees. This and `positionOf` throw for a world that is not georeferenced. */
  lonLatOf(x: number, z: number): { lon: number; lat: number } {
    return this.engine.call('lonLatOf', x, z) as { lon: number; lat: number };
  }

  positionOf(lon: number, lat: number): { x: number; z: number } {
    return this.engine.call('positionOf', lon, lat) as { x: number; z: number };
  }

  /** Keeps files coming until every query is answered. */
  protected abstract serveQueries(): void;

  protected ask<T>(name: string, ...values: Argument[]): Promise<Answer<T>> {
    const answer = this.engine.request<T>(name, ...values);
    this.serveQueries();
    return answer;
  }
}
