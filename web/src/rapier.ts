/** @module farfield/rapier */
import type * as Rapier from '@dimforge/rapier3d-compat';
import type { Body, Collider, Colliders } from './collider_types.ts';
import type { Vec3 } from './types.ts';
import type { Viewer } from './viewer.ts';

/** The module of any build of Rapier in three dimensions. */
export type RapierModule = Pick<typeof Rapier, 'ColliderDesc' | 'TriMeshFlags'>;

export interface RapierOptions {
  /** The place in the world that is Rapier's origin. Its numbers are single floats, so choose one near the action. */
  origin?: Vec3;
  /** How far around each body colliders must be, for its rays and wheels: 1 m unless given. */
  margin?: number;
  /** Called before a collider is made, to set its friction or groups. `false` leaves it out. */
  prepare?(description: Rapier.ColliderDesc, collider: Collider): unknown;
}

const lengthOf = ({ x, y, z }: Rapier.Vector) => Math.hypot(x, y, z);
const distance = (a: Rapier.Vector, b: Rapier.Vector) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

type AnyShape = Partial<
  Pick<Rapier.RoundCylinder, 'radius' | 'halfHeight' | 'borderRadius'> &
    Pick<Rapier.Cuboid, 'halfExtents'> &
    Pick<Rapier.TriMesh, 'vertices'> & { shapes: object[]; positions: Rapier.Vector[] }
>;

/** No point of the shape is farther from its origin. */
function reachOf(shape: object): number {
  const { radius = 0, halfHeight = 0, borderRadius = 0, halfExtents, vertices = [], ...parts } = shape as AnyShape;
  let reach = halfExtents ? lengthOf(halfExtents) : radius + halfHeight;
  for (let i = 0; i < vertices.length; i += 3) reach = Math.max(reach, Math.hypot(...vertices.slice(i, i + 3)));
  for (const [i, position] of parts.positions?.entries() ?? [])
    reach = Math.max(reach, lengthOf(position) + reachOf(parts.shapes?.[i] ?? {}));
  return reach + borderRadius;
}

/** Each with the metres that it lies above the collider's position. */
function descriptionsOf(
  { ColliderDesc, TriMeshFlags }: RapierModule,
  collider: Collider,
): [Rapier.ColliderDesc, number][] {
  if (collider.kind === 'trunk')
    return [[ColliderDesc.cylinder(collider.height / 2, collider.radius), collider.height / 2]];
  const plain = ColliderDesc.trimesh(collider.vertices, collider.indices);
  if (collider.kind !== 'ground') return [[plain, 0]];
  // What slides over a plain mesh catches on its edges. With the flag that mends this, a ball can sink through the tip
  // of a bump. So the plain one lies underneath, where only such a ball meets it.
  const netDepth = 0.012;
  return [
    [ColliderDesc.trimesh(collider.vertices, collider.indices, TriMeshFlags.FIX_INTERNAL_EDGES), 0],
    [plain, -netDepth],
  ];
}

/** A world's colliders in a Rapier world. */
export class RapierLink {
  readonly #viewer: Viewer;
  readonly #rapier: RapierModule;
  readonly #world: Rapier.World;
  readonly #stream: Colliders;
  readonly #options: RapierOptions;
  readonly #origin: Vec3;
  readonly #made = new Map<number, Rapier.Collider[]>();
  readonly #sources = new WeakMap<Rapier.Collider, Collider>();
  readonly #sizes = new WeakMap<Rapier.RigidBody, { colliders: number; reach: number }>();
  #held = new Set<Rapier.RigidBody>();
  #disposed = false;

  /** @internal Use attachRapier. */
  constructor(viewer: Viewer, rapier: RapierModule, world: Rapier.World, stream: Colliders, options: RapierOptions) {
    this.#viewer = viewer;
    this.#rapier = rapier;
    this.#world = world;
    this.#stream = stream;
    this.#options = options;
    this.#origin = options.origin ?? [0, 0, 0];
    const step = world.step.bind(world);
    world.step = (...parameters) => {
      if (!this.#disposed) this.#update();
      step(...parameters);
    };
  }

  /** What part of the world a collider is, or undefined for one of the host's own. */
  sourceOf(collider: Rapier.Collider): Collider | undefined {
    return this.#sources.get(collider);
  }

  /** The bodies that are disabled until their surroundings have come. */
  get held(): ReadonlySet<Rapier.RigidBody> {
    return this.#held;
  }

  /** Takes the colliders out again. Call it before the viewer is disposed of, if the Rapier world lives on. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    for (const id of this.#made.keys()) this.#remove(id);
    this.#hold(new Set());
  }

  #update(): void {
    const bodies: Rapier.RigidBody[] = [];
    this.#world.forEachRigidBody((body) => {
      if (!body.isFixed() && (body.isEnabled() || this.#held.has(body))) bodies.push(body);
    });
    const described = bodies.map((body) => this.#describe(body));
    const { added, removed, waiting, disturbed } = this.#stream.update(described);
    for (const id of removed) this.#remove(id);
    for (const collider of added) this.#add(collider);
    this.#hold(this.#withJoined(waiting.flatMap((index) => bodies[index] ?? [])));
    const shaken = new Set(disturbed);
    for (const [index, body] of bodies.entries()) {
      if (shaken.has(index)) body.wakeUp();
      if (this.#held.has(body) || body.isSleeping()) continue;
      if (shaken.has(index)) this.#unbury(body, body.worldCom(), 0);
      else if (body.isDynamic()) this.#unbury(body, body.translation(), this.#reachOf(body));
    }
  }

  #inWorld({ x, y, z }: Rapier.Vector): Vec3 {
    return [x + this.#origin[0], y + this.#origin[1], z + this.#origin[2]];
  }

  #describe(body: Rapier.RigidBody): Body {
    const { x, y, z } = body.linvel();
    const radius = this.#reachOf(body) + (this.#options.margin ?? 1);
    return { position: this.#inWorld(body.translation()), velocity: [x, y, z], radius };
  }

  #reachOf(body: Rapier.RigidBody): number {
    const known = this.#sizes.get(body);
    const colliders = body.numColliders();
    if (known?.colliders === colliders) return known.reach;
    this.#world.propagateModifiedBodyPositionsToColliders();
    let reach = 0;
    for (let i = 0; i < colliders; ++i) {
      const collider = body.collider(i);
      reach = Math.max(reach, distance(collider.translation(), body.translation()) + reachOf(collider.shape));
    }
    this.#sizes.set(body, { colliders, reach });
    return reach;
  }

  #add(collider: Collider): void {
    const [x, y, z] = collider.position;
    const made: Rapier.Collider[] = [];
    for (const [description, lift] of descriptionsOf(this.#rapier, collider)) {
      description.setTranslation(x - this.#origin[0], y + lift - this.#origin[1], z - this.#origin[2]);
      if (this.#options.prepare?.(description, collider) !== false) made.push(this.#world.createCollider(description));
    }
    for (const part of made) this.#sources.set(part, collider);
    this.#made.set(collider.id, made);
  }

  #remove(id: number): void {
    for (const part of this.#made.get(id) ?? []) {
      if (part.isValid()) this.#world.removeCollider(part, true);
    }
    this.#made.delete(id);
  }

  /** A car's wheels must wait with its body. */
  #withJoined(bodies: Rapier.RigidBody[]): Set<Rapier.RigidBody> {
    const all = new Set(bodies);
    for (const body of all) {
      this.#world.impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, (handle) => {
        const joint = this.#world.getImpulseJoint(handle);
        for (const other of [joint.body1(), joint.body2()]) {
          if (!other.isFixed() && (other.isEnabled() || this.#held.has(other))) all.add(other);
        }
      });
    }
    return all;
  }

  #hold(bodies: Set<Rapier.RigidBody>): void {
    for (const body of new Set([...this.#held, ...bodies])) {
      if (!body.isValid()) continue;
      body.setEnabled(!bodies.has(body));
      // A character's controller has found no ground to stop it.
      if (body.isKinematic()) body.setNextKinematicTranslation(body.translation());
    }
    this.#held = bodies;
  }

  /** Puts a body back on the ground if this point of it is more than `depth` below. */
  #unbury(body: Rapier.RigidBody, point: Rapier.Vector, depth: number): void {
    const [x, y, z] = this.#inWorld(point);
    const { low, high } = this.#viewer.world;
    if (!(x >= low[0] && x <= high[0] && z >= low[2] && z <= high[2])) return;
    const ground = this.#viewer.groundNow(x, z)?.position[1] ?? -Infinity;
    if (y >= ground - depth || this.#viewer.isShelteredNow([x, y + depth, z]) !== false) return;
    const place = { ...body.translation(), y: ground + this.#reachOf(body) - this.#origin[1] };
    body.setTranslation(place, true);
    if (body.isKinematic()) body.setNextKinematicTranslation(place);
    else body.setLinvel({ ...body.linvel(), y: 0 }, true);
  }
}

/**
 * From now on each `world.step()` first gives the Rapier world the ground, trunks, rocks, bridges and props around
 * every body that is not fixed. `rapier` is the module that made the world.
 */
export async function attachRapier(
  viewer: Viewer,
  rapier: RapierModule,
  world: Rapier.World,
  options: RapierOptions = {},
): Promise<RapierLink> {
  return new RapierLink(viewer, rapier, world, await viewer.streamColliders(), options);
}
