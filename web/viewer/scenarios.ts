import type { Guide, Viewer } from '../src/index.ts';
import { find } from './dom.ts';
import { report } from './wording.ts';

/** A button for each scenario. */
export function connectScenarios(viewer: Viewer, guide: Guide): void {
  const bar = find('#scenarios', HTMLElement);
  const buttonOf = (name: string) => {
    const button = Object.assign(document.createElement('button'), { textContent: name, title: name, dir: 'auto' });
    button.addEventListener('click', () => {
      bar.ariaBusy = 'true';
      void guide
        .showScenario(name)
        .catch(report)
        .finally(() => (bar.ariaBusy = 'false'));
    });
    return button;
  };
  let listed = '';
  const show = () => {
    const { scenarios } = viewer.world;
    // The buttons stay, and so does the focus.
    if (listed !== JSON.stringify(scenarios)) bar.replaceChildren(...scenarios.map(buttonOf));
    listed = JSON.stringify(scenarios);
    bar.hidden = scenarios.length === 0;
    for (const button of bar.children) button.ariaPressed = String(button.textContent === guide.scenario);
  };
  viewer.on('reopened', show);
  show();
}
