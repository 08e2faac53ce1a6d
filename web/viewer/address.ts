import type { Vec3, Viewer } from '../src/index.ts';

function parsePoint(text: string | null): Vec3 | undefined {
  const [x = NaN, y = NaN, z = NaN] = text?.split(',').map(Number) ?? [];
  return [x, y, z].every((value) => Math.abs(value) < 1e8) ? [x, y, z] : undefined;
}

const formatPoint = (point: Vec3) => point.map((value) => Number(value.toFixed(2))).join(',');

/** The view in the address's fragment: `#eye=X,Y,Z&at=X,Y,Z&controls=fly`, then any settings as KEY=VALUE. */
export class Address {
  readonly #viewer: Viewer;
  readonly #settings = new Map<string, string>();
  #writing = false;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.#read();
    addEventListener('hashchange', () => this.#read());
    // The address stays clean until the view is the visitor's own.
    const start = formatPoint(viewer.world.start.eye) + formatPoint(viewer.world.start.at);
    viewer.on('frame', () => {
      const { eye, at } = viewer.camera;
      if (location.hash || formatPoint(eye) + formatPoint(at) !== start) this.#writeSoon();
    });
  }

  /** Changes a setting, and keeps it in the address. */
  set(key: string, value: string): void {
    this.#viewer.set(key, value);
    // Order matters: of a preset and a value that it covers, the later one holds.
    this.#settings.delete(key);
    this.#settings.set(key, value);
    this.#writeSoon();
  }

  #read(): void {
    const fields = new URLSearchParams(location.hash.slice(1));
    const eye = parsePoint(fields.get('eye'));
    const at = parsePoint(fields.get('at'));
    const mode = (['walk', 'fly', 'orbit'] as const).find((name) => name === fields.get('controls'));
    if (mode) this.#viewer.controls = mode;
    if (eye && at) this.#viewer.camera = { eye, at };
    for (const [key, value] of fields) {
      try {
        if (!['eye', 'at', 'controls'].includes(key)) this.set(key, value);
      } catch (error) {
        console.warn('Part of the address was ignored.', error);
      }
    }
  }

  // Safari throws when the history is written more than three times a second.
  #writeSoon(): void {
    if (this.#writing) return;
    this.#writing = true;
    setTimeout(() => {
      this.#writing = false;
      const { camera, controls } = this.#viewer;
      const { eye, at } = camera;
      // Far enough away that rounding to centimetres turns the view by less than a pixel.
      const scale = 100 / (Math.hypot(at[0] - eye[0], at[1] - eye[1], at[2] - eye[2]) || 1);
      const far = (axis: 0 | 1 | 2) => eye[axis] + (at[axis] - eye[axis]) * scale;
      const view = `#eye=${formatPoint(eye)}&at=${formatPoint([far(0), far(1), far(2)])}&controls=${controls}`;
      const fragment = [view, new URLSearchParams([...this.#settings]).toString()].filter(Boolean).join('&');
      if (fragment !== location.hash) history.replaceState(null, '', fragment);
    }, 500);
  }
}
