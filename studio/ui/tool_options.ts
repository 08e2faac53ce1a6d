// Beside the tools: the options of the one in hand, or those of what is selected.
import type { Feature } from 'farfield';
import { html, nothing } from 'lit';
import { Check, Trash2 } from 'lucide';
import type { Draft } from '../editor/draft.ts';
import type { Workbench } from '../editor/workbench.ts';
import type { Editor } from '../page/editor.ts';
import { chooseFiles } from '../project/dropped_files.ts';
import { type Field, radiusRange, type Values } from '../tools/fields.ts';
import { type Tool, toolOf } from '../tools/table.ts';
import { button, keys, numberOf, segments, select, slider, textField } from './controls.ts';
import { showLibrary } from './library.ts';
import { memberPicture, moreTile, noneTile, palette, propPicture, stampPicture } from './palette.ts';

type Setter = (key: string, value: Values[string], final: boolean) => unknown;

function namesIn(value: unknown): string[] {
  const names = typeof value === 'object' && value && !Array.isArray(value) ? Object.keys(value) : [value ?? []].flat();
  return names.filter((name) => typeof name === 'string').map((name) => name.replace(/^starter:/, ''));
}

function memberField(
  editor: Editor,
  field: Extract<Field, { kind: 'material' | 'species' }>,
  values: Values,
  set: Setter,
) {
  const { kind, key, label, empty } = field;
  const chosen = namesIn(values[key]);
  const toggled = (name: string) => {
    if (kind === 'material' || !field.many) return name;
    const mix = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
    return mix.length > 0 ? mix : empty ? undefined : chosen;
  };
  const { materials, species } = editor.toolbox.members;
  const tiles = [...new Set(kind === 'material' ? materials : species)].map((name) => ({
    name,
    picture: memberPicture(editor, kind, name),
    chosen: chosen.includes(name),
    choose: () => set(key, toggled(name), true),
  }));
  const none = empty ? [noneTile(empty, chosen.length === 0, () => set(key, undefined, true))] : [];
  return palette(label, [...none, ...tiles, moreTile(() => showLibrary(editor, kind))]);
}

function propField(editor: Editor, { key, label }: Field, values: Values, set: Setter) {
  const tiles = (editor.toolbox.members.props ?? []).map(({ name }) => ({
    name,
    picture: propPicture(editor, name),
    chosen: values[key] === name,
    choose: () => set(key, name, true),
  }));
  const addOwn = async () => editor.addFiles(await chooseFiles({}));
  return palette(label, [...tiles, { ...moreTile(addOwn), name: 'Your glTF…' }]);
}

function stampField({ toolbox }: Editor, { key, label }: Field, values: Values, set: Setter) {
  const addOwn = async () => {
    const files = await chooseFiles({ accept: '.png' });
    const { readStamp } = await import('../tools/stamp_file.ts');
    for (const [name, file] of files) {
      const stamp = await readStamp(name, file);
      toolbox.stamps = [...toolbox.stamps.filter((other) => other.name !== stamp.name), stamp];
      set(key, stamp.name, true);
    }
  };
  const tiles = toolbox.stamps.map((stamp) => ({
    name: stamp.name,
    picture: stampPicture(stamp),
    chosen: values[key] === stamp.name,
    choose: () => set(key, stamp.name, true),
  }));
  return palette(label, [...tiles, { ...moreTile(addOwn), name: 'Your PNG…' }]);
}

function fieldOf(editor: Editor, field: Field, values: Values, set: Setter) {
  const { key, label } = field;
  const number = typeof values[key] === 'number' ? values[key] : undefined;
  switch (field.kind) {
    case 'slider':
      return slider(label, number ?? field.initial, field, (value, final) => set(key, value, final));
    case 'metres': {
      const enter = (text: string) => set(key, text.trim() === '' ? undefined : numberOf(text), true);
      return textField(label, String(number ?? ''), enter, { placeholder: field.empty, unit: 'm' });
    }
    case 'text': {
      const enter = (text: string) => set(key, text.trim() || (field.initial && values[key]), true);
      return textField(label, String(values[key] ?? ''), enter, { placeholder: field.empty });
    }
    case 'switch': {
      const choices = [
        [false, field.off],
        [true, field.on],
      ] as const;
      return segments(label, choices, values[key] === true, (on) => set(key, on || undefined, true));
    }
    case 'choice':
      return segments(label, field.choices, values[key] ?? field.choices[0]?.[0], (value) => set(key, value, true));
    case 'prop':
      return propField(editor, field, values, set);
    case 'stamp':
      return stampField(editor, field, values, set);
    default:
      return memberField(editor, field, values, set);
  }
}

function brushOptions(bench: Workbench, tool: Tool, set: Setter) {
  const { toolbox } = bench;
  const refreshing = (change: (value: number) => void) => (value: number) => {
    change(value);
    bench.gesture?.refresh?.();
  };
  const setOutlining = (outlining: boolean) => {
    toolbox.outlining = outlining;
    bench.tool = tool;
  };
  const shapes = [
    [false, 'Brush'],
    [true, 'Outline'],
  ] as const;
  const sizes =
    tool.gesture === 'brush' && toolbox.outlining
      ? slider(
          'Soft edge',
          toolbox.outlineEdge,
          { ...radiusRange, max: 500 },
          refreshing((edge) => (toolbox.outlineEdge = edge)),
        )
      : [
          slider(
            'Radius',
            toolbox.radius,
            radiusRange,
            refreshing((radius) => (toolbox.radius = radius)),
          ),
          slider('Softness', toolbox.softnessOf(tool), { min: 0, max: 1, step: 0.01, unit: 'share' }, (value) =>
            set('softness', value, true),
          ),
        ];
  return [tool.gesture === 'brush' ? segments('Shape', shapes, toolbox.outlining, setOutlining) : nothing, sizes];
}

function toolOptions(editor: Editor, bench: Workbench) {
  const { tool, toolbox, gesture } = bench;
  const set: Setter = (key, value) => {
    toolbox.choose(tool, key, value);
    gesture?.refresh?.();
  };
  const directions =
    tool.invert &&
    ([
      [false, tool.label],
      [true, tool.invert.label],
    ] as const);
  const values = toolbox.valuesOf(tool);
  return html`
    <h2>${tool.label} ${keys(tool.key)}</h2>
    ${
      gesture?.unfinished
        ? html`<div class="row">
            ${button('Finish', () => gesture.command('finish'), { icon: Check, main: true })}
            ${button('Cancel', () => gesture.command('cancel'))}
          </div>`
        : nothing
    }
    ${directions ? segments('Direction', directions, toolbox.inverted, (inverted) => (toolbox.inverted = inverted)) : nothing}
    ${tool.softness === undefined ? nothing : brushOptions(bench, tool, set)}
    ${tool.fields.map((field) => fieldOf(editor, field, values, set))}
  `;
}

/** A slider of the inspector that is being dragged. */
let adjusting: Draft | undefined;

function featureOptions(editor: Editor, bench: Workbench, feature: Feature) {
  const id = feature.id ?? '';
  const changed = (more: Values) =>
    Object.fromEntries(
      Object.entries<unknown>({ ...feature, ...more }).filter(([, value]) => value !== undefined),
    ) as unknown as Feature;
  const set: Setter = (key, value, final) => {
    if (!adjusting?.open) adjusting = bench.begin(`changing ${id}`);
    adjusting.set(changed({ [key]: value }));
    if (final) adjusting.finish();
  };
  const rename = async (text: string) => {
    const name = text.trim();
    if (name === id || name === '') return;
    if (bench.features.has(name)) throw new Error(`Something else is called "${name}".`);
    await bench.session.edit(`renaming ${id}`, { type: 'remove', id }, changed({ id: name }));
    bench.selection.select(name);
  };
  const layers = editor.layerNames.map((name) => [name, name ?? 'Base'] as const);
  return html`
    <h2>${toolOf(feature.type)?.label ?? feature.type}</h2>
    ${textField('Name', id, rename)}
    ${layers.length > 1 ? select('Layer', layers, feature.layer, (layer) => set('layer', layer, true)) : nothing}
    ${toolOf(feature.type)?.fields.map((field) => fieldOf(editor, field, feature as unknown as Values, set))}
    ${button('Remove', () => bench.selection.remove(), { icon: Trash2 })}
  `;
}

export function optionsPanel(editor: Editor, bench: Workbench) {
  const { feature, tree } = bench.selection;
  let content;
  if (feature) content = featureOptions(editor, bench, feature);
  else if (tree)
    content = html`<h2>${tree.species}</h2>
      <p class="dim">${tree.height.toFixed(1)} m tall</p>
      ${button('Remove', () => bench.selection.remove(), { icon: Trash2 })}`;
  else if (bench.tool.group !== 'view') content = toolOptions(editor, bench);
  return content ? html`<section class="card options" aria-label="Options">${content}</section>` : nothing;
}
