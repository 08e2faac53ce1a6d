import type { Rule } from 'farfield';
import { html, nothing } from 'lit';
import { anyHeight, ruleKnob } from '../../editor/knobs.ts';
import type { Workbench } from '../../editor/workbench.ts';
import type { Editor } from '../../page/editor.ts';
import type { Member } from '../../recipe/members.ts';
import { readRecipe } from '../../recipe/recipe.ts';
import { hasRule } from '../../recipe/rules.ts';
import { segments, slider, spanSlider } from '../controls.ts';
import { memberPicture, palette } from '../palette.ts';
import { recipeField } from './sources.ts';

let shown: Member = { kind: 'species', name: '' };

function ruleSliders({ viewer, session }: Workbench, { kind, name }: Member) {
  const rule = viewer.rule(kind, name);
  const turn =
    <Key extends keyof Rule>(key: Key) =>
    (value: Rule[Key], final: boolean) =>
      session.turn(ruleKnob(kind, name, key), value, final);
  const [min, max] = [Math.floor(viewer.world.low[1]) - 1, Math.ceil(viewer.world.high[1]) + 1];
  // A thumb at the end of its slider sets no limit, so that raised ground is still covered.
  const setAltitude = ([low, high]: readonly [number, number], final: boolean) =>
    turn('altitude')([low <= min ? -anyHeight : low, high >= max ? anyHeight : high], final);
  return html`
    ${spanSlider('Slope', rule.slope, { min: 0, max: 90, unit: '°' }, turn('slope'))}
    ${spanSlider('Altitude', rule.altitude, { min, max, unit: 'm' }, setAltitude)}
    ${
      kind === 'species'
        ? [
            slider('Density', rule.density ?? 1, { min: 0, max: 1, step: 0.01, unit: 'share' }, turn('density')),
            slider(
              'Tree line fades over',
              rule.treeLine ?? 0,
              { min: 0, max: 1000, step: 10, unit: 'm' },
              turn('treeLine'),
            ),
          ]
        : nothing
    }
  `;
}

export function rulesPanel(editor: Editor, bench: Workbench) {
  const { kind } = shown;
  const recipe = readRecipe(editor.recipe);
  const { materials, species } = bench.viewer.world;
  // The first material lies wherever no other does.
  const names = [...new Set(kind === 'material' ? materials.slice(1) : species)].filter((name) =>
    hasRule(recipe, { kind, name }),
  );
  const name = names.includes(shown.name) ? shown.name : names[0];
  const tiles = names.map((other) => ({
    name: other,
    picture: memberPicture(editor, kind, other),
    chosen: other === name,
    choose: () => (shown = { kind, name: other }),
  }));
  const kinds = [
    ['species', 'Plants'],
    ['material', 'Ground'],
  ] as const;
  return html`
    ${
      recipe.site
        ? nothing
        : html`${recipeField(editor, recipe, ['biome'])}
            <div class="columns">${['tree_line', 'snow_line'].map((key) => recipeField(editor, recipe, [key]))}</div>`
    }
    ${segments('Rules of', kinds, kind, (kind) => (shown = { kind, name: '' }))}
    ${palette(kind === 'material' ? `What covers the ${materials[0] ?? 'ground'}` : 'What grows by itself', tiles)}
    ${name === undefined ? html`<p class="dim">Nothing does.</p>` : ruleSliders(bench, { kind, name })}
  `;
}
