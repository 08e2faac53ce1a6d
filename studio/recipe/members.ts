// A world's materials and species are its members.
import { nameOf, tablesIn } from './recipe.ts';
import type { Table } from './toml_text.ts';

export const memberKinds = ['material', 'species'] as const;
export type MemberKind = (typeof memberKinds)[number];

export interface Member {
  kind: MemberKind;
  name: string;
}

export const listOf = (kind: MemberKind) => (kind === 'material' ? 'materials' : 'species');

/** Which table of the recipe describes it; -1 for one that the starter set supplies. */
export function indexOfMember(recipe: Table, kind: MemberKind, name: string): number {
  return tablesIn(recipe, listOf(kind)).findIndex((table) => nameOf(table) === name);
}

export const tableOfMember = (recipe: Table, kind: MemberKind, name: string): Table | undefined =>
  tablesIn(recipe, listOf(kind))[indexOfMember(recipe, kind, name)];
