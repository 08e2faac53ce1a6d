import type { Rule } from 'farfield';
import { nameOf, readRecipe, setInRecipe, tablesIn } from './recipe.ts';
import type { Table } from './toml_text.ts';

export type MemberKind = 'material' | 'species';

export const listOf = (kind: MemberKind) => (kind === 'material' ? 'materials' : 'species');

/** Which table of the recipe describes this material or species; -1 for one that the starter set supplies. */
export function indexOfMember(recipe: Table, kind: MemberKind, name: string): number {
  return tablesIn(recipe, listOf(kind)).findIndex((table) => nameOf(table) === name);
}

export function writeRule(text: string, kind: MemberKind, name: string, rule: Partial<Rule>): string {
  const index = indexOfMember(readRecipe(text), kind, name);
  const { treeLine, ...rest } = rule;
  return Object.entries({ ...rest, tree_line: treeLine }).reduce(
    (text, [key, value]) => (value === undefined ? text : setInRecipe(text, [listOf(kind), index, key], value)),
    text,
  );
}
