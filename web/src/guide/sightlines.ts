import type { Vec3 } from '../types.ts';
import { apart, type Vec2 } from './geometry.ts';
import { grain, type Ground } from './ground.ts';
import type { Lens } from './lens.ts';

/** A place on the ground, with what was last found out about it. */
export class Spot {
  readonly x: number;
  readonly z: number;
  /** NaN until it is known or guessed. */
  y: number;
  /** See Ground.clearanceNow. NaN until it is known or guessed. */
  clearance: number;
  /** What is looked at is this share of its distance above the ground. */
  lift = 0;
  /** What `y` was read at, and in which version of the ground. */
  resolution = 0;
  version: object | undefined;
  /** Where `clearance` was found from, unless `y` has been read again since in another version. */
  seenFrom: Vec3 | undefined;
  /** The turn at which it was. */
  seenAt = -Infinity;

  constructor([x, z]: Vec2, y = NaN, clearance = NaN) {
    this.x = x;
    this.z = z;
    this.y = y;
    this.clearance = clearance;
  }
}

/** In metres: the least that the eye must move for a second look, and how far above the ground a spot always is. */
const [leastMove, leastLift] = [0.02, 0.5];
const heightsPerTurn = 400;
/** A spot that has waited more turns than this is no more urgent. */
const longestWait = 30;

/**
 * Finds the heights of spots, and whether hills hide them. Trees and buildings hide nothing. A picture is drawn from
 * what is known, and what it lacked or found stale is looked up afterwards, for as long as there is time.
 */
export class Sightlines {
  /** The last turn asked for a tile that was not at hand. */
  lacking = false;
  readonly #ground: Ground;
  #turn = 0;
  /** Of this turn. */
  #heights = { found: 0, missing: 0 };
  #sights: { spot: Spot; urgency: number }[] = [];

  constructor(ground: Ground) {
    this.#ground = ground;
  }

  /** Makes the spot's height as exact as its distance calls for, in this turn or a later one. */
  place(spot: Spot, lens: Lens): void {
    const { version } = this.#ground;
    const wanted = Math.max(grain * lens.distanceTo(spot.x, spot.y || lens.eye[1], spot.z), 0.1);
    if (spot.version === version && spot.resolution < 1.5 * wanted && spot.resolution > wanted / 8) return;
    if (this.#heights.found >= heightsPerTurn || this.#heights.missing >= heightsPerTurn) return;
    const resolution = 0.75 * wanted;
    const y = this.#ground.heightNow(spot.x, spot.z, resolution);
    ++this.#heights[y === null ? 'missing' : 'found'];
    if (y === null) return;
    if (spot.version !== version || Math.abs(y - spot.y) > resolution) spot.seenFrom = undefined;
    Object.assign(spot, { y, resolution, version });
  }

  /**
   * Whether its clearance can be relied on. That holds until the eye has moved by a good part of it, so a still or
   * distant spot costs nothing. Otherwise it is looked at, the sooner the greater its weight.
   */
  watch(spot: Spot, lens: Lens, weight = 1): boolean {
    if (spot.seenFrom && apart(spot.seenFrom, lens.eye) <= Math.abs(spot.clearance) / 2 + leastMove) return true;
    const waited = this.#turn - spot.seenAt;
    this.#sights.push({ spot, urgency: weight * Math.min(waited, longestWait) });
    return waited <= 1;
  }

  /** Ends a turn. Gives whether anything was found out in it, so that the picture should be drawn again. */
  work(lens: Lens, milliseconds: number): boolean {
    const until = performance.now() + milliseconds;
    let found = this.#heights.found > 0;
    this.lacking = this.#heights.missing > 0;
    for (const { spot } of this.#sights.sort((a, b) => b.urgency - a.urgency)) {
      if (this.#look(spot, lens)) found = true;
      else this.lacking = true;
      if (performance.now() > until) break;
    }
    [this.#heights, this.#sights] = [{ found: 0, missing: 0 }, []];
    ++this.#turn;
    return found;
  }

  #look(spot: Spot, lens: Lens): boolean {
    const { x, y, z, lift } = spot;
    const above = y + leastLift + lift * lens.distanceTo(x, y, z);
    const clearance = this.#ground.clearanceNow(lens.eye, [x, above, z], lens.curvature);
    if (clearance === null) return false;
    Object.assign(spot, { clearance, seenFrom: lens.eye, seenAt: this.#turn });
    return true;
  }
}
