import type { Feature } from 'farfield';
import { html, nothing } from 'lit';
import { Eye, EyeOff, Shapes, ToggleLeft, ToggleRight } from 'lucide';
import type { Workbench } from '../../editor/workbench.ts';
import type { Editor } from '../../page/editor.ts';
import { isInScenario, withoutScenario, withScenario } from '../../recipe/scenarios.ts';
import { toolOf } from '../../tools/table.ts';
import { icon, iconButton, textField } from '../controls.ts';
import { attempt } from '../dialogs.ts';

/** The newest of a layer. The others are selected in the world. */
const mostListed = 40;

const counted = (count: number, thing: string) => `${count} ${thing}${count === 1 ? '' : 's'}`;

function featureRow(bench: Workbench, feature: Feature) {
  const selected = bench.selection.feature === feature;
  return html`<button class="item" aria-pressed=${selected} @click=${() => attempt(() => bench.reveal(feature))}>
    ${icon(toolOf(feature.type)?.icon ?? Shapes)}<span class="name"
      >${('text' in feature ? feature.text : undefined) ?? feature.id}</span
    >
  </button>`;
}

function scenarioButton({ recipe, session }: Editor, name: string) {
  const published = isInScenario(recipe, name);
  const change = (text: string) => (published ? withoutScenario : withScenario)(text, name);
  const label = published ? `Do not let visitors switch ${name}` : `Let visitors switch ${name}`;
  return iconButton(label, published ? ToggleRight : ToggleLeft, () => session.annotate('the scenarios', change));
}

function layerRows(editor: Editor, bench: Workbench, name: string | undefined) {
  const { toolbox, contents } = bench;
  const { hidden = false, strokes = 0 } = contents.layers.get(name) ?? {};
  const features = [...contents.features.values()].filter(({ layer }) => layer === name);
  const toggle = (name: string) =>
    bench.edit(`${hidden ? 'showing' : 'hiding'} ${name}`, { type: 'layer', name, hidden: !hidden });
  return html`<div class="layer">
    <div class="row">
      <button class="item" aria-pressed=${toolbox.layer === name} @click=${() => attempt(() => (toolbox.layer = name))}>
        <strong class="name">${name ?? 'Base'}</strong><span class="dim">${counted(strokes, 'stroke')}</span>
      </button>
      ${name === undefined ? nothing : scenarioButton(editor, name)}
      ${name === undefined ? nothing : iconButton(`${hidden ? 'Show' : 'Hide'} ${name}`, hidden ? EyeOff : Eye, () => toggle(name))}
    </div>
    <div class="features">
      ${hidden ? nothing : features.slice(-mostListed).map((feature) => featureRow(bench, feature))}
      ${features.length > mostListed ? html`<p class="dim">and ${features.length - mostListed} earlier</p>` : nothing}
    </div>
  </div>`;
}

export function layersPanel(editor: Editor, bench: Workbench) {
  const create = (text: string) => {
    const name = text.trim();
    if (name === '') return;
    bench.toolbox.layer = name;
    if (!bench.contents.layers.has(name)) bench.edit(`adding ${name}`, { type: 'layer', name, hidden: false });
  };
  return html`
    <p class="dim">
      New edits go into the marked layer. A hidden layer keeps its edits, and is left out of the site. One that visitors
      may switch is published as a scenario.
    </p>
    <div>${editor.layerNames.map((name) => layerRows(editor, bench, name))}</div>
    ${textField('New layer', '', create, { placeholder: 'A name, then Enter' })}
  `;
}
