import { addToRecipe, type ListName, listNames, readRecipe, setInRecipe, sourceOf, tablesIn } from './recipe.ts';
import { commentsOf, isTable, type Path, type Table } from './toml_text.ts';

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Names for tables that survive the adding and removing of others. */
function identitiesOf(tables: Table[]): string[] {
  const names = tables.map((table) => sourceOf(table) || JSON.stringify(table));
  return names.map((name, index) => `${names.slice(0, index).filter((other) => other === name).length} ${name}`);
}

function mergeTable(text: string, path: Path, base: Table, mine: Table): string {
  for (const key of new Set([...Object.keys(base), ...Object.keys(mine)])) {
    const [before, after] = [base[key], mine[key]];
    if (same(before, after)) continue;
    const list = listNames.find((name) => name === key && path.length === 0);
    if (list) text = mergeList(text, list, tablesIn(base, list), tablesIn(mine, list));
    else if (path.length === 0 && isTable(after)) text = mergeTable(text, [key], isTable(before) ? before : {}, after);
    else if (key === 'climate' && isTable(before)) text = mergeTable(text, [key], before, {});
    else text = setInRecipe(text, [...path, key], after);
  }
  return text;
}

function mergeList(text: string, name: ListName, base: Table[], mine: Table[]): string {
  const [baseIds, myIds] = [identitiesOf(base), identitiesOf(mine)];
  const indexOf = (id = '') => identitiesOf(tablesIn(readRecipe(text), name)).indexOf(id);
  for (const id of baseIds.toReversed()) {
    if (!myIds.includes(id) && indexOf(id) >= 0) text = setInRecipe(text, [name, indexOf(id)], undefined);
  }
  for (const [index, table] of mine.entries()) {
    const [before, at] = [base[baseIds.indexOf(myIds[index] ?? '')], indexOf(myIds[index])];
    if (at >= 0) text = mergeTable(text, [name, at], before ?? {}, table);
    else if (!before) text = addToRecipe(text, name, table);
  }
  return text;
}

/** `theirs`, with every value that differs between `base` and `mine`, and every comment that is new in `mine`. */
export function mergeRecipes(base: string, mine: string, theirs: string): string {
  if (theirs === base || theirs === mine) return mine;
  if (mine === base) return theirs;
  const known = new Set([...commentsOf(base), ...commentsOf(theirs)]);
  const comments = commentsOf(mine).flatMap((comment) => (known.has(comment) ? [] : `\n# ${comment}\n`));
  return mergeTable(theirs, [], readRecipe(base), readRecipe(mine)) + comments.join('');
}
