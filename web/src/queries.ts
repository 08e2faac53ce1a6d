import type { Colliders } from './collider_types.ts';
import type { Engine } from './engine.ts';
import { ViewerEventTarget } from './events.ts';
import { nextTask } from './loop.ts';
import type { Ground, Picked, Tree, Vec3, Water, WorldInfo } from './types.ts';

/** Retries go by the clock, so they are looked after this often. */
const pollMs = 8;
/** Each step tries every waiting query again. With more than this many, files are left to gather between steps. */
const fewQueries = 64;
const numbersPerTree = 8;

// These read what `append` of engine/world_exports.cpp wrote.
const readVec3 = (numbers: Float64Array, at: number): Vec3 => [
  numbers[at] ?? NaN,
  numbers[at + 1] ?? NaN,
  numbers[at + 2] ?? NaN,
];

const readGround = (numbers: Float64Array, at: number): Ground => ({
  position: readVec3(numbers, at),
  normal: readVec3(numbers, at + 3),
});

const readWater = (numbers: Float64Array, at: number): Water => ({
  level: numbers[at] ?? NaN,
  depth: numbers[at + 1] ?? NaN,
  current: readVec3(numbers, at + 2),
});

function readTree(numbers: Float64Array, at: number, species: string[]): Tree {
  const field = (index: number) => numbers[at + index] ?? NaN;
  return {
    position: readVec3(numbers, at),
    species: species[field(3)] ?? '',
    height: field(4),
    crownRadius: field(5),
    trunkRadius: field(6),
    yaw: field(7),
  };
}

/**
 * The questions that a world answers. An answer is exact: it never depends on the camera or on what has loaded,
 * because the query fetches the tiles that it needs.
 */
export abstract class WorldQueries extends ViewerEventTarget {
  protected readonly engine: Engine;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #stepDue = false;

  constructor(engine: Engine) {
    super();
    this.engine = engine;
    engine.delivered = () => this.#stepSoon();
  }

  get world(): WorldInfo {
    return this.engine.info;
  }

  async heightAt(x: number, z: number): Promise<number> {
    return (await this.groundAt(x, z)).position[1];
  }

  async groundAt(x: number, z: number): Promise<Ground> {
    return this.#groundAtHand(x, z) ?? readGround(new Float64Array(await this.ask('groundAt', x, z)), 0);
  }

  /** For a game's loop: the same answer without waiting, or null while the tile is on its way. */
  groundNow(x: number, z: number): Ground | null {
    const ground = this.#groundAtHand(x, z);
    if (!ground) this.groundAt(x, z).catch(() => undefined);
    return ground;
  }

  /** Whether a point lies in air that was dug out, or under an arch. Null while the tile is on its way. */
  isShelteredNow([x, y, z]: Vec3): boolean | null {
    const sheltered = this.engine.wasm.numbers('_isShelteredNow', (numbers, at) => numbers[at] === 1, x, y, z);
    if (sheltered === null) this.raycast([x, y, z], [0, -1, 0], 1).catch(() => undefined);
    return sheltered;
  }

  /** Null on dry ground. */
  async waterAt(x: number, z: number): Promise<Water | null> {
    const numbers = new Float64Array(await this.ask('waterAt', x, z));
    return numbers.length > 0 ? readWater(numbers, 0) : null;
  }

  /** The same without waiting. It is also null while a tile is on its way. */
  waterNow(x: number, z: number): Water | null {
    const water = this.engine.wasm.numbers('_waterNow', readWater, x, z);
    if (!water) this.waterAt(x, z).catch(() => undefined);
    return water && water.depth > 0 ? water : null;
  }

  /** Where a ray first meets the ground, if it does. */
  async raycast(origin: Vec3, direction: Vec3, maxDistance = Infinity): Promise<Ground | null> {
    const numbers = new Float64Array(await this.ask('raycast', ...origin, ...direction, maxDistance));
    return numbers.length > 0 ? readGround(numbers, 0) : null;
  }

  /** The nearest first. The radius is at most 1,000 metres. */
  async treesNear(x: number, z: number, radius: number): Promise<Tree[]> {
    const numbers = new Float64Array(await this.ask('treesNear', x, z, radius));
    const length = numbers.length / numbersPerTree;
    return Array.from({ length }, (_, index) => readTree(numbers, index * numbersPerTree, this.world.species));
  }

  /** For a physics engine. `farfield/rapier` does the rest for Rapier. */
  async streamColliders(): Promise<Colliders> {
    const { ColliderStream } = await import('./colliders.ts');
    return ColliderStream.open(this.engine, () => this.ask('moreFiles'));
  }

  /** For a map: coarse heights at the centres of a grid over the world, in rows from the north. */
  async overview(columns: number, rows: number): Promise<Float32Array> {
    return new Float32Array(await this.ask('overview', columns, rows));
  }

  /** On the same grid: 1 where land is shut off from the water, however low it lies, and 0 elsewhere. */
  async dryLandOverview(columns: number, rows: number): Promise<Uint8Array> {
    return new Uint8Array(await this.ask('dryLandOverview', columns, rows));
  }

  /** WGS 84 degrees. This and `positionOf` throw for a world that is not georeferenced. */
  lonLatOf(x: number, z: number): { lon: number; lat: number } {
    return this.engine.call('lonLatOf', x, z) as { lon: number; lat: number };
  }

  positionOf(lon: number, lat: number): { x: number; z: number } {
    return this.engine.call('positionOf', lon, lat) as { x: number; z: number };
  }

  /** What the last frame shows, from 0 to 1. */
  protected async pickAt(u: number, v: number): Promise<Picked | null> {
    const answer = this.engine.request('pick', u, v);
    this.#stepSoon();
    const { value, bytes } = await answer;
    if (value) return value as Picked;
    const numbers = new Float64Array(bytes.buffer);
    if (numbers.length === 0) return null;
    return {
      position: readVec3(numbers, 0),
      tree: numbers.length > 3 ? readTree(numbers, 3, this.world.species) : null,
      solid: null,
    };
  }

  /** Moves the streaming along, unless frames are doing that. */
  protected abstract streamWithoutFrames(): void;

  /** A request that keeps files coming until it is answered. */
  protected async ask(name: string, ...values: number[]): Promise<ArrayBuffer> {
    const answer = this.engine.request(name, ...values);
    this.#stepSoon();
    return (await answer).bytes.buffer;
  }

  #groundAtHand(x: number, z: number): Ground | null {
    return this.engine.wasm.numbers('_groundNow', readGround, x, z);
  }

  #stepSoon(): void {
    const { waiting } = this.engine;
    if (waiting === 0 || waiting > fewQueries || this.#stepDue) return;
    this.#stepDue = true;
    void nextTask().then(() => this.#step());
  }

  /** Keeps files coming until every query is answered. */
  #step(): void {
    this.#stepDue = false;
    clearTimeout(this.#timer);
    if (this.engine.waiting > 0) this.streamWithoutFrames();
    if (this.engine.waiting > 0) this.#timer = setTimeout(() => this.#step(), pollMs);
  }
}
