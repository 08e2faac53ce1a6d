import { type Credit, FarfieldWorld, type Viewer, type WorldInfo } from '../src/index.ts';
import { Address } from './address.ts';
import { find } from './dom.ts';
import { keepKeysSteering } from './focus.ts';
import { connectMap } from './map.ts';
import { connectPanel } from './panel_switch.ts';
import { connectStick, connectTravel } from './travel.ts';

const world = find('farfield-world', FarfieldWorld);

function creditItem({ title, author, license, url }: Credit): HTMLLIElement {
  const item = document.createElement('li');
  // A credit comes from a user's file, and only a web address may become a link.
  const link = { href: url, textContent: title || url, rel: 'noopener noreferrer', target: '_blank' };
  item.append(/^https?:\/\//i.test(url) ? Object.assign(document.createElement('a'), link) : title);
  item.append(author && ` by ${author}`, license && `, ${license}`);
  return item;
}

function describeWorld({ title, credits }: WorldInfo): void {
  if (title) for (const heading of document.querySelectorAll('title, h1, #help h2')) heading.textContent = title;
  find('#credits', HTMLElement).replaceChildren(...credits.map(creditItem));
}

/** Their tools wait for the first picture, and a world without any never loads them. */
function connectNamesOnceNeeded(viewer: Viewer): void {
  const stops = (['ready', 'reopened', 'edit'] as const).map((event) =>
    viewer.on(event, (detail) => {
      const added = detail && 'added' in detail && detail.added.some(({ type }) => ['label', 'track'].includes(type));
      if (!added && !viewer.world.hasNames && viewer.world.scenarios.length === 0) return;
      for (const stop of stops) stop();
      import('./names.ts').then(({ connectNames }) => connectNames(viewer, world)).catch(console.warn);
    }),
  );
}

function start(viewer: Viewer): void {
  Object.assign(globalThis, { viewer });
  const tools = find('#tools', HTMLElement);
  new Address(viewer);
  connectPanel(viewer, world);
  connectTravel(viewer, world);
  connectStick(viewer, world);
  connectMap(viewer);
  connectNamesOnceNeeded(viewer);
  keepKeysSteering(world, tools);
  find('#open-help', HTMLElement).addEventListener('click', () => find('#help', HTMLDialogElement).showModal());
  describeWorld(viewer.world);
  viewer.on('reopened', describeWorld);
  tools.hidden = false;
  if (parent === self) world.focus();
}

for (const name of ['ready', 'error']) world.addEventListener(name, () => document.querySelector('#loading')?.remove());
world.addEventListener('open', () => world.viewer && start(world.viewer));
world.src = './';
