// Rules in world.toml. A member that the defaults or a base site supply has no table, so its changes go in [[rules]].
import type { Rule } from 'farfield';
import { indexOfMember, listOf, type Member, type MemberKind, tableOfMember } from './members.ts';
import { addToRecipe, readRecipe, setInRecipe, sourceOf, tablesIn, textAt } from './recipe.ts';
import type { Table } from './toml_text.ts';

const keysOfRule = { altitude: 'altitude', slope: 'slope', density: 'density', treeLine: 'tree_line' } as const;

/** False for what is only there for edits, or stands where a list says. */
export function hasRule(recipe: Table, { kind, name }: Member): boolean {
  const table = tableOfMember(recipe, kind, name) ?? {};
  if (['cobblestone', 'shingle', 'sand'].includes(name) && sourceOf(table) === '') return false;
  return !table.points && (table.placed !== false || (kind === 'species' && sourceOf(table).startsWith('starter:')));
}

export function writeRule(text: string, kind: MemberKind, name: string, rule: Partial<Rule>): string {
  const recipe = readRecipe(text);
  const changes = tablesIn(recipe, 'rules');
  const change = changes.findLastIndex((table) => textAt(table, kind) === name);
  const own = tableOfMember(recipe, kind, name);
  const inOwnTable = change < 0 && own && own.placed !== false;
  if (!inOwnTable && change < 0) text = addToRecipe(text, 'rules', { [kind]: name });
  const table = inOwnTable
    ? [listOf(kind), indexOfMember(recipe, kind, name)]
    : ['rules', change < 0 ? changes.length : change];
  return (Object.keys(rule) as (keyof Rule)[]).reduce(
    (text, field) => setInRecipe(text, [...table, keysOfRule[field]], rule[field]),
    text,
  );
}
