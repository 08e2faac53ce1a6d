import { nothing } from 'lit';
import { Waves } from 'lucide';
import { clouds, haze, type Knob, season, sunAzimuth, sunElevation, waterLevel } from '../../editor/knobs.ts';
import type { Workbench } from '../../editor/workbench.ts';
import type { Editor } from '../../page/editor.ts';
import { readRecipe } from '../../recipe/recipe.ts';
import { valueAt } from '../../recipe/toml_text.ts';
import type { Range } from '../../tools/fields.ts';
import { button, select, slider } from '../controls.ts';

const seasons = [
  ['date', 'By the date'],
  ['spring', 'Spring'],
  ['summer', 'Summer'],
  ['autumn', 'Autumn'],
  ['winter', 'Winter'],
] as const;

function water(editor: Editor, { viewer, session }: Workbench) {
  const [low, high] = [Math.floor(viewer.world.low[1]) - 1, Math.ceil(viewer.world.high[1])];
  const level = waterLevel.read(viewer);
  const set = (level: number | undefined, final = true) => session.turn(waterLevel, level, final);
  if (level === undefined)
    return button('Add a sea or lake', () => set(Math.round(low + (high - low) / 10)), { icon: Waves });
  const stated = valueAt(readRecipe(editor.recipe), ['climate', 'water_level']) !== undefined;
  return [
    slider('Water level', level, { min: Math.min(low, level), max: high, unit: 'm' }, set),
    stated ? button("Back to the land's own water", () => set(undefined)) : nothing,
  ];
}

export function skyPanel(editor: Editor, bench: Workbench) {
  const { viewer, session } = bench;
  const dial = (label: string, knob: Knob<number>, range: Range, shown = knob.read(viewer)) =>
    slider(label, shown, range, (value, final) => session.turn(knob, value, final));
  return [
    dial('Sun from', sunAzimuth, { min: 0, max: 360, unit: '°' }, (sunAzimuth.read(viewer) + 360) % 360),
    dial('Sun height', sunElevation, { min: -10, max: 90, unit: '°' }),
    dial('Clouds', clouds, { min: 0, max: 1, step: 0.01, unit: 'share' }),
    dial('Haze', haze, { min: 0, max: 10, step: 0.1, unit: '' }),
    select<string>('Season', seasons, season.read(viewer), (name) => session.turn(season, name, true)),
    water(editor, bench),
  ];
}
