import { type ControlMode, type Credit, FarfieldWorld, type Viewer } from '../src/index.ts';
import { Address } from './address.ts';
import { find } from './dom.ts';
import { showMap } from './map.ts';

const world = find('farfield-world', FarfieldWorld);

function creditItem({ title, author, license, url }: Credit): HTMLLIElement {
  const item = document.createElement('li');
  // A credit comes from a user's file, and only a web address may become a link.
  const link = { href: url, textContent: title || url, rel: 'noopener noreferrer', target: '_blank' };
  item.append(/^https?:\/\//i.test(url) ? Object.assign(document.createElement('a'), link) : title);
  item.append(author && ` by ${author}`, license && `, ${license}`);
  return item;
}

function describePlace(viewer: Viewer): string {
  const [x, y, z] = viewer.camera.eye;
  const altitude = `${y.toFixed(0)} m`;
  if (!viewer.world.georeferenced) return `x ${x.toFixed(0)}, z ${z.toFixed(0)}, ${altitude}`;
  const { lon, lat } = viewer.lonLatOf(x, z);
  return `${Math.abs(lat).toFixed(4)}° ${lat < 0 ? 'S' : 'N'}, ${Math.abs(lon).toFixed(4)}° ${lon < 0 ? 'W' : 'E'}, ${altitude}`;
}

function connectModes(viewer: Viewer): void {
  const buttons = [...document.querySelectorAll<HTMLButtonElement>('#modes button')];
  const place = find('#place', HTMLElement);
  const show = () => {
    const { controls } = viewer;
    for (const button of buttons) button.ariaPressed = String(button.value === controls);
    place.textContent = describePlace(viewer);
  };
  for (const button of buttons) {
    button.addEventListener('click', () => {
      viewer.controls = button.value as ControlMode;
      show();
    });
  }
  viewer.on('frame', show);
  world.addEventListener('keydown', ({ code, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey) return;
    if (code.startsWith('Digit')) buttons[Number(code.slice(5)) - 1]?.click();
    if (code === 'KeyR') viewer.camera = viewer.world.start;
  });
}

function connectPanel(viewer: Viewer, address: Address): void {
  const button = find('#open-panel', HTMLButtonElement);
  const panel = find('#panel', HTMLElement);
  let built: Promise<void> | undefined;
  button.addEventListener('click', () => {
    viewer.measuring = !panel.toggleAttribute('hidden');
    button.ariaExpanded = String(viewer.measuring);
    // Setting anything draws a few frames, so that a still scene has figures to show.
    viewer.set('quality', viewer.get('quality'));
    built ??= import('./panel.ts').then(({ buildPanel }) => buildPanel(viewer, address, panel));
  });
}

function start(viewer: Viewer): void {
  Object.assign(globalThis, { viewer });
  connectPanel(viewer, new Address(viewer));
  connectModes(viewer);
  const tour = find('#tour', HTMLButtonElement);
  tour.hidden = !viewer.world.hasTour;
  tour.addEventListener('click', () => viewer.playTour());
  const help = find('#help', HTMLDialogElement);
  find('#open-help', HTMLButtonElement).addEventListener('click', () => help.showModal());
  find('#credits', HTMLElement).prepend(...viewer.world.credits.map(creditItem));

  // After a click on a tool the keys steer again. A button that was reached by Tab keeps the focus.
  for (const tool of document.querySelectorAll<HTMLElement>('#modes, #actions, #map')) {
    tool.addEventListener('click', ({ detail }) => detail > 0 && !help.open && world.focus());
  }
  help.addEventListener('close', () => world.focus());
  find('#tools', HTMLElement).hidden = false;
  if (parent === self) world.focus();
  // The map's tiles wait for those of the first picture. If one fails, the viewer has said so already.
  viewer.on('ready', () => void showMap(viewer).catch(() => undefined));
}

find('#unstarted', HTMLElement).remove();
world.addEventListener('open', () => world.viewer && start(world.viewer));
world.src = './';
