import type { Vec3 } from './types.ts';

/** Something that moves in the host's physics. One with a number that is not finite is ignored. */
export interface Body {
  position: Vec3;
  /** Metres a second. */
  velocity?: Vec3;
  /** How far it reaches from there, with any rays that it casts: 1 unless given, and at most 100. */
  radius?: number;
}

interface Piece {
  /** Never used again for another. */
  id: number;
  /** The name of its species or of its prop's model; and the id of its prop or road. Either may be empty. */
  name: string;
  feature: string;
  position: Vec3;
}

/** An upright cylinder that stands on `position`. */
export interface TrunkCollider extends Piece {
  kind: 'trunk';
  radius: number;
  height: number;
}

export interface MeshCollider extends Piece {
  kind: 'ground' | 'rock' | 'bridge' | 'prop' | 'building';
  /** X, Y and Z from `position`; and three indices for each triangle, counter-clockwise from the front. */
  vertices: Float32Array;
  indices: Uint32Array;
}

/** A piece of the world that stands still. */
export type Collider = TrunkCollider | MeshCollider;

/** What the host must do to its physics before the next step. */
export interface ColliderChanges {
  added: Collider[];
  /** Ids, from earlier calls. */
  removed: number[];
  /** Indices of the bodies whose surroundings are not all there yet. Hold them still. */
  waiting: number[];
  /** Those whose surroundings an edit has just changed. Wake them, and lift any that are now under the ground. */
  disturbed: number[];
}

/** Keeps a physics engine supplied with the ground, trunks, rocks, bridges and props around its bodies. */
export interface Colliders {
  /** Call it before each step, of at most a tenth of a second. The bodies need not be the same as last time. */
  update(bodies: readonly Body[]): ColliderChanges;
}
