import type { Guide, Name, Viewer } from '../src/index.ts';
import { find } from './dom.ts';
import { distanceText, titleOf } from './wording.ts';

const mostListed = 12;
const mostTracksOffered = 5;

/** With nothing typed: some tracks, and then the greatest places. */
function namesFor(guide: Guide, text: string): Name[] {
  const tracks = text.trim() ? [] : guide.names.filter(({ kind }) => kind === 'track').slice(0, mostTracksOffered);
  return [...new Set([...tracks, ...guide.find(text, mostListed)])].slice(0, mostListed);
}

/** Its distance tells two of one name apart. */
function optionOf(name: Name, index: number, viewer: Viewer): HTMLLIElement {
  const [[x, z] = [0, 0]] = name.points;
  const { eye } = viewer.camera;
  const about = `${name.kind}, ${distanceText(Math.hypot(x - eye[0], z - eye[2]))} away`;
  const option = Object.assign(document.createElement('li'), { id: `found-${index}`, role: 'option' });
  option.append(
    Object.assign(document.createElement('bdi'), { textContent: titleOf(name) }),
    Object.assign(document.createElement('small'), { textContent: about }),
  );
  return option;
}

export function connectSearch(viewer: Viewer, guide: Guide, world: HTMLElement, choose: (name: Name) => void): void {
  const input = find('#search input', HTMLInputElement);
  const list = find('#found', HTMLElement);
  let found: Name[] = [];
  let active = 0;
  const mark = (index: number) => {
    active = (index + found.length) % (found.length || 1);
    for (const [at, option] of [...list.children].entries()) option.ariaSelected = String(found[at] && at === active);
    input.setAttribute('aria-activedescendant', `found-${active}`);
    list.children[active]?.scrollIntoView({ block: 'nearest' });
  };
  const open = (isOpen: boolean) => {
    list.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
    if (!isOpen) return;
    found = namesFor(guide, input.value);
    list.replaceChildren(...found.map((name, index) => optionOf(name, index, viewer)));
    if (found.length === 0) list.append(Object.assign(document.createElement('li'), { textContent: 'No such name' }));
    mark(0);
  };
  const take = (name: Name | undefined) => {
    if (!name) return;
    input.value = '';
    choose(name);
  };
  for (const name of ['focus', 'input', 'blur']) input.addEventListener(name, () => open(name !== 'blur'));
  input.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') mark(active + (event.key === 'ArrowUp' ? -1 : 1));
    else if (event.key === 'Enter') take(found[active]);
    else if (event.key === 'Escape') world.focus();
    else return;
    event.preventDefault();
  });
  // The field keeps the focus, or the list would close before the click.
  list.addEventListener('mousedown', (event) => event.preventDefault());
  list.addEventListener('click', ({ target }) =>
    take(found[[...list.children].findIndex((one) => one.contains(target as Node))]),
  );
  world.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
  });
  open(false);
}
