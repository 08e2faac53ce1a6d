import type { WorldInfo } from 'farfield';
import { addToRecipe, readRecipe } from './recipe.ts';
import { indexOfMember, listOf, type MemberKind, memberKinds } from './members.ts';
import type { Table } from './toml_text.ts';

export const starterSet: Pick<WorldInfo, 'materials' | 'species'> = {
  materials: [
    'grass',
    'turf',
    'forest-floor',
    'scree',
    'rock',
    'snow',
    'cobblestone',
    'sand',
    'dry-grass',
    'dry-earth',
    'sandstone',
    'undergrowth',
    'tundra',
    'ice',
    'crops',
    'gravel',
    'asphalt',
    'railway',
  ],
  species: [
    'spruce',
    'larch',
    'pine',
    'beech',
    'birch',
    'bush',
    'boulder',
    'holm-oak',
    'cypress',
    'acacia',
    'scrub',
    'cactus',
    'palm',
    'rainforest-tree',
    'kapok',
    'tree-fern',
    'snag',
    'log',
    'crag',
    'sandstone-crag',
    'old-spruce',
    'young-spruce',
    'old-pine',
    'old-beech',
    'young-beech',
    'old-holm-oak',
    'young-holm-oak',
    'old-acacia',
    'old-rainforest-tree',
    'young-rainforest-tree',
  ],
};

export const starterTable = (kind: MemberKind, name: string): Table => ({
  [kind === 'material' ? 'source' : 'model']: `starter:${name}`,
});

/** Gives a member of the starter set a table that leaves the rest of the set in use, unless it has one. */
export function withStarterMember(text: string, kind: MemberKind, name: string): string {
  if (indexOfMember(readRecipe(text), kind, name) >= 0 || !starterSet[listOf(kind)].includes(name)) return text;
  return addToRecipe(text, listOf(kind), { ...starterTable(kind, name), placed: false });
}

/** A site with edits gets the starter members that they name. One that is built without needs to be told of them. */
export function withMembersOfEdits(text: string, edits: string): string {
  const names = new RegExp(`"(?:starter:)?(${[...starterSet.materials, ...starterSet.species].join('|')})"`, 'g');
  const named = [...new Set(Array.from(edits.matchAll(names), ([, name = '']) => name))].sort();
  return memberKinds.reduce(
    (text, kind) => named.reduce((text, name) => withStarterMember(text, kind, name), text),
    text,
  );
}
