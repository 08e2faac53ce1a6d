import { nothing, render } from 'lit';

/** A part of the page that is drawn from the state of the moment. */
export class Surface {
  static readonly #all = new Set<Surface>();
  static #due = false;
  readonly element = document.createElement('div');
  readonly #draw: () => unknown;

  constructor(draw: () => unknown) {
    this.#draw = draw;
    document.body.append(this.element);
    Surface.#all.add(this);
    render(draw(), this.element);
  }

  /** Draws all of them again, once, after the present task. */
  static redraw(): void {
    if (Surface.#due) return;
    Surface.#due = true;
    setTimeout(() => {
      Surface.#due = false;
      for (const surface of Surface.#all) render(surface.#draw(), surface.element);
    });
  }

  close(): void {
    Surface.#all.delete(this);
    render(nothing, this.element);
    this.element.remove();
  }
}

export const redraw = () => Surface.redraw();
