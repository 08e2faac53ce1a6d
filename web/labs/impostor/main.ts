import { zipSync } from 'fflate';
import { importModel, mainFileOf } from '../../src/bake/model.ts';
import { conventions, layouts } from '../../src/bake/types.ts';
import { saveAs } from '../../viewer/dom.ts';
import { siteFile } from '../files.ts';
import { type Lab, runLab } from '../lab.ts';
import { type Model, type Result, Workbench } from './workbench.ts';

const usualFrames: Record<string, number> = {
  'hemi-octahedral': 12,
  octahedral: 13,
  'azimuth-elevation': 16,
  ring: 24,
};

function download({ name, baked }: Result): void {
  saveAs(new Blob([zipSync(baked.files(), { level: 0 })], { type: 'application/zip' }), `${name}-impostor.zip`);
}

async function modelOfFiles(lab: Lab, files: File[]): Promise<Model> {
  const model = await importModel(files);
  return {
    name: mainFileOf(files)?.name.replace(/\.[^.]*$/, '') ?? '',
    send: () => lab.wasm.call('impostorTakeModel', model),
  };
}

function addBakeControls(lab: Lab, bench: Workbench): void {
  const { panel } = lab;
  const { options } = bench;
  const rebake = () => bench.bake();
  const layout = panel.add(options, 'layout', [...layouts] as never[]);
  const frames = panel.add(options, 'frames', 3, 32, 1).onFinishChange(rebake);
  layout.onFinishChange((name: string) => {
    options.frames = usualFrames[name] ?? options.frames;
    frames.updateDisplay();
    rebake();
  });
  panel.add(options, 'tileSize', [16, 32, 64, 128, 256]).name('tile size').onFinishChange(rebake);
  panel.add(options, 'convention', [...conventions] as never[]).onFinishChange(rebake);
  let offered: Result | undefined;
  const save = panel.add({ save: () => offered && download(offered) }, 'save').name('Download the atlas');
  bench.offer = (result) => save.enable((offered = result) !== undefined);
}

/** Offers the trees of the site that the page lies in, and gives a function that bakes the chosen one. */
async function offerSpecies(lab: Lab, bench: Workbench): Promise<(() => void) | undefined> {
  const species = lab.wasm.call('impostorListSpecies', await siteFile('world.farfield')) as {
    name: string;
    file: string;
  }[];
  if (!species[0]) return undefined;
  const state = { species: species[0] };
  const open = () => {
    const { name, file } = state.species;
    bench.bake(siteFile(file).then((bytes) => ({ name, send: () => lab.wasm.call('impostorTakeModel', bytes) })));
  };
  lab.panel.add(state, 'species', Object.fromEntries(species.map((each) => [each.name, each]))).onFinishChange(open);
  return open;
}

await runLab(async (lab) => {
  const bench = new Workbench(lab);
  lab.wasm.call('impostorOpenLab');
  lab.orbit.distance = 1.4;
  lab.addCaptions(['Mesh', 'Three tiles, with parallax', 'Classic: four tiles', 'Classic: one tile']);
  const visitor = { hasChosen: false };
  lab.acceptFiles('Open a glTF model', (files) => {
    visitor.hasChosen = true;
    bench.bake(files.then((list) => modelOfFiles(lab, list)));
  });
  addBakeControls(lab, bench);
  lab.addSettings((key) => key === 'sun.azimuth' || key === 'sun.elevation');
  bench.bake();
  // Without a site around it, the lab still takes the user's models.
  const openFirst = await offerSpecies(lab, bench).catch(() => undefined);
  if (!visitor.hasChosen) openFirst?.();
});
