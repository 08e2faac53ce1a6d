import { html, nothing } from 'lit';
import { FileCode, Trash2 } from 'lucide';
import type { Note, RecipeKey } from '../../builder/index.ts';
import type { Editor } from '../../page/editor.ts';
import { printValue, readingKeys } from '../../recipe/keys.ts';
import { filesAt, nameOf, readRecipe, setInRecipe, sourceOf, tablesIn, textAt } from '../../recipe/recipe.ts';
import { type Path, type Table, valueAt } from '../../recipe/toml_text.ts';
import { button, textField } from '../controls.ts';
import { keyField } from '../key_field.ts';
import { showLibrary } from '../library.ts';
import { showRecipeText } from '../recipe_text.ts';

const memberKeys = {
  materials: ['tile_size', 'relief', 'normals', 'paving', 'placed', 'add'],
  species: ['height', 'spacing', 'up', 'vertex_colors', 'placed', 'add'],
  props: ['height', 'up'],
  features: ['type', 'where', 'layer', 'crs'],
};

const featureKeys: Partial<Record<string, string[]>> = {
  road: ['width', 'material'],
  river: ['width', 'depth'],
  area: ['material', 'species', 'density'],
  lake: ['level', 'depth'],
  building: ['height', 'roof'],
  tree: ['species', 'height'],
  prop: ['model', 'yaw', 'scale'],
  label: ['text', 'rank'],
  track: ['text', 'color'],
};

export const assumptionsOf = (editor: Editor) =>
  editor.session.world?.site.notes.filter(({ keys }) => keys.length > 0) ?? [];

/** Changing it builds the world again. */
export function recipeField({ session }: Editor, recipe: Table, path: Path) {
  const key = String(path.at(-1));
  return keyField(key, valueAt(recipe, path), (value) =>
    session.rebuild(`changing ${key}`, (text) => setInRecipe(text, path, value)),
  );
}

function correction(editor: Editor, recipe: Table, { table, index, key }: RecipeKey) {
  // This stands for the whole list.
  if (!table && key === 'materials') return button('Add a material', () => showLibrary(editor));
  const path = [table, index, key].filter((step) => step !== undefined);
  return recipeField(editor, recipe, key === 'mask' ? [...path, 'classes'] : path);
}

function assumption(editor: Editor, recipe: Table, { text, keys }: Note) {
  // The fields take the place of what the note says in brackets about its keys.
  const asides = new RegExp(` \\((${keys.map(({ key }) => key).join('|')})\\b[^)]*\\)`, 'g');
  return html`<div class="assumption">
    <p>${text.replace(asides, '')}</p>
    ${keys.map((key) => correction(editor, recipe, key))}
  </div>`;
}

function member(editor: Editor, recipe: Table, list: keyof typeof memberKeys, table: Table, index: number) {
  const remove = () =>
    editor.session.rebuild(`removing ${nameOf(table)}`, (text) => setInRecipe(text, [list, index], undefined));
  // Such a table only names a member of the starter set.
  const keys =
    table.placed === false && sourceOf(table).startsWith('starter:')
      ? []
      : [...memberKeys[list], ...(featureKeys[textAt(table, 'type') ?? ''] ?? [])];
  return html`<wa-details summary=${nameOf(table)} appearance="plain">
    <div class="stack">
      <p class="dim">${sourceOf(table)}</p>
      ${keys.map((key) => recipeField(editor, recipe, [list, index, key]))}
      ${button('Remove', remove, { icon: Trash2 })}
    </div>
  </wa-details>`;
}

function listedFiles({ session }: Editor, recipe: Table, key: 'map' | 'track') {
  const paths = filesAt(recipe, key);
  return paths.map((path, index) => {
    const others = paths.length > 1 ? paths.toSpliced(index, 1) : undefined;
    const remove = () => session.rebuild(`removing ${path}`, (text) => setInRecipe(text, [key], others));
    return html`<wa-details summary=${path} appearance="plain"
      >${button('Remove', remove, { icon: Trash2 })}</wa-details
    >`;
  });
}

export function sourcesPanel(editor: Editor) {
  const recipe = readRecipe(editor.recipe);
  const assumptions = assumptionsOf(editor);
  const facts = editor.session.world?.site.notes.filter(({ keys }) => keys.length === 0) ?? [];
  const landKeys = textAt(recipe, 'terrain', 'generate')
    ? ['generate', 'size', 'seed', 'detail', 'lakes', 'streams']
    : recipe.site
      ? []
      : ['detail', 'lakes', 'streams', ...readingKeys];
  const land = printValue(recipe.site ?? valueAt(recipe, ['terrain', 'source']));
  const retitle = (title: string) =>
    editor.session.annotate('the title', (text) => setInRecipe(text, ['title'], title));
  return html`
    ${textField('Title', editor.title, retitle)} ${assumptions.map((note) => assumption(editor, recipe, note))}
    <div>
      <wa-details summary="Land" appearance="plain">
        <div class="stack">
          ${land ? html`<p class="dim">${land}</p>` : nothing}
          ${landKeys.map((key) => recipeField(editor, recipe, ['terrain', key]))}
          ${recipe.land_cover ? recipeField(editor, recipe, ['land_cover']) : nothing}
        </div>
      </wa-details>
      ${(['materials', 'species', 'props', 'features'] as const).map((list) => tablesIn(recipe, list).map((table, index) => member(editor, recipe, list, table, index)))}
      ${listedFiles(editor, recipe, 'map')} ${listedFiles(editor, recipe, 'track')}
      ${
        facts.length > 0
          ? html`<wa-details summary="What the builder found" appearance="plain"
              >${facts.map(({ text }) => html`<p class="dim">${text}</p>`)}</wa-details
            >`
          : nothing
      }
    </div>
    <div class="row">
      ${button('Edit world.toml', () => showRecipeText(editor), { icon: FileCode })}
      ${button('Build again', () => editor.session.rebuild('building', (text) => text))}
    </div>
  `;
}
