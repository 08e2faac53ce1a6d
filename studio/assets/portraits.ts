import { createViewer, type Edit, type Viewer } from 'farfield';
import { type OpenWorld, sourceOf } from '../editor/open_world.ts';
import type { Member } from '../recipe/members.ts';

type Sitter = Member | { kind: 'prop'; name: string };

const size = { width: 128, height: 128 };
const settings = {
  quality: 'high',
  wind: 0,
  'sun.azimuth': 150,
  'sun.elevation': 40,
  'sky.clouds': 0,
  'shadows.map_size': 256,
  ground_cover: false,
};

/** Sets the member on a platform over the world, where nothing hides it, and takes the platform away again. */
async function portray(viewer: Viewer, { kind, name }: Sitter): Promise<Blob> {
  const { low, high } = viewer.world;
  const [x, y] = [
    Math.min(60, high[0], high[2]) * 0.9,
    Math.max(high[1], low[1], Number(viewer.get('water.level'))) + 5,
  ];
  const polygon = [
    [-x, -x],
    [x, -x],
    [x, x],
    [-x, x],
  ] as const;
  const prop = viewer.world.props.find((prop) => kind === 'prop' && prop.name === name);
  // A prop is scaled to ten metres across, with its middle over the origin.
  const scale = prop ? 10 / Math.hypot(...prop.high.map((high, axis) => high - (prop.low[axis] ?? 0))) : 1;
  const middle = (axis: 0 | 1 | 2) => (prop ? (scale * (prop.low[axis] + prop.high[axis])) / 2 : 0);
  const tall = prop ? scale * (prop.high[1] - prop.low[1]) : 0;
  const edits: Edit[] =
    kind === 'material'
      ? [{ type: 'area', polygon, height: y, material: name, species: [] }]
      : [
          { type: 'area', polygon, height: y, species: [] },
          prop
            ? { type: 'prop', model: name, at: [-middle(0), -middle(2)], y: y + tall / 2 - middle(1), scale }
            : { type: 'tree', species: name, at: [0, 0] },
        ];
  await viewer.edit(edits, { together: true });
  try {
    const [tree] = kind === 'species' ? await viewer.treesNear(0, 0, 1) : [];
    const span = tree ? 1.1 * Math.max(tree.height, 2 * tree.crownRadius) : 0;
    viewer.camera = tree
      ? { eye: [0, y + 0.1 * span, 1.9 * span], at: [0, y + tree.height / 2, 0], fov: 30 }
      : { eye: [0, y + 2.6, 1.2], at: [0, y, 0], fov: 40 };
    if (prop) viewer.camera = { eye: [8, y + tall / 2 + 5, 14], at: [0, y + tall / 2, 0], fov: 30 };
    return await viewer.screenshot({ ...size, type: 'image/webp' });
  } finally {
    await viewer.undo();
  }
}

/** Pictures of a project's own materials, species and props, drawn by a second viewer when a palette first asks for them. */
export class Portraits {
  readonly #drawn: () => void;
  readonly #addresses = new Map<string, string | undefined>();
  readonly #waiting = new Map<string, Sitter>();
  #busy = false;

  constructor(drawn: () => void) {
    this.#drawn = drawn;
  }

  /** `key` changes whenever the member's look does. Undefined until the picture is there, and if it cannot be drawn. */
  of(world: OpenWorld, member: Sitter, key: string): string | undefined {
    if (!this.#addresses.has(key)) this.#waiting.set(key, member);
    if (this.#waiting.size > 0 && !this.#busy) void this.#drawAll(world);
    return this.#addresses.get(key);
  }

  close(): void {
    this.#waiting.clear();
    for (const address of this.#addresses.values()) if (address) URL.revokeObjectURL(address);
  }

  async #drawAll({ site, viewer: { device } }: OpenWorld): Promise<void> {
    this.#busy = true;
    let viewer: Viewer | undefined;
    for (const [key, member] of this.#waiting) {
      try {
        viewer ??= await createViewer({ ...(await sourceOf(site)), device, settings });
        viewer.on('error', (_, event) => event.preventDefault());
        this.#addresses.set(key, URL.createObjectURL(await portray(viewer, member)));
      } catch {
        // The world may have been rebuilt or closed meanwhile. The palette still has the name.
        this.#addresses.set(key, undefined);
      }
      this.#waiting.delete(key);
      this.#drawn();
    }
    viewer?.dispose();
    this.#busy = false;
  }
}
