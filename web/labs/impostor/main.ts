import { zipSync } from 'fflate';
import { bakeModel, sendModel, uploadModel } from '../../src/bake/baker.ts';
import { readGltf } from '../../src/bake/gltf.ts';
import { type BakedImpostor, type BakeOptions, conventions, layouts } from '../../src/bake/types.ts';
import { messageOf } from '../../src/errors.ts';
import { find } from '../../viewer/dom.ts';
import { type Lab, runLab } from '../lab.ts';
import { AtlasView, type TileWeight } from './atlas_view.ts';

const panelNames = ['Mesh', 'Three tiles, with parallax', 'Classic: four tiles', 'Classic: one tile'];

function labelPanels(): void {
  for (const [index, textContent] of panelNames.entries()) {
    const label = Object.assign(document.createElement('span'), { textContent });
    label.style.cssText = `position: absolute; left: ${50 * (index % 2)}%; top: ${50 * Math.floor(index / 2)}%;
      padding: 8px 12px; color: #10202c; pointer-events: none`;
    find('main', HTMLElement).append(label);
  }
}

function download(baked: BakedImpostor): void {
  const zip = zipSync(baked.files(), { level: 0 });
  const href = URL.createObjectURL(new Blob([zip], { type: 'application/zip' }));
  Object.assign(document.createElement('a'), { href, download: 'impostor.zip' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function figuresOf({ description, images, milliseconds }: BakedImpostor): string {
  const bytes = Object.values(images).reduce((sum, image) => sum + image.data.length, 0);
  const { tiles, tile_size: size } = description;
  return `${tiles.length} tiles of ${size} px, ${(bytes / 1e6).toFixed(1)} MB of images, baked in ${Math.round(milliseconds)} ms`;
}

async function fetchBytes(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Bakes one model at a time, and shows the latest atlas. */
class Workbench {
  readonly options = {
    layout: 'hemi-octahedral',
    frames: 12,
    tileSize: 128,
    convention: 'farfield',
  } satisfies BakeOptions;
  baked: BakedImpostor | undefined;
  readonly #lab: Lab;
  #queue = Promise.resolve();
  #hasModel = false;

  constructor(lab: Lab) {
    this.#lab = lab;
  }

  /** `load` gives the WebAssembly a new model. */
  bake(load?: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue
      .then(() => this.#bake(load))
      .catch((error: unknown) => this.#lab.status(messageOf(error)));
    return this.#queue;
  }

  async #bake(load: (() => Promise<void>) | undefined): Promise<void> {
    const lab = this.#lab;
    if (!load && !this.#hasModel) return;
    lab.status('Baking…');
    if (load) {
      this.#hasModel = false;
      await load();
      await uploadModel(lab.wasm);
      this.#hasModel = true;
    }
    const baked = await bakeModel(lab.wasm, this.options);
    const atlas = await AtlasView.of(baked);
    this.baked = baked;
    lab.draw = (target) => {
      const { azimuth, elevation, distance } = lab.orbit;
      atlas.show(lab.wasm.call('impostorDraw', target, azimuth, elevation, distance) as TileWeight[]);
      return false;
    };
    lab.status(figuresOf(baked));
    lab.redraw();
  }
}

function addBakeControls(lab: Lab, bench: Workbench): void {
  const { panel } = lab;
  const { options } = bench;
  const rebake = () => void bench.bake();
  const usualFrames: Record<string, number> = {
    'hemi-octahedral': 12,
    octahedral: 13,
    'azimuth-elevation': 16,
    ring: 24,
  };
  const layout = panel.add(options, 'layout', [...layouts] as never[]);
  const frames = panel.add(options, 'frames', 3, 32, 1).onFinishChange(rebake);
  layout.onFinishChange((name: string) => {
    frames.setValue(usualFrames[name] ?? options.frames);
    rebake();
  });
  panel.add(options, 'tileSize', [16, 32, 64, 128, 256]).name('tile size').onFinishChange(rebake);
  panel.add(options, 'convention', [...conventions] as never[]).onFinishChange(rebake);
  panel.add({ save: () => bench.baked && download(bench.baked) }, 'save').name('Download the atlas');
}

/** Offers the trees of the site that the page lies in, and bakes the first. */
async function offerSpecies(lab: Lab, bench: Workbench): Promise<void> {
  const manifest = await fetchBytes('world.farfield');
  const species = lab.wasm.call('impostorListSpecies', manifest) as { name: string; file: string }[];
  const open = (file: string) =>
    bench.bake(async () => void lab.wasm.call('impostorTakeSiteModel', await fetchBytes(file)));
  if (!species[0]) return;
  const files = Object.fromEntries(species.map(({ name, file }) => [name, file]));
  lab.panel.add({ species: species[0].file }, 'species', files).onFinishChange((file: string) => void open(file));
  await open(species[0].file);
}

await runLab(async (lab) => {
  const bench = new Workbench(lab);
  lab.wasm.call('impostorOpenLab');
  lab.orbit.distance = 1.4;
  labelPanels();
  lab.acceptFiles('Open a glTF model', (files) => bench.bake(async () => sendModel(lab.wasm, await readGltf(files))));
  addBakeControls(lab, bench);
  lab.addSettings((key) => key === 'sun.azimuth' || key === 'sun.elevation');
  lab.status('Drop a glTF model here.');
  // Without a site around it, the lab still takes the user's models.
  await offerSpecies(lab, bench).catch(() => undefined);
});
