// Rules in world.toml. A member that the default rules place has no table, so a change to its rule is kept in one with
// `placed = false`, which leaves the rest of the starter set as it is.
import type { Rule } from 'farfield';
import { indexOfMember, listOf, type Member, type MemberKind, memberKinds, tableOfMember } from './members.ts';
import { nameOf, readRecipe, setInRecipe, sourceOf, tablesIn } from './recipe.ts';
import { withStarterMember } from './starter_set.ts';
import type { Table } from './toml_text.ts';

const keysOfRule = { altitude: 'altitude', slope: 'slope', density: 'density', treeLine: 'tree_line' } as const;

function ruleIn(table: Table): Partial<Rule> {
  return Object.fromEntries(
    Object.entries(keysOfRule).flatMap(([field, key]) => (key in table ? [[field, table[key]]] : [])),
  );
}

const adjusts = (table: Table) =>
  table.placed === false && sourceOf(table).startsWith('starter:') && Object.keys(ruleIn(table)).length > 0;

/** False for what is only there for edits, or stands where a list says. */
export function hasRule(recipe: Table, { kind, name }: Member): boolean {
  const table = tableOfMember(recipe, kind, name);
  return table ? adjusts(table) || (table.placed !== false && !table.points) : name !== 'cobblestone';
}

/** The changes to default rules, which the builder leaves out of a site. */
export function adjustmentsIn(recipe: Table): (Member & { rule: Partial<Rule> })[] {
  return memberKinds.flatMap((kind) =>
    tablesIn(recipe, listOf(kind))
      .filter(adjusts)
      .map((table) => ({ kind, name: nameOf(table), rule: ruleIn(table) })),
  );
}

export function writeRule(text: string, kind: MemberKind, name: string, rule: Partial<Rule>): string {
  text = withStarterMember(text, kind, name);
  const index = indexOfMember(readRecipe(text), kind, name);
  if (index < 0) throw new Error(`Studio cannot tell which table of world.toml is ${name}. Give it that name there.`);
  return (Object.keys(rule) as (keyof Rule)[]).reduce(
    (text, field) => setInRecipe(text, [listOf(kind), index, keysOfRule[field]], rule[field]),
    text,
  );
}
