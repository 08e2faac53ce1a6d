// Loaded for a world that has labels, tracks or scenarios.
import type { Guide, Name, Viewer } from '../src/index.ts';
import { find } from './dom.ts';
import { connectScenarios } from './scenarios.ts';
import { connectSearch } from './search.ts';
import { TrackPanel } from './track_panel.ts';
import { report } from './wording.ts';

/** A pointer that moves further is looking around. */
const slipPixels = 5;

function connectClicks(guide: Guide, world: HTMLElement, choose: (name: Name) => void): void {
  const nameAt = ({ x, y }: MouseEvent) => (document.pointerLockElement ? undefined : guide.nameAt(x, y));
  let pressed: PointerEvent | undefined;
  world.addEventListener('pointerdown', (event) => (pressed = event));
  world.addEventListener('pointermove', (event) => {
    if (pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) > slipPixels) pressed = undefined;
    world.style.cursor = event.buttons === 0 && nameAt(event) ? 'pointer' : '';
  });
  world.addEventListener('click', () => {
    const name = pressed && nameAt(pressed);
    if (name) choose(name);
  });
}

export async function connectNames(viewer: Viewer, world: HTMLElement): Promise<void> {
  const guide = await viewer.guide();
  const toggle = find('#search button', HTMLButtonElement);
  const panel = new TrackPanel(guide);
  const choose = (name: Name) => {
    guide.visible = true;
    panel.show(name.kind === 'track' ? name : undefined);
    guide.flyTo(name).catch(report);
    world.focus();
  };
  connectSearch(viewer, guide, world, choose);
  connectClicks(guide, world, choose);
  connectScenarios(viewer, guide);
  guide.avoid(document.querySelectorAll('h1, #place, #tools > nav, #search nav, #track, #map'));
  viewer.on('reopened', () => panel.measure());
  toggle.addEventListener('click', () => (guide.visible = !guide.visible));
  world.addEventListener('keydown', ({ code, ctrlKey, metaKey, altKey }) => {
    if (code === 'KeyN' && !(ctrlKey || metaKey || altKey)) toggle.click();
    if (code === 'Escape') guide.stop();
  });
  const show = () => {
    toggle.ariaPressed = String(guide.visible);
    for (const part of ['#search', '#help-names']) find(part, HTMLElement).hidden = guide.names.length === 0;
  };
  guide.addEventListener('change', show);
  show();
}
