import type GUI from 'lil-gui';
import { type StressPath, stressPaths, type Viewer } from '../src/index.ts';
import type { Address } from './address.ts';
import { find } from './dom.ts';
import { addGraph } from './graph.ts';
import { addSetting, createPanel } from './setting_controls.ts';

/** Shown first; every other setting goes into a folder named by the first part of its key. */
const leading = ['quality', 'pixel_error', 'resolution', 'quality.fps'];

function addTimeOfDay(panel: GUI, address: Address): void {
  const today = new Date().toISOString().slice(0, 10);
  const setHour = (hour: number) => {
    address.set('sun.time', `${today}T${new Date(Math.round(hour * 60) * 60_000).toISOString().slice(11, 16)}`);
  };
  panel.add({ hour: 14 }, 'hour', 4, 22, 0.05).name('time of day').onChange(setHour);
}

async function showStress(viewer: Viewer, path: StressPath): Promise<void> {
  const { table, svg } = await viewer.stress(path);
  find('#report pre', HTMLElement).textContent = table;
  find('#report img', HTMLImageElement).src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  find('#report', HTMLDialogElement).showModal();
}

async function saveScreenshot(viewer: Viewer): Promise<void> {
  const href = URL.createObjectURL(await viewer.screenshot());
  Object.assign(document.createElement('a'), { href, download: `${document.title}.png` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Fills the panel from the engine's own table of settings. */
export function buildPanel(viewer: Viewer, address: Address, container: HTMLElement): void {
  const displays = new Map<string, (value: string) => void>();
  // Presets, automatic quality and the time of day each change other settings.
  const refresh = () => {
    for (const { key, value } of viewer.settings) displays.get(key)?.(value);
  };
  addGraph(viewer, container, refresh);
  const panel = createPanel(container);
  const { settings } = viewer;
  const groupOf = (key: string) => key.split('.')[0] ?? key;
  const folders = new Map<string, GUI>();
  const folderFor = (key: string) => {
    const shared = settings.filter((other) => groupOf(other.key) === groupOf(key)).length > 1;
    const name = shared ? groupOf(key).replaceAll('_', ' ') : 'picture';
    const folder = folders.get(name) ?? panel.addFolder(name).close();
    folders.set(name, folder);
    return folder;
  };
  const add = (folder: GUI, setting: (typeof settings)[number]) => {
    const { key } = setting;
    displays.set(
      key,
      addSetting(folder, setting, (value) => address.set(key, value), key.slice(key.indexOf('.') + 1)),
    );
  };
  for (const setting of settings) if (leading.includes(setting.key)) add(panel, setting);
  addTimeOfDay(panel, address);
  for (const setting of settings) if (!leading.includes(setting.key)) add(folderFor(setting.key), setting);

  const stress = panel.addFolder('stress paths').close();
  for (const path of stressPaths) stress.add({ run: () => void showStress(viewer, path) }, 'run').name(path);
  panel.add({ save: () => void saveScreenshot(viewer) }, 'save').name('Save a picture');
}
