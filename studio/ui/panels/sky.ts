import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { clouds, haze, type Knob, sunAzimuth, sunElevation, waterLevel } from '../../editor/knobs.ts';
import type { Workbench } from '../../editor/workbench.ts';
import type { Editor } from '../../page/editor.ts';
import type { Range } from '../../tools/fields.ts';
import { slider } from '../controls.ts';
import { attempt } from '../dialogs.ts';

export function skyPanel(_: Editor, { viewer, session }: Workbench) {
  const dial = (label: string, knob: Knob<number>, range: Range, shown = knob.read(viewer)) =>
    slider(label, shown, range, (value, final) => session.turn(knob, value, final));
  const [low, high] = [Math.floor(viewer.world.low[1]) - 1, Math.ceil(viewer.world.high[1])];
  const level = waterLevel.read(viewer);
  const toggleWater = () =>
    session.turn(waterLevel, level === undefined ? Math.round(low + (high - low) / 10) : undefined, true);
  const setLevel = (value: number, final: boolean) => session.turn(waterLevel, value, final);
  return html`
    ${dial('Sun from', sunAzimuth, { min: 0, max: 360, unit: '°' }, (sunAzimuth.read(viewer) + 360) % 360)}
    ${dial('Sun height', sunElevation, { min: -10, max: 90, unit: '°' })}
    ${dial('Clouds', clouds, { min: 0, max: 1, step: 0.01, unit: 'share' })}
    ${dial('Haze', haze, { min: 0, max: 10, step: 0.1, unit: '' })}
    <wa-switch size="s" .checked=${live(level !== undefined)} @change=${() => attempt(toggleWater)}
      >Sea or lake</wa-switch
    >
    ${level === undefined ? nothing : slider('Water level', level, { min: Math.min(low, level), max: high, unit: 'm' }, setLevel)}
  `;
}
