import type GUI from 'lil-gui';
import { messageOf } from '../src/errors.ts';
import { type SettingInfo, type StressPath, stressPaths } from '../src/types.ts';
import type { Viewer } from '../src/viewer.ts';
import { find, saveAs } from './dom.ts';
import { addGraph } from './graph.ts';
import { addSetting, createPanel, type SettingControl, type Span } from './setting_controls.ts';

/** Shown first; every other setting goes into a folder named by the first part of its key. */
const leading = ['quality', 'pixel_error', 'resolution', 'quality.fps'];

/** Returns a function that shows the sun's present hour. */
function addTimeOfDay(panel: GUI, viewer: Viewer): () => void {
  const state = { hour: 0 };
  /** The slider moves the clock, and keeps the date and the zone. */
  const moment = () => /^(.{10}).(\d\d):(\d\d)(?::\d\d)?(.*)$/.exec(viewer.get('sun.time')) ?? [];
  const setHour = (hour: number) => {
    const [, date = new Date().toISOString().slice(0, 10), , , zone = ''] = moment();
    const clock = new Date(Math.round(hour * 60) * 60_000).toISOString().slice(11, 16);
    viewer.set('sun.time', `${date}T${clock}${zone}`);
  };
  const controller = panel.add(state, 'hour', 0, 23.95, 0.05).decimals(2).name('time of day').onChange(setHour);
  return () => {
    const [, , hours, minutes] = moment();
    state.hour = hours ? Number(hours) + Number(minutes) / 60 : viewer.sunlight.solarHour;
    controller.updateDisplay();
  };
}

async function showStress(viewer: Viewer, path: StressPath): Promise<void> {
  const { table, svg } = await viewer.stress(path);
  find('#report pre', HTMLElement).textContent = table;
  find('#report img', HTMLImageElement).src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  find('#report', HTMLDialogElement).showModal();
}

async function saveScreenshot(viewer: Viewer): Promise<void> {
  saveAs(await viewer.screenshot(), `${document.title}.png`);
}

/** Returns a function that shows the present values. */
function addSettings(panel: GUI, viewer: Viewer): () => void {
  const { settings, world } = viewer;
  const groupOf = (key: string) => key.split('.')[0] ?? key;
  const folders = new Map<string, GUI>();
  const folderFor = (key: string) => {
    const shared = settings.filter((other) => groupOf(other.key) === groupOf(key)).length > 1;
    const name = shared ? groupOf(key).replaceAll('_', ' ') : 'picture';
    const folder = folders.get(name) ?? panel.addFolder(name).close();
    folders.set(name, folder);
    return folder;
  };
  const spans: Record<string, Span> = {
    'water.level': [world.low[1] - 1, world.high[1] + 1],
    'sky.cloud_base': [world.low[1], world.high[1] + 4000],
    'sun.speed': [0, 2880],
  };
  const controls = new Map<string, SettingControl>();
  const add = (folder: GUI, setting: SettingInfo) => {
    const { key } = setting;
    const label = key.slice(key.indexOf('.') + 1);
    const span = spans[key];
    controls.set(
      key,
      addSetting(folder, setting, (value) => viewer.set(key, value), { label, span }),
    );
  };
  for (const setting of settings) if (leading.includes(setting.key)) add(panel, setting);
  const showHour = addTimeOfDay(panel, viewer);
  for (const setting of settings) if (!leading.includes(setting.key)) add(folderFor(setting.key), setting);
  return () => {
    for (const { key, value } of viewer.settings) controls.get(key)?.show(value);
    showHour();
  };
}

/** Fills the panel from the engine's own table of settings. `message` is for what goes wrong. */
export function buildPanel(viewer: Viewer, container: HTMLElement, message: HTMLElement): void {
  const panel = createPanel(container);
  // Presets, automatic quality, the time of day and the address each change other settings.
  const refresh = addSettings(panel, viewer);
  addGraph(viewer, container, refresh);
  const addButton = (folder: GUI, name: string, work: () => Promise<void>) => {
    const run = () => {
      message.textContent = '';
      work().catch((error: unknown) => (message.textContent = messageOf(error)));
    };
    folder.add({ run }, 'run').name(name);
  };
  const stress = panel.addFolder('stress paths').close();
  for (const path of stressPaths) addButton(stress, path, () => showStress(viewer, path));
  addButton(panel, 'Save a picture', () => saveScreenshot(viewer));
}
