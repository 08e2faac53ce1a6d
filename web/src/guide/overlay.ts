import type { ShownName } from '../guide_types.ts';
import type { Camera } from '../types.ts';
import { Drawing, type Subject } from './drawing.ts';
import { isSameView } from './geometry.ts';
import type { Ground } from './ground.ts';
import type { Box } from './labels.ts';
import { Lens } from './lens.ts';

/** What the sightlines may take of a frame that moves, and of one that does not. */
const [movingMs, stillMs] = [0.7, 6];
/** For this long after the view has changed, the world's own frames are taken to go on. */
const pauseMs = 80;
const mostPixels = 3840 * 2160;

/** A canvas that lies over the world's, at the display's own resolution. It is drawn only when it would change. */
export class Overlay {
  /** The world's. */
  under: HTMLCanvasElement | undefined;
  /** Labels keep clear of these. */
  avoided: readonly Element[] = [];
  readonly #canvas = document.createElement('canvas');
  readonly #pen = this.#canvas.getContext('2d') as CanvasRenderingContext2D;
  readonly #ground: Ground;
  readonly #drawing: Drawing;
  readonly #subject: () => Subject;
  /** Of the world's last frame, and with all else that the last picture depended on. */
  #camera: Camera | undefined;
  #view = '';
  #version: object | undefined;
  #frozen = false;
  #closed = false;
  #request = 0;
  #waiting = false;
  #drawnAt = 0;
  #movedAt = -Infinity;

  constructor(ground: Ground, subject: () => Subject) {
    this.#ground = ground;
    this.#drawing = new Drawing(ground);
    this.#subject = subject;
    this.#canvas.ariaHidden = 'true';
    this.#canvas.part.add('names');
    this.#canvas.style.cssText = 'position:absolute;inset:0 auto auto 0;margin:0;max-width:none;pointer-events:none';
  }

  get shown(): ShownName[] {
    return this.#drawing.shown;
  }

  get settled(): boolean {
    return this.#request === 0 && !this.#waiting && !this.#frozen;
  }

  /** After each of the world's frames, so that the two show together. */
  follow(camera: Camera): void {
    if (this.#frozen && this.#camera && isSameView(camera, this.#camera)) return;
    const { under } = this;
    const view = JSON.stringify([
      camera,
      under?.clientWidth,
      under?.clientHeight,
      devicePixelRatio,
      this.#ground.curved,
    ]);
    const moved = view !== this.#view || this.#version !== this.#ground.version;
    [this.#camera, this.#view, this.#frozen] = [camera, view, false];
    if (moved) this.#movedAt = performance.now();
    if (moved || (this.#moving && this.#request !== 0)) this.#draw(movingMs);
    else if (this.#canvas.isConnected || !this.#drawing.empty) this.#cover();
  }

  /** Something other than the view has changed. */
  refresh(): void {
    if (this.#closed || this.#request !== 0) return;
    this.#request = requestAnimationFrame(() => {
      this.#request = 0;
      if (this.#moving) this.refresh();
      else this.#draw(stillMs);
    });
  }

  /** Shows a copy of the frame that was just drawn, until `thaw` or until the view changes. */
  freeze(): void {
    if (!this.under || !this.#cover()) return;
    this.#pen.drawImage(this.under, 0, 0, this.#canvas.width, this.#canvas.height);
    this.#drawing.draw(this.#pen, this.#canvas.width / this.under.clientWidth);
    this.#frozen = true;
  }

  thaw(): void {
    this.#frozen = false;
    this.refresh();
  }

  close(): void {
    this.#closed = true;
    cancelAnimationFrame(this.#request);
    this.#canvas.remove();
  }

  get #moving(): boolean {
    return performance.now() - this.#movedAt < pauseMs;
  }

  #draw(sightlinesMs: number): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    if (this.#frozen) return;
    const { clientWidth = 0, clientHeight = 0 } = this.under ?? {};
    if (!this.#camera || clientWidth * clientHeight === 0) return this.#canvas.remove();
    const lens = new Lens(this.#camera, clientWidth, clientHeight, this.#ground.curved);
    const [drawing, now] = [this.#drawing, performance.now()];
    const subject = { ...this.#subject(), covered: this.#coveredBoxes() };
    drawing.arrange(lens, subject, Math.min(now - this.#drawnAt, 100) / 1000);
    [this.#drawnAt, this.#version] = [now, this.#ground.version];
    // An empty canvas would still cost the browser a layer.
    if (drawing.empty) this.#canvas.remove();
    else if (this.#cover()) {
      this.#pen.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
      drawing.draw(this.#pen, this.#canvas.width / clientWidth);
    }
    if (drawing.sightlines.work(lens, sightlinesMs) || drawing.changing) this.refresh();
    if (drawing.sightlines.lacking) void this.#awaitTiles();
  }

  #coveredBoxes(): Box[] {
    const { x = 0, y = 0 } = this.under?.getBoundingClientRect() ?? {};
    const boxes = this.avoided.map((element) => element.getBoundingClientRect()).filter(({ width }) => width > 0);
    return boxes.map(({ left, top, right, bottom }) => ({
      left: left - x,
      top: top - y,
      right: right - x,
      bottom: bottom - y,
    }));
  }

  async #awaitTiles(): Promise<void> {
    if (this.#waiting) return;
    this.#waiting = true;
    const coming = await this.#ground.more().catch(() => false);
    this.#waiting = false;
    if (coming) this.refresh();
  }

  /** Puts it exactly over the world's canvas, wherever the page has laid that out. False if that takes no room. */
  #cover(): boolean {
    const [canvas, under] = [this.#canvas, this.under];
    if (!under?.clientWidth || !under.clientHeight) return false;
    if (canvas.previousSibling !== under) under.after(canvas);
    const { clientWidth: width, clientHeight: height } = under;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (width * height)));
    const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    const { position, zIndex } = getComputedStyle(under);
    const style = { position: position === 'fixed' ? position : 'absolute', zIndex };
    Object.assign(canvas.style, style, { width: `${width}px`, height: `${height}px` });
    const [is, wanted] = [canvas.getBoundingClientRect(), under.getBoundingClientRect()];
    // The page may scale both.
    const scale = is.width / width || 1;
    const off = {
      left: (wanted.left - is.left) / scale + under.clientLeft,
      top: (wanted.top - is.top) / scale + under.clientTop,
    };
    for (const side of ['left', 'top'] as const) {
      if (Math.abs(off[side]) > 0.05) canvas.style[side] = `${parseFloat(canvas.style[side]) + off[side]}px`;
    }
    return true;
  }
}
