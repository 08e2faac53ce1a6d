import type { Feature, Place, Tree } from 'farfield';
import { apart, between, hundredths, placeOf, type Vec2 } from '../editor/vectors.ts';
import { featureUnder, fewestPoints, handleUnder, pointsOf, sidesOf, withPoints } from './features.ts';
import type { Bench, Command, Gesture, Mark, Pointer } from './gesture.ts';

/** A smaller move is part of a click. */
const slipPixels = 4;
/** Around the foot of a tree, for the edit that removes it alone. */
const oneTreeMetres = 0.5;

interface Drag {
  feature: Feature;
  points: readonly Place[];
  /** Undefined to move them all. */
  index: number | undefined;
  from: Pointer;
  /** A wood is all trees, so the first click selects it, and only a second one this. */
  treeWithin?: Tree;
  draft?: ReturnType<Bench['begin']>;
}

/** Chooses a feature or a tree, and moves, adds and removes its points. */
export class Selecting implements Gesture {
  /** A tree that a rule or a stroke planted. */
  tree: Tree | undefined;
  readonly #bench: Bench;
  #id: string | undefined;
  #point: number | undefined;
  #drag: Drag | undefined;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  get feature(): Feature | undefined {
    const feature = this.#id === undefined ? undefined : this.#bench.features.get(this.#id);
    return feature && !this.#bench.isHidden(feature.layer) ? feature : undefined;
  }

  select(id: string | undefined): void {
    this.#id = id;
    this.#point = this.tree = undefined;
  }

  async down(pointer: Pointer): Promise<void> {
    if (this.#takeHandle(pointer)) return;
    const under = featureUnder(this.#bench, pointer);
    const thing = under && !('polygon' in under) ? undefined : await this.#bench.thingAt(pointer.screen);
    const tree = typeof thing === 'string' ? undefined : thing;
    const feature =
      (typeof thing === 'string' ? this.#bench.features.get(thing) : tree && this.#featureOf(tree)) ?? under;
    const treeWithin = feature === under && feature === this.feature ? tree : undefined;
    this.select(feature?.id);
    // The ground behind a label's text may be far from its place.
    const index = feature?.type === 'label' ? 0 : undefined;
    if (feature) this.#drag = { feature, points: pointsOf(feature), index, from: pointer, treeWithin };
    else this.tree = tree;
  }

  drag({ ground, screen }: Pointer): void {
    const drag = this.#drag;
    if (!drag || !ground || (!drag.draft && apart(screen, drag.from.screen) < slipPixels)) return;
    const [x, z] = placeOf(ground);
    const [fromX, fromZ] = placeOf(drag.from.ground ?? ground);
    const shifted = (point: Place): Vec2 => {
      const place = this.#bench.metresOf(point);
      return this.#bench.inside([hundredths(place[0] + x - fromX), hundredths(place[1] + z - fromZ)]);
    };
    const points =
      drag.index === undefined ? drag.points.map(shifted) : drag.points.with(drag.index, this.#bench.inside([x, z]));
    this.#point = drag.index;
    drag.draft ??= this.#bench.begin(`moving ${drag.feature.id ?? ''}`);
    drag.draft.set(withPoints(drag.feature, points));
  }

  up(): void {
    const { draft, treeWithin } = this.#drag ?? {};
    this.#drag = undefined;
    draft?.finish();
    if (draft ?? !treeWithin) return;
    this.select(undefined);
    this.tree = treeWithin;
  }

  command(command: Command): void {
    if (command === 'delete') return this.remove(this.#point);
    if (command !== 'cancel') return;
    if (this.#drag?.draft) this.#drag.draft.cancel();
    else this.select(undefined);
    this.#drag = undefined;
  }

  /** One point, if the feature can spare it, and otherwise all that is selected. */
  remove(point?: number): void {
    const { feature, tree } = this;
    this.up();
    if (feature && point !== undefined && pointsOf(feature).length > Math.max(fewestPoints(feature), point)) {
      this.#bench.edit('removing a point', withPoints(feature, pointsOf(feature).toSpliced(point, 1)));
      this.#point = undefined;
      return;
    }
    if (feature?.id) this.#bench.edit(`removing ${feature.id}`, { type: 'remove', id: feature.id });
    if (tree) {
      const { layer } = this.#bench.toolbox;
      const stroke = { type: 'clear', path: [placeOf(tree.position)], radius: oneTreeMetres } as const;
      this.#bench.edit('removing a tree', layer === undefined ? stroke : { ...stroke, layer });
    }
    this.select(undefined);
  }

  leave(): void {
    this.up();
    this.select(undefined);
  }

  marks(hover: Pointer | undefined): Mark[] {
    const { feature, tree } = this;
    const marks: Mark[] = [];
    const under = hover && !this.#drag ? featureUnder(this.#bench, hover) : undefined;
    if (under && under !== feature)
      marks.push({ kind: 'line', points: this.#metres(under), closed: 'polygon' in under, faint: true });
    if (under && 'at' in under)
      marks.push(...this.#metres(under).map((at): Mark => ({ kind: 'handle', at, faint: true })));
    if (tree) {
      const at = placeOf(tree.position);
      marks.push({ kind: 'ring', at, radius: tree.crownRadius }, { kind: 'handle', at, chosen: true });
    }
    if (!feature) return marks;
    const points = this.#metres(feature);
    return [
      ...marks,
      { kind: 'line', points, closed: 'polygon' in feature },
      ...this.#middles(feature).map((at): Mark => ({ kind: 'handle', at, faint: true })),
      ...points.map((at, index): Mark => ({ kind: 'handle', at, chosen: index === this.#point })),
    ];
  }

  #metres(feature: Feature): Vec2[] {
    return pointsOf(feature).map((point) => this.#bench.metresOf(point));
  }

  /** Dragging one of these adds a point. */
  #middles(feature: Feature): Vec2[] {
    return sidesOf(this.#metres(feature), 'polygon' in feature).map(([a, b]) => between(a, b, 0.5));
  }

  #takeHandle(from: Pointer): boolean {
    const { feature } = this;
    if (!feature) return false;
    const index = handleUnder(this.#bench, this.#metres(feature), from);
    const side = handleUnder(this.#bench, this.#middles(feature), from);
    const points = pointsOf(feature);
    if (index >= 0) this.#drag = { feature, points, index, from };
    else if (side >= 0) this.#drag = { feature, points: points.toSpliced(side + 1, 0, [0, 0]), index: side + 1, from };
    this.#point = index >= 0 ? index : undefined;
    return index >= 0 || side >= 0;
  }

  #featureOf({ position }: Tree): Feature | undefined {
    const standsThere = (feature: Feature) =>
      'at' in feature &&
      feature.type !== 'light' &&
      !this.#bench.isHidden(feature.layer) &&
      apart(this.#bench.metresOf(feature.at), placeOf(position)) < oneTreeMetres;
    return [...this.#bench.features.values()].findLast(standsThere);
  }
}
