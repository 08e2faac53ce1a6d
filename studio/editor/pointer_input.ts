import type { Vec3 } from 'farfield';
import type { Pointer } from '../tools/gesture.ts';
import { apart, between, clamp, type Vec2 } from './vectors.ts';
import type { Workbench } from './workbench.ts';

type Use = 'tool' | 'look' | 'orbit' | 'pan' | 'pinch';

/** A slower frame counts for no more, so that a slow device does not take the start of a drag for a hold. */
const longestHoldMs = 40;
const eraserButton = 5;

export interface InputHost {
  changed(): void;
  complain(error: unknown): void;
}

/** Sends mouse, pen and fingers to the tool or to the camera. */
export class PointerInput {
  readonly #stage: HTMLElement;
  readonly #bench: Workbench;
  readonly #host: InputHost;
  readonly #signal: AbortSignal;
  readonly #down = new Map<number, Vec2>();
  #use: Use | undefined;
  /** What the camera turns about, or holds on to. */
  #pivot: Vec3 = [0, 0, 0];
  /** Once a pen has been used, fingers only move the camera, and a palm does nothing while it draws. */
  #hasPen = false;
  /** The ground under an event may come late, but the tool gets events in their order. */
  #inOrder: Promise<unknown> = Promise.resolve();
  #holding = 0;
  #hovering: PointerEvent | undefined;
  #hoverDue = false;

  constructor(stage: HTMLElement, bench: Workbench, host: InputHost, signal: AbortSignal) {
    this.#stage = stage;
    this.#bench = bench;
    this.#host = host;
    this.#signal = signal;
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      handle: (event: HTMLElementEventMap[Name]) => void,
    ) => stage.addEventListener(name, (event) => bench.navigator.walking || handle(event), { signal, passive: false });
    on('pointerdown', (event) => this.#press(event));
    on('pointermove', (event) => this.#move(event));
    on('pointerup', (event) => this.#lift(event));
    on('pointercancel', (event) => this.#lift(event));
    on('pointerleave', () => this.#hover(undefined));
    on('wheel', (event) => this.#wheel(event));
    on('contextmenu', (event) => event.preventDefault());
    signal.addEventListener('abort', () => cancelAnimationFrame(this.#holding));
  }

  /** The camera or the ground has moved under a pointer that has not. */
  refreshHover(): void {
    if (this.#hovering && !this.#use && !this.#bench.navigator.walking) this.#hover(this.#hovering);
  }

  /** For the keyboard: a click where the pointer is, or else in the middle of the view. */
  click(keys: KeyboardEvent): void {
    const screen = this.#bench.hover?.screen ?? this.#bench.centre;
    this.#send(this.#read(keys, screen), async (pointer) => {
      await this.#bench.press(pointer);
      this.#bench.gesture?.up();
    });
  }

  /** For a key that must not overtake the clicks before it. */
  afterwards(work: () => unknown): void {
    this.#send(undefined, work);
  }

  #screenOf({ clientX, clientY }: MouseEvent): Vec2 {
    const { left, top } = this.#stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  async #read(event: PointerEvent | KeyboardEvent, screen: Vec2): Promise<Pointer> {
    const device = event instanceof PointerEvent ? event : undefined;
    return {
      screen,
      pressure: device?.pointerType === 'pen' ? device.pressure : undefined,
      invert: event.ctrlKey || event.metaKey || device?.button === eraserButton,
      smooth: event.shiftKey,
      sample: event.altKey,
      coarse: device?.pointerType === 'touch',
      ...(await this.#bench.navigator.sightThrough(screen)),
    };
  }

  #send<T>(coming: Promise<T> | T, handle: (value: T) => unknown): void {
    this.#inOrder = this.#inOrder
      .then(async () => {
        const value = await coming;
        if (!this.#signal.aborted) await handle(value);
      })
      .catch((error: unknown) => this.#signal.aborted || this.#host.complain(error))
      .finally(() => this.#host.changed());
  }

  #useOf(event: PointerEvent): Use {
    const { gesture, tool } = this.#bench;
    if (event.button === 2) return 'look';
    if (event.button === 1) return event.altKey ? 'orbit' : 'pan';
    if (!gesture || (event.pointerType === 'touch' && this.#hasPen)) return event.shiftKey ? 'pan' : 'orbit';
    return event.altKey && !tool.samples ? 'orbit' : 'tool';
  }

  #press(event: PointerEvent): void {
    const touch = event.pointerType === 'touch';
    if (this.#use && !(touch && this.#down.size === 1 && !(this.#hasPen && this.#use === 'tool'))) return;
    event.preventDefault();
    this.#stage.focus({ preventScroll: true });
    if (event.isTrusted) this.#stage.setPointerCapture(event.pointerId);
    this.#hasPen ||= event.pointerType === 'pen';
    const screen = this.#screenOf(event);
    this.#down.set(event.pointerId, screen);
    if (this.#use === 'tool') this.#takeBack();
    this.#use = this.#use ? 'pinch' : this.#useOf(event);
    if (this.#use !== 'tool') return this.#grab(this.#middle);
    this.#send(this.#read(event, screen), (pointer) => this.#bench.press((this.#bench.hover = pointer)));
    this.#keepHolding(performance.now());
  }

  #keepHolding(since: number): void {
    this.#holding = requestAnimationFrame(() => {
      const now = performance.now();
      this.#bench.gesture?.hold?.(Math.min(now - since, longestHoldMs) / 1000);
      this.#keepHolding(now);
    });
  }

  /** A second finger shows that the first was not meant for the tool. */
  #takeBack(): void {
    cancelAnimationFrame(this.#holding);
    this.#send(this.#bench, ({ gesture }) => gesture?.command(gesture.unfinished ? 'delete' : 'cancel'));
  }

  #grab(screen: Vec2): void {
    const { navigator, hover } = this.#bench;
    this.#pivot = hover?.ground ?? navigator.standIn(screen);
    this.#send(navigator.groundUnder(screen), (ground) => {
      this.#pivot = ground ?? this.#pivot;
      this.#bench.hover = undefined;
    });
  }

  get #middle(): Vec2 {
    const [a = this.#bench.centre, b = a] = this.#down.values();
    return between(a, b, 0.5);
  }

  #move(event: PointerEvent): void {
    const before = this.#down.get(event.pointerId);
    if (!before) return this.#use ? undefined : this.#hover(event);
    const screen = this.#screenOf(event);
    const moved: Vec2 = [screen[0] - before[0], screen[1] - before[1]];
    this.#down.set(event.pointerId, screen);
    const { navigator } = this.#bench;
    if (this.#use === 'look') navigator.look(moved);
    else if (this.#use === 'orbit') navigator.orbit(this.#pivot, moved);
    else if (this.#use === 'pan') navigator.pan(this.#pivot, moved);
    else if (this.#use === 'pinch') this.#pinch(before, screen);
    else this.#send(this.#read(event, screen), (pointer) => this.#bench.gesture?.drag((this.#bench.hover = pointer)));
  }

  #pinch(before: Vec2, now: Vec2): void {
    const other = [...this.#down.values()].find((finger) => finger !== now);
    if (!other) return;
    const { navigator } = this.#bench;
    const angle = (finger: Vec2) => Math.atan2(finger[1] - other[1], finger[0] - other[0]);
    navigator.pan(this.#pivot, [(now[0] - before[0]) / 2, (now[1] - before[1]) / 2]);
    navigator.zoom(this.#pivot, (apart(before, other) + 1) / (apart(now, other) + 1));
    navigator.twist(this.#pivot, angle(now) - angle(before));
  }

  #lift(event: PointerEvent): void {
    if (!this.#down.delete(event.pointerId) || this.#down.size > 0) return;
    cancelAnimationFrame(this.#holding);
    if (this.#use === 'tool') this.#send(this.#bench, ({ gesture }) => gesture?.up());
    this.#use = undefined;
    this.#hover(event.pointerType === 'touch' ? undefined : event);
  }

  /** Only the latest place matters. */
  #hover(event: PointerEvent | undefined): void {
    this.#hovering = event;
    if (this.#hoverDue) return;
    this.#hoverDue = true;
    this.#send(undefined, async () => {
      this.#hoverDue = false;
      const latest = this.#hovering;
      this.#bench.hover = latest && (await this.#read(latest, this.#screenOf(latest)));
    });
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const { navigator, hover } = this.#bench;
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
    const notches =
      (event.deltaY * (event.ctrlKey ? 4 : 1)) / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3);
    navigator.zoom(hover?.ground ?? navigator.standIn(this.#screenOf(event)), 1.2 ** clamp(notches, -4, 4));
  }
}
