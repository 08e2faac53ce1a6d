import type { Name, ShownName } from '../guide_types.ts';
import { clamp, lengthOf, Route } from './geometry.ts';
import type { Lens, Projected } from './lens.ts';
import { Lettering, type Pen } from './lettering.ts';
import { Spot, type Sightlines } from './sightlines.ts';

const fadeSeconds = 0.25;
/** In pixels. A label needs more room to come than to stay, or it would flicker. */
const [roomToCome, roomToStay] = [14, 4];
/** The same for clearing hills, as shares of the distance; and for the reach of its rank. */
const [liftToCome, liftToStay, reachToStay] = [0.005, 0.01, 1.1];
const cellPixels = 96;

export type Box = Omit<ShownName, 'name'>;

const meet = (a: Box, b: Box, gap: number) =>
  a.left < b.right + gap && b.left < a.right + gap && a.top < b.bottom + gap && b.top < a.bottom + gap;

class Label {
  readonly name: Name;
  readonly spot: Spot;
  /** In metres. */
  readonly reach: number;
  lettering: Lettering | undefined;
  box: Box = { left: 0, top: 0, right: 0, bottom: 0 };
  wanted = false;
  opacity = 0;

  constructor(name: Name) {
    const route = new Route(name.points);
    this.name = name;
    this.spot = new Spot(route.at(route.length / 2));
    this.reach = 500 * 2 ** name.rank;
  }

  get present(): boolean {
    return this.wanted || this.opacity > 0;
  }

  moveTo({ x, y }: Projected): void {
    const { width, height } = this.lettering ?? Lettering.least;
    const bottom = y + Lettering.below;
    this.box = { left: x - width / 2, top: bottom - height, right: x + width / 2, bottom };
  }
}

/** The labels that have taken room in the picture, by the cells that they touch. */
class Room {
  readonly #cells = new Map<number, Label[]>();
  readonly #covered: readonly Box[];

  constructor(covered: readonly Box[]) {
    this.#covered = covered;
  }

  isCovered(box: Box, gap: number): boolean {
    return this.#covered.some((other) => meet(other, box, gap));
  }

  take(label: Label): void {
    this.#anyCell(label.box, roomToCome, (key) => {
      this.#cells.set(key, [...(this.#cells.get(key) ?? []), label]);
      return false;
    });
  }

  /** Whether `test` holds for any that is within `gap` of the box. */
  any(box: Box, gap: number, test: (other: Label) => boolean): boolean {
    const meets = (other: Label) => meet(other.box, box, gap) && test(other);
    return this.#anyCell(box, 0, (key) => this.#cells.get(key)?.some(meets) === true);
  }

  #anyCell({ left, top, right, bottom }: Box, gap: number, test: (key: number) => boolean): boolean {
    for (let row = Math.floor((top - gap) / cellPixels); row * cellPixels <= bottom + gap; ++row) {
      for (let column = Math.floor((left - gap) / cellPixels); column * cellPixels <= right + gap; ++column)
        if (test(row * 4096 + column)) return true;
    }
    return false;
  }
}

/** Chooses the labels that show, and fades them in and out. Two never overlap, even while one fades. */
export class Labels {
  readonly #sightlines: Sightlines;
  /** Both by falling rank. */
  #all: Label[] = [];
  #present: Label[] = [];
  #vacated = false;

  constructor(sightlines: Sightlines) {
    this.#sightlines = sightlines;
  }

  get shown(): ShownName[] {
    return this.#present.map(({ name, box }) => ({ name, ...box }));
  }

  /** One is fading, or has just left room for another. */
  get changing(): boolean {
    return this.#vacated || this.#present.some(({ wanted, opacity }) => opacity !== Number(wanted));
  }

  /** One that was only moved or reworded, or is in both of two scenarios, does not fade in again. */
  setNames(names: readonly Name[]): void {
    const known = new Map(this.#all.map((label) => [label.name, label]));
    const keyOf = ({ id, text, points }: Name) => id || `${text} ${String(points[0])}`;
    const present = new Map(this.#present.map((label) => [keyOf(label.name), label]));
    const create = (name: Name) => {
      const [label, before] = [new Label(name), present.get(keyOf(name))];
      if (!before) return label;
      Object.assign(label.spot, { y: before.spot.y, clearance: before.spot.clearance });
      return Object.assign(label, { wanted: before.wanted, opacity: before.opacity });
    };
    this.#all = names.filter(({ text }) => text.trim()).map((name) => known.get(name) ?? create(name));
    this.#all.sort((a, b) => b.name.rank - a.name.rank);
    this.#present = this.#all.filter((label) => label.present);
  }

  /** `chosen` shows from any distance, and before all others. None goes into a box that is `covered`. */
  arrange(lens: Lens, seconds: number, chosen: Name | undefined, covered: readonly Box[]): void {
    const room = new Room(covered);
    const rankOf = ({ name }: Label) => (name === chosen ? 11 : name.rank);
    const reachOf = ({ name, reach }: Label) => (name === chosen ? Infinity : reach);
    this.#present.sort((a, b) => rankOf(b) - rankOf(a));
    for (const label of this.#present) this.#keep(label, reachOf(label), lens, room);
    for (const label of this.#all) {
      if (!label.present && this.#locate(label, reachOf(label), lens)) this.#admit(label, rankOf, lens, room);
    }
    const before = new Set(this.#present);
    this.#present = [...before].filter((label) => {
      label.opacity = clamp(label.opacity + (label.wanted ? seconds : -seconds) / fadeSeconds, 0, 1);
      if (!label.present) label.lettering?.forgetPicture();
      return label.present;
    });
    this.#vacated = this.#present.length < before.size;
  }

  draw(pen: Pen, ratio: number): void {
    for (const { lettering, box, opacity } of this.#present) {
      pen.globalAlpha = opacity;
      lettering?.draw(pen, box.left, box.top, ratio);
    }
    pen.globalAlpha = 1;
  }

  /** Gives it its box, if it is within reach and its place is in the picture. */
  #locate(label: Label, reach: number, lens: Lens): boolean {
    const { spot } = label;
    if (lengthOf(spot.x - lens.eye[0], spot.z - lens.eye[2]) > reach) return false;
    // A rough height tells whether it is in view, and only then is a finer one worth its tiles.
    if (Number.isNaN(spot.y)) this.#sightlines.place(spot, lens);
    if (!(lens.distanceTo(spot.x, spot.y, spot.z) <= reach)) return false;
    const point = lens.project(spot.x, spot.y, spot.z);
    if (!point.ahead || !lens.sees(point, (point.depth * Lettering.least.height) / lens.focal)) return false;
    label.moveTo(point);
    return true;
  }

  /** Whether the spot's clearance is up to date. */
  #watch({ spot, wanted }: Label, lens: Lens): boolean {
    spot.lift = wanted ? liftToStay : liftToCome;
    this.#sightlines.place(spot, lens);
    return this.#sightlines.watch(spot, lens, wanted ? 4 : 2);
  }

  #keep(label: Label, reach: number, lens: Lens, room: Room): void {
    label.lettering ??= new Lettering(label.name);
    if (!this.#locate(label, Infinity, lens) || room.any(label.box, 1, () => true)) {
      Object.assign(label, { wanted: false, opacity: 0 });
      return;
    }
    if (label.wanted) this.#watch(label, lens);
    const { x, y, z, clearance } = label.spot;
    label.wanted &&=
      clearance > 0 &&
      lens.distanceTo(x, y, z) <= reachToStay * reach &&
      !room.isCovered(label.box, 0) &&
      !room.any(label.box, roomToStay, (other) => other.wanted);
    room.take(label);
  }

  #admit(label: Label, rankOf: (label: Label) => number, lens: Lens, room: Room): void {
    const blocked = () =>
      room.any(label.box, roomToCome, (other) => rankOf(other) >= rankOf(label)) ||
      room.isCovered(label.box, roomToStay);
    const middle = (label.box.left + label.box.right) / 2;
    if (middle < 0 || middle > lens.width || label.box.top < 0 || label.box.bottom > lens.height || blocked()) return;
    const shows = this.#watch(label, lens);
    if (label.spot.clearance <= 0) return;
    if (shows && !label.lettering) {
      label.lettering = new Lettering(label.name);
      this.#locate(label, Infinity, lens);
      if (blocked()) return;
    }
    // Until it is known to show, and until lesser ones have faded from its room, it only holds that room.
    if (shows) {
      const lesser: Label[] = [];
      room.any(label.box, roomToCome, (other) => lesser.push(other) < 0);
      for (const other of lesser) other.wanted = false;
      label.wanted = lesser.length === 0;
    }
    if (label.wanted) this.#present.push(label);
    room.take(label);
  }
}
