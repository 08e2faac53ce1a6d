import { html, nothing } from 'lit';
import { X } from 'lucide';
import { recall, retain } from '../page/preferences.ts';
import { iconButton, keys } from './controls.ts';
import { showDialog } from './dialogs.ts';

const sections: Record<string, [keys: string, does: string][]> = {
  Camera: [
    ['Right drag', 'Look around'],
    ['W+A+S+D', 'Fly; faster with Shift'],
    ['E+Q', 'Rise and sink'],
    ['Wheel', 'Go nearer to the pointer'],
    ['Middle drag', 'Slide the ground'],
    ['Alt+Drag', 'Circle a place'],
    ['Arrows', 'Turn'],
    ['Home', 'Back to the start'],
    ['G', 'Walk, and return'],
  ],
  Tools: [
    ['[+]', 'Smaller or larger brush'],
    ['Ctrl+Drag', 'Do the opposite'],
    ['Shift+Drag', 'Smooth'],
    ['Space', 'Click without a mouse'],
    ['Enter', 'Finish a road or an outline'],
    ['Esc', 'Cancel'],
    ['Delete', 'Remove the point or selection'],
    ['Ctrl+Z', 'Undo'],
    ['Ctrl+Shift+Z', 'Redo'],
  ],
};

export function showHelp(): void {
  const section = ([title, rows]: [string, [string, string][]]) =>
    html`<section>
      <h3>${title}</h3>
      <dl class="keys">
        ${rows.map(
          ([key, does]) =>
            html`<dt>${keys(key)}</dt>
              <dd>${does}</dd>`,
        )}
      </dl>
    </section>`;
  const body = () => html`
    <div class="columns">${Object.entries(sections).map(section)}</div>
    <p class="dim">
      On a touch screen, one finger uses the tool, and two slide, turn and zoom. With a pen, fingers only move the
      camera.
    </p>
  `;
  showDialog('Keys', body, { width: 720 });
}

export function firstHint() {
  if (recall('hint') === 'seen') return nothing;
  const steps = matchMedia('(pointer: coarse)').matches
    ? [
        ['One finger', 'raises a hill'],
        ['Two fingers', 'slide, turn and zoom'],
        ['Walk', 'puts you on the ground'],
      ]
    : [
        ['Drag', 'raises a hill'],
        ['Right drag', 'looks around'],
        ['W+A+S+D', 'flies'],
        ['G', 'walks'],
      ];
  return html`<aside class="card first-hint" aria-label="First steps">
    ${steps.map(([key = '', does]) => html`<span><span>${keys(key)}</span>${does}</span>`)}
    ${iconButton('Close the hint', X, () => retain('hint', 'seen'))}
  </aside>`;
}
