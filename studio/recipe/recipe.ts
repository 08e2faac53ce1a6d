// world.toml as Studio reads and changes it, with the shorthands that the builder accepts.
import {
  asListOfTables,
  isList,
  isTable,
  type Path,
  patchToml,
  readToml,
  type Table,
  type Value,
  valueAt,
} from './toml_text.ts';

export const recipePath = 'world.toml';

export const listNames = [
  'materials',
  'species',
  'props',
  'features',
  'rules',
  'tour',
  'credits',
  'scenarios',
] as const;
export type ListName = (typeof listNames)[number];

/** Text may stand for a table that has only this key. */
const firstKeys: Partial<Record<string, string>> = {
  terrain: 'source',
  materials: 'source',
  species: 'model',
  props: 'model',
  credits: 'title',
  mask: 'source',
};

function spelledOut(name: string, value: Value): Value {
  const key = firstKeys[name];
  return key && typeof value === 'string' ? { [key]: value } : value;
}

/** The page reads the same text each time that it is drawn. */
const recent = new Map<string, Table>();

/** With every list a list, and every table a table. */
export function readRecipe(text: string): Table {
  const recipe = recent.get(text) ?? spellOut(text);
  if (recent.size > 4) recent.clear();
  recent.set(text, recipe);
  return recipe;
}

function spellOut(text: string): Table {
  const recipe = { ...readToml(text) };
  for (const name of listNames) {
    const value = recipe[name];
    if (value !== undefined) recipe[name] = (isList(value) ? value : [value]).map((item) => spelledOut(name, item));
  }
  if (recipe.terrain) recipe.terrain = spelledOut('terrain', recipe.terrain);
  return recipe;
}

export function tablesIn(recipe: Table, name: ListName): Table[] {
  const list = recipe[name];
  return isList(list) ? list.filter(isTable) : [];
}

export function textAt(recipe: Table, ...path: Path): string | undefined {
  const value = valueAt(recipe, path);
  return typeof value === 'string' ? value : undefined;
}

/** Sets or removes one value. */
export function setInRecipe(text: string, path: Path, value: Value | undefined): string {
  const name = String(path[0]);
  const inList = typeof path[1] === 'number';
  if (inList) text = asListOfTables(text, name);
  for (let depth = 1; depth < path.length; ++depth) {
    const table = path.slice(0, depth);
    const written = valueAt(readToml(text), table);
    const key = String(table.findLast((step) => typeof step === 'string'));
    if (typeof written === 'string') text = patchToml(text, table, spelledOut(key, written));
  }
  return patchToml(text, path, value);
}

/** The files of a key that takes one or a list. */
export const filesAt = (recipe: Table, key: 'map' | 'track') => [recipe[key] ?? []].flat().map(String);

export function addToRecipe(text: string, name: ListName, table: Table): string {
  return setInRecipe(text, [name, tablesIn(readRecipe(text), name).length], table);
}

/** The file, folder or `starter:NAME` of a material or a species. */
export const sourceOf = (table: Table) =>
  textAt(table, 'source') ?? textAt(table, 'model') ?? textAt(table, 'color_map') ?? '';

/** What the builder calls a material or a species. */
export function nameOf(table: Table): string {
  const last =
    sourceOf(table)
      .split(/[/\\:]/)
      .findLast(Boolean) ?? '';
  return textAt(table, 'name') ?? last.replace(/\.\w+$/, '');
}
