import type { Vec3, Viewer } from 'farfield';
import { add, clamp, distance, subtract, type Vec2 } from './vectors.ts';
import { View } from './view.ts';

const radiansPerPixel = 0.004;
const eyeHeight = 1.7;
const longestCaveStep = 10;
const slowestMetresPerSecond = 12;

/** The editor's camera. The viewer's own controls take over only for walking and for the tour. */
export class Navigator {
  readonly #viewer: Viewer;
  readonly #size: () => Vec2;
  /** Of the ground under the eye, when that was last known. */
  #floor: number;
  #beforeWalking: View | undefined;

  constructor(viewer: Viewer, size: () => Vec2) {
    this.#viewer = viewer;
    this.#size = size;
    this.#floor = viewer.world.low[1];
  }

  get size(): Vec2 {
    return this.#size();
  }

  get view(): View {
    return View.of(this.#viewer.camera);
  }

  set view(view: View) {
    const { low, high } = this.#viewer.world;
    const reach = distance(low, high);
    const [x, y, z] = view.eye.map((value, axis) =>
      clamp(value, (low[axis] ?? 0) - reach, (high[axis] ?? 0) + reach),
    ) as unknown as Vec3;
    const floor = this.heightAt([x, z]);
    this.#floor = floor ?? this.#floor;
    const isSheltered = (point: Vec3) => this.#viewer.isShelteredNow(point) === true;
    const { eye } = this.#viewer.camera;
    let reached: Vec3 = [x, Math.max(y, (floor ?? -Infinity) + eyeHeight), z];
    if (reached[1] > y && y < (floor ?? y)) {
      if (isSheltered([x, y, z])) reached = [x, y, z];
      // The walls of a cave stop it.
      else if (distance(eye, [x, y, z]) < longestCaveStep && isSheltered(eye)) reached = eye;
    }
    this.#viewer.camera = view.movedTo(reached).camera;
  }

  get walking(): boolean {
    return this.#beforeWalking !== undefined;
  }

  inside([x, z]: Vec2): Vec2 {
    const { low, high } = this.#viewer.world;
    return [clamp(x, Math.ceil(low[0]), Math.floor(high[0])), clamp(z, Math.ceil(low[2]), Math.floor(high[2]))];
  }

  /** Beyond the world's edge, that of the edge. Undefined while the ground there is on its way. */
  heightAt(place: Vec2): number | undefined {
    return this.#viewer.groundNow(...this.inside(place))?.position[1];
  }

  /** The ray through a point of the screen, and the ground that it meets. */
  async sightThrough(screen: Vec2): Promise<{ eye: Vec3; way: Vec3; ground: Vec3 | undefined; normal?: Vec3 }> {
    const { view } = this;
    const way = view.rayThrough(screen, this.size);
    const hit = await this.#viewer.raycast(view.eye, way).catch(() => null);
    return { eye: view.eye, way, ground: hit?.position, normal: hit?.normal };
  }

  async groundUnder(screen: Vec2): Promise<Vec3 | undefined> {
    return (await this.sightThrough(screen)).ground;
  }

  /** Something to turn about or to approach, where a ray meets only sky. */
  standIn(screen: Vec2): Vec3 {
    const { view } = this;
    return add(view.eye, view.rayThrough(screen, this.size), 3 * this.#speed);
  }

  look([right, down]: Vec2): void {
    this.view = this.view.turned(right * radiansPerPixel, -down * radiansPerPixel);
  }

  orbit(pivot: Vec3, [right, down]: Vec2): void {
    this.view = this.view.orbited(pivot, right * radiansPerPixel, -down * radiansPerPixel);
  }

  twist(pivot: Vec3, radians: number): void {
    this.view = this.view.orbited(pivot, -radians, 0);
  }

  /** The ground at `held` follows the pointer. */
  pan(held: Vec3, [right, down]: Vec2): void {
    const { view } = this;
    const metres = view.pixelAt(held, this.size);
    const slant = Math.max((view.eye[1] - held[1]) / distance(view.eye, held), 0.35);
    this.view = view.movedTo(add(add(view.eye, view.right, -right * metres), view.ahead, (down * metres) / slant));
  }

  /** A factor under 1 goes nearer. */
  zoom(target: Vec3, factor: number): void {
    const { view } = this;
    const least = 4 / distance(view.eye, target);
    this.view = view.movedTo(add(target, subtract(view.eye, target), Math.max(factor, Math.min(least, 1))));
  }

  /** Each axis is from -1 to 1. The ground passes at the same rate from any height. */
  fly([right, up, forward]: Vec3, seconds: number): void {
    const { view } = this;
    const direction = add(add([0, up, 0], view.right, right), view.ahead, forward);
    this.view = view.movedTo(add(view.eye, direction, this.#speed * seconds));
  }

  /** Looks down on a place from so far away, with the present heading unless another is given. */
  async frame(place: Vec2, metres: number, yaw = this.view.yaw, pitch = -0.6): Promise<void> {
    const [x, z] = this.inside(place);
    const target: Vec3 = [x, await this.#viewer.heightAt(x, z), z];
    const view = new View(target, yaw, pitch, this.view.fov);
    const eye = add(target, view.forward, -metres);
    const floor = await this.#viewer.heightAt(...this.inside([eye[0], eye[2]]));
    this.view = View.of({ eye: [eye[0], Math.max(eye[1], floor + metres / 4), eye[2]], at: target, fov: view.fov });
  }

  /** From above and behind the world's start, or from the world's rim where the start is close to that. */
  frameStart(): Promise<void> {
    const { start, low, high } = this.#viewer.world;
    const { yaw, ahead } = View.of(start);
    const metres = clamp(distance(low, high) / 12, 40, 420);
    const along = (axis: 0 | 2) =>
      clamp(start.eye[axis] - ahead[axis] * metres, 0.8 * low[axis], 0.8 * high[axis]) + ahead[axis] * metres;
    return this.frame([along(0), along(2)], metres, yaw, -0.26);
  }

  /** A view that was good for an earlier build may be under this one's ground. */
  async resume(view: View): Promise<void> {
    await this.#viewer.heightAt(...this.inside([view.eye[0], view.eye[2]]));
    // A tour or a walk that began meanwhile keeps the camera.
    if (!this.walking) this.view = view;
  }

  /** On the ground at a place, or on the floor of a cave at a point. */
  async walkAt(place: Vec2, floor = Infinity): Promise<void> {
    const { view } = this;
    const [x, z] = this.inside(place);
    const top = await this.#viewer.heightAt(x, z);
    const y = (floor < top && this.#viewer.isShelteredNow([x, floor + eyeHeight, z]) ? floor : top) + eyeHeight;
    this.#beforeWalking ??= view;
    this.#viewer.camera = new View([x, y, z], view.yaw, 0, view.fov).camera;
    this.#viewer.controls = 'walk';
  }

  playTour(): void {
    this.#beforeWalking ??= this.view;
    this.#viewer.controls = 'fly';
    this.#viewer.playTour();
  }

  stopWalking(): void {
    if (!this.#beforeWalking) return;
    this.#viewer.stopTour();
    this.#viewer.controls = 'none';
    if (document.pointerLockElement) document.exitPointerLock();
    this.view = this.#beforeWalking;
    this.#beforeWalking = undefined;
  }

  get #speed(): number {
    return Math.max(this.view.eye[1] - this.#floor, slowestMetresPerSecond);
  }
}
