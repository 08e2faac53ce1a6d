import type { Camera, Guide, Vec3, Viewer } from '../src/index.ts';

const viewKeys = ['eye', 'at', 'fov', 'controls'];
/** Safari throws when the history is written more than three times a second. */
const writeIntervalMs = 500;

function parsePoint(text: string | null): Vec3 | undefined {
  const [x = NaN, y = NaN, z = NaN] = text?.split(',').map(Number) ?? [];
  return [x, y, z].every((value) => Math.abs(value) < 1e8) ? [x, y, z] : undefined;
}

const formatPoint = (point: Vec3) => point.map((value) => Number(value.toFixed(2))).join(',');

function formatCamera({ eye, at, fov }: Required<Camera>, usualFov: number): string {
  // Far enough away that rounding to centimetres turns the view by less than a pixel.
  const scale = 100 / (Math.hypot(at[0] - eye[0], at[1] - eye[1], at[2] - eye[2]) || 1);
  const far = (axis: 0 | 1 | 2) => eye[axis] + (at[axis] - eye[axis]) * scale;
  return `eye=${formatPoint(eye)}&at=${formatPoint([far(0), far(1), far(2)])}${fov === usualFov ? '' : `&fov=${fov}`}`;
}

const ignored = (error: unknown) => console.warn('Part of the address was ignored.', error);

/** A hand-written address may be wrong in one part and right in the rest. */
function tolerantly(apply: () => void): void {
  try {
    apply();
  } catch (error) {
    ignored(error);
  }
}

/**
 * The view in the address's fragment: `#eye=X,Y,Z&at=X,Y,Z&controls=fly`, then any `scenario=NAME`, and any settings as
 * KEY=VALUE. It is written from the viewer's state and not from what was done to it, and what it leaves out is as on a
 * first visit.
 */
export class Address {
  readonly #viewer: Viewer;
  /** The fields of the last view that was certain. */
  #view = '';
  #writeDue = false;
  /** Only in a world with scenarios. */
  #guide: Guide | undefined;
  /** Until the switch to it is over. */
  #wantedScenario: { name: string } | undefined;
  /** What a first visit would write. The address stays clean until there is more to say. */
  #plain: string | undefined;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.#read(location.hash);
    // By now the location itself may have been written over.
    addEventListener('hashchange', ({ newURL }) => this.#read(new URL(newURL).hash));
    viewer.on('reopened', () => void this.#loadGuide());
    viewer.on('frame', () => {
      this.#noteView();
      if (!this.#writeDue) setTimeout(() => this.#write(), writeIntervalMs);
      this.#writeDue = true;
    });
  }

  #read(hash: string): void {
    const viewer = this.#viewer;
    const { start } = viewer.world;
    const fields = new URLSearchParams(hash.slice(1));
    const [eye, at] = [parsePoint(fields.get('eye')), parsePoint(fields.get('at'))];
    viewer.controls = (['walk', 'fly', 'orbit'] as const).find((name) => name === fields.get('controls')) ?? 'auto';
    viewer.camera = start;
    if (eye && at) tolerantly(() => (viewer.camera = { eye, at, fov: Number(fields.get('fov') ?? start.fov) }));
    viewer.customSettings = {};
    void this.#switchTo(fields.get('scenario'));
    fields.delete('scenario');
    for (const [key, value] of fields) if (!viewKeys.includes(key)) tolerantly(() => viewer.set(key, value));
    this.#view = [...fields].flatMap(([key, value]) => (viewKeys.includes(key) ? `${key}=${value}` : [])).join('&');
  }

  async #loadGuide(): Promise<void> {
    if (this.#viewer.world.scenarios.length > 0) this.#guide ??= await this.#viewer.guide().catch(() => undefined);
  }

  async #switchTo(scenario: string | null): Promise<void> {
    if (scenario === null && !this.#guide && !this.#wantedScenario) return;
    const wanted = (this.#wantedScenario = { name: scenario ?? this.#viewer.world.scenarios[0] ?? '' });
    await this.#loadGuide();
    await this.#guide?.showScenario(wanted.name).catch(ignored);
    if (this.#wantedScenario === wanted) this.#wantedScenario = undefined;
  }

  #noteView(): void {
    const { placedCamera, controls, world } = this.#viewer;
    if (!placedCamera) return;
    const view = `${formatCamera(placedCamera, world.start.fov)}&controls=${controls}`;
    if (this.#view === '') this.#plain ??= view;
    this.#view = view;
  }

  #write(): void {
    this.#writeDue = false;
    const { world, customSettings } = this.#viewer;
    const scenario = this.#wantedScenario?.name ?? this.#guide?.scenario;
    const isUsual = !scenario || scenario === world.scenarios[0];
    const settings = new URLSearchParams(isUsual ? customSettings : { scenario, ...customSettings }).toString();
    const fields = [this.#view, settings].filter(Boolean).join('&');
    if (`#${fields}` === location.hash || (!location.hash && (fields === '' || fields === this.#plain))) return;
    history.replaceState(null, '', `#${fields}`);
  }
}
