// Loaded when a host asks for colliders. The other half of colliders/exports.cpp.
import createColliders from 'emscripten:colliders';
import type { Body, Collider, ColliderChanges, Colliders, TrunkCollider } from './collider_types.ts';
import type { Engine } from './engine.ts';
import { Wasm } from './wasm.ts';

/** As in Body of farfield/colliders.h. */
const numbersPerBody = 7;

function numbersOf(bodies: readonly Body[]): Float64Array {
  const numbers = new Float64Array(numbersPerBody * bodies.length);
  for (const [index, { position, velocity = [0, 0, 0], radius = 1 }] of bodies.entries())
    numbers.set([...position, ...velocity, radius], numbersPerBody * index);
  return numbers;
}

export class ColliderStream implements Colliders {
  readonly #engine: Engine;
  readonly #moreFiles: () => Promise<unknown>;
  #wasm!: Wasm;
  #manifest: Uint8Array | undefined;
  #asking = false;
  #lacksFile = false;
  /** The ids that the host has. Those of a world that was replaced lie below the base. */
  readonly #given = new Set<number>();
  #idBase = 0;
  #lastId = 0;

  private constructor(engine: Engine, moreFiles: () => Promise<unknown>) {
    this.#engine = engine;
    this.#moreFiles = moreFiles;
  }

  /** `moreFiles` keeps files coming until some have. */
  static async open(engine: Engine, moreFiles: () => Promise<unknown>): Promise<ColliderStream> {
    const stream = new ColliderStream(engine, moreFiles);
    const borrow: Engine['lend'] = (name, values) => {
      const bytes = engine.lend(name, values);
      stream.#lacksFile ||= !bytes;
      return bytes;
    };
    stream.#wasm = await Wasm.load(createColliders, new URL('./colliders.wasm', import.meta.url), { borrow });
    return stream;
  }

  update(bodies: readonly Body[]): ColliderChanges {
    const outdated = this.#followWorld();
    const changes = this.#wasm.call('updateColliders', numbersOf(bodies)) as ColliderChanges;
    const added = changes.added.map((collider, index) => this.#complete(collider, index));
    const removed = outdated.concat(changes.removed.map((id) => id + this.#idBase));
    for (const id of removed) this.#given.delete(id);
    for (const { id } of added) this.#given.add((this.#lastId = id));
    if (this.#lacksFile && !this.#asking) void this.#keepFilesComing();
    this.#lacksFile = false;
    return { ...changes, added, removed, ...(outdated.length > 0 && { disturbed: [...bodies.keys()] }) };
  }

  /** Starts again if the site was built anew, and gives the ids of the old world's colliders. */
  #followWorld(): number[] {
    if (this.#manifest === this.#engine.manifest) return [];
    this.#manifest = this.#engine.manifest;
    this.#wasm.call('openColliders', this.#manifest);
    this.#idBase = this.#lastId;
    return [...this.#given];
  }

  #complete(collider: Collider, index: number): Collider {
    const { id, name, feature, position } = collider;
    const piece = { id: id + this.#idBase, name, feature, position };
    if (collider.kind === 'trunk') return { ...collider, ...piece } satisfies TrunkCollider;
    const copy = (indices: number) => this.#wasm.lent('_lendMesh', index, indices)?.slice().buffer ?? [];
    return { ...piece, kind: collider.kind, vertices: new Float32Array(copy(0)), indices: new Uint32Array(copy(1)) };
  }

  /** A host may step its physics without drawing. */
  async #keepFilesComing(): Promise<void> {
    this.#asking = true;
    await this.#moreFiles().catch(() => undefined);
    this.#asking = false;
  }
}
