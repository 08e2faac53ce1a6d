import type { Name } from '../guide_types.ts';
import { lengthOf, Route, type Vec2 } from './geometry.ts';
import type { Lens, Projected } from './lens.ts';
import type { Pen } from './lettering.ts';
import { Spot, type Sightlines } from './sightlines.ts';

/** In pixels: the longest straight piece, which follows the ground and hides as a whole; and how far it may cut a bend. */
const [longestPiece, widestCut] = [14, 0.8];
const shortestMetres = 0.25;
/** With more pieces than this in a picture, all are drawn coarser. */
const mostPieces = 3000;
/** The ground that is drawn may be this share of its distance from the ground that is asked. */
const lift = 0.003;
/** What lies within this angle of the picture is traced too, so that it is ready when the camera turns. */
const beyondView = 0.15;
const lineWidth = 3.5;

/** A part of a track. It is halved when it first looks too long, so the work follows the picture and not the track. */
class Stretch {
  readonly from: Spot;
  readonly to: Spot;
  /** Metres along the route. */
  readonly start: number;
  readonly end: number;
  /** How far the route strays from the straight line between the two. */
  readonly cut: number = 0;
  halves: readonly [Stretch, Stretch] | undefined;

  constructor(route: Route, from: Spot, to: Spot, start: number, end: number) {
    this.from = from;
    this.to = to;
    this.start = start;
    this.end = end;
    for (let index = route.indexAt(start) + 1; (route.metres[index] ?? end) < end; ++index)
      this.cut = Math.max(this.cut, this.#strayOf(route.points[index] as Vec2));
  }

  /** At one of the route's own points if there is one, so that corners stay sharp. */
  halve(route: Route): readonly [Stretch, Stretch] {
    const { from, to, start, end } = this;
    const middle = (start + end) / 2;
    const index = route.indexAt(middle);
    const own = route.metres.slice(index, index + 2).filter((metres) => metres > start && metres < end);
    const at = own.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle))[0] ?? middle;
    const y = from.y + ((to.y - from.y) * (at - start)) / (end - start);
    const spot = Object.assign(new Spot(route.at(at), y, (from.clearance + to.clearance) / 2), { lift });
    return [new Stretch(route, from, spot, start, at), new Stretch(route, spot, to, at, end)];
  }

  #strayOf([x, z]: Vec2): number {
    const [east, south] = [this.to.x - this.from.x, this.to.z - this.from.z];
    const along = ((x - this.from.x) * east + (z - this.from.z) * south) / (east * east + south * south || 1);
    const share = Math.min(Math.max(along, 0), 1);
    return lengthOf(x - this.from.x - share * east, z - this.from.z - share * south);
  }
}

interface Track {
  route: Route;
  whole: Stretch;
}

function trackOf({ points }: Name): Track {
  const route = new Route(points);
  const end = (metres: number) => Object.assign(new Spot(route.at(metres)), { lift });
  return { route, whole: new Stretch(route, end(0), end(route.length), 0, route.length) };
}

/** The lines of tracks, which lie on the ground and keep their width at any distance. */
export class Tracks {
  readonly #sightlines: Sightlines;
  #tracks = new Map<Name, Track>();
  /** By colour. */
  readonly #lines = new Map<string, Path2D>();
  #marker: Projected | undefined;
  #coarseness = 1;
  #pieces = 0;
  /** Where the line that is being traced ends. */
  #last: Spot | undefined;
  #shows = false;

  constructor(sightlines: Sightlines) {
    this.#sightlines = sightlines;
  }

  get shows(): boolean {
    return this.#shows;
  }

  setNames(names: readonly Name[]): void {
    const tracks = names.filter(({ kind }) => kind === 'track');
    this.#tracks = new Map(tracks.map((name) => [name, this.#tracks.get(name) ?? trackOf(name)]));
  }

  /** `marked` is a place along a track to show a dot at. */
  arrange(lens: Lens, marked: { name: Name; metres?: number } | null): void {
    this.#lines.clear();
    this.#pieces = 0;
    this.#shows = false;
    this.#last = undefined;
    for (const [{ color }, { route, whole }] of this.#tracks) {
      const line = this.#lines.get(color) ?? new Path2D();
      this.#lines.set(color, line);
      for (const end of [whole.from, whole.to]) this.#sightlines.place(end, lens);
      if (!Number.isNaN(whole.from.y + whole.to.y)) this.#trace(whole, route, lens, line);
    }
    if (this.#pieces > mostPieces) this.#coarseness *= 1.3;
    else if (this.#pieces < mostPieces / 3) this.#coarseness = Math.max(this.#coarseness / 1.3, 1);
    const track = marked && this.#tracks.get(marked.name);
    this.#marker = track && marked.metres !== undefined ? pointOn(track.whole, marked.metres, lens) : undefined;
  }

  draw(pen: Pen): void {
    Object.assign(pen, { lineCap: 'round', lineJoin: 'round', strokeStyle: '#fffd', lineWidth: lineWidth + 2.5 });
    for (const line of this.#lines.values()) pen.stroke(line);
    for (const [color, line] of this.#lines) {
      Object.assign(pen, { strokeStyle: color, lineWidth });
      pen.stroke(line);
    }
    if (!this.#marker?.ahead) return;
    Object.assign(pen, { strokeStyle: '#11181d', fillStyle: '#fff', lineWidth: 2.5 });
    pen.beginPath();
    pen.arc(this.#marker.x, this.#marker.y, 6.5, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }

  #trace(stretch: Stretch, route: Route, lens: Lens, line: Path2D): void {
    const { from, to } = stretch;
    const length = stretch.end - stretch.start;
    const [x, y, z] = [(from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2];
    const chord = lengthOf(to.x - from.x, to.y - from.y, to.z - from.z);
    // The ground between its ends may rise or fall by as much again.
    const radius = chord + 1.5 * stretch.cut;
    const middle = lens.project(x, y, z);
    if (!lens.sees(middle, radius + beyondView * Math.abs(middle.depth))) return;
    const metresPerPixel = (this.#coarseness * Math.max(lens.distanceTo(x, y, z) - radius / 2, 0)) / lens.focal;
    const rough = chord > longestPiece * metresPerPixel || stretch.cut > widestCut * metresPerPixel;
    if (!rough || length < shortestMetres) return this.#addPiece(stretch, lens, line);
    const [first, second] = (stretch.halves ??= stretch.halve(route));
    this.#sightlines.place(first.to, lens);
    // A guess is good enough to draw for a frame, but not to guess from.
    if (!first.to.version) return this.#addPiece(stretch, lens, line);
    this.#trace(first, route, lens, line);
    this.#trace(second, route, lens, line);
  }

  #addPiece({ from, to, start, end }: Stretch, lens: Lens, line: Path2D): void {
    ++this.#pieces;
    this.#sightlines.watch(to, lens);
    if (from !== this.#last) this.#sightlines.watch(from, lens);
    const [a, b] = [lens.project(from.x, from.y, from.z), lens.project(to.x, to.y, to.z)];
    // While a track is first measured, its pieces are long and cut across the land.
    const fine = end - start < shortestMetres || lengthOf(a.x - b.x, a.y - b.y) < 4 * longestPiece * this.#coarseness;
    if (!(from.clearance + to.clearance > 0 && a.ahead && b.ahead && fine)) return;
    if (from !== this.#last) line.moveTo(a.x, a.y);
    line.lineTo(b.x, b.y);
    this.#last = to;
    this.#shows = true;
  }
}

function pointOn(stretch: Stretch, metres: number, lens: Lens): Projected {
  const { from, to, start, end, halves } = stretch;
  if (halves) return pointOn(halves[metres < halves[0].end ? 0 : 1], metres, lens);
  const mixed = (axis: 'x' | 'y' | 'z') => from[axis] + ((to[axis] - from[axis]) * (metres - start)) / (end - start);
  return lens.project(mixed('x'), mixed('y'), mixed('z'));
}
