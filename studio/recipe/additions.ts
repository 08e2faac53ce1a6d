// What dropped files add to world.toml.
import type { FeatureKind, Source, SourceKind } from '../builder/index.ts';
import { fileName } from '../project/paths.ts';
import { addToRecipe, filesAt, nameOf, readRecipe, setInRecipe, tablesIn } from './recipe.ts';
import { indexOfMember, listOf, type Member, type MemberKind, tableOfMember } from './members.ts';
import { starterTable } from './starter_set.ts';
import type { Table } from './toml_text.ts';

/** A model may also be used as a prop. */
export type Use = SourceKind | 'prop';

/** A material or a model is only for the brushes, or lies or grows by itself beside or instead of the starter set. */
export type Placing = 'by hand' | 'beside' | 'instead';

export interface Addition {
  source: Source;
  /** Undefined leaves it out. */
  kind: Use | undefined;
  /** What a mask, a tree list or areas place. A name that the recipe lacks is of the starter set. */
  target?: Member;
  placing: Placing;
}

export const landKinds = ['island', 'valley', 'hills', 'plain'] as const;

export const demoRecipe = 'title = "The demo"\n\n[terrain]\ngenerate = "demo"\n';

export function generatedRecipe(kind: (typeof landKinds)[number], size: number, seed: number): string {
  const title = `${kind.charAt(0).toUpperCase()}${kind.slice(1)} ${seed}`;
  return `title = "${title}"\n\n[terrain]\ngenerate = "${kind}"\nsize = ${size}\nseed = ${seed}\n`;
}

export const memberKindOf = (kind: Use | undefined): MemberKind | undefined =>
  kind === 'material' ? 'material' : kind === 'model' ? 'species' : undefined;

/** Many models come as `scene.gltf` in a folder that has their name. */
export const nameOfSource = ({ path }: Source) => nameOf({ source: path.replace(/\/(scene|model)\.\w+$/i, '') });

/** Under a name that no other has. `inUse` are those of the world, with the starter set's. */
export function addMember(
  text: string,
  kind: MemberKind | 'prop',
  name: string,
  table: Table,
  inUse: readonly string[] = [],
): string {
  const list = kind === 'prop' ? 'props' : listOf(kind);
  const taken = [...inUse, ...tablesIn(readRecipe(text), list).map(nameOf)];
  let free = name;
  for (let count = 2; taken.includes(free); ++count) free = `${name} ${count}`;
  return addToRecipe(text, list, { ...table, name: free });
}

function placeBy(text: string, { kind, name }: Member, key: 'mask' | 'points', path: string): string {
  const before = tableOfMember(readRecipe(text), kind, name);
  if (!before) text = addToRecipe(text, listOf(kind), starterTable(kind, name));
  const table = [listOf(kind), indexOfMember(readRecipe(text), kind, name)];
  if (!before || before.placed === false) text = setInRecipe(text, [...table, 'add'], true);
  return setInRecipe(setInRecipe(text, [...table, 'placed'], undefined), [...table, key], path);
}

const featureTypes: Record<FeatureKind, string> = {
  roads: 'road',
  rivers: 'river',
  areas: 'area',
  lakes: 'lake',
  buildings: 'building',
  labels: 'label',
};

function addVectors(text: string, { kind, target }: Addition, source: string): string {
  if (kind === 'map' || kind === 'track')
    return setInRecipe(text, [kind], [...filesAt(readRecipe(text), kind), source]);
  if (!kind || !(kind in featureTypes)) return text;
  const cover = kind === 'areas' && target ? { [target.kind]: target.name } : {};
  return addToRecipe(text, 'features', { source, type: featureTypes[kind as FeatureKind], ...cover });
}

/** What was said of the earlier land does not hold for the new. */
function replaceLand(text: string, paths: string[]): string {
  const { terrain = {} } = readRecipe(text);
  text = setInRecipe(text, ['terrain', 'source'], paths.length === 1 ? paths[0] : paths);
  const stale = Object.keys(terrain).filter((key) => !['source', 'detail', 'drape'].includes(key));
  return stale.reduce((text, key) => setInRecipe(text, ['terrain', key], undefined), text);
}

/** `folder` is where the drop goes in the project: empty, or a name with its slash. */
export function addSources(
  text: string,
  additions: readonly Addition[],
  folder: string,
  inUse: readonly string[] = [],
): string {
  const ofKind = (...kinds: Use[]) => additions.filter(({ kind }) => kind && kinds.includes(kind));
  const pathOf = ({ source }: Addition) => folder + source.path;
  if (ofKind('elevation').length > 0) text = replaceLand(text, ofKind('elevation').map(pathOf));
  for (const photo of ofKind('orthophoto')) text = setInRecipe(text, ['terrain', 'drape'], pathOf(photo));
  for (const map of ofKind('land cover')) text = setInRecipe(text, ['land_cover'], pathOf(map));
  for (const sky of ofKind('sky')) text = setInRecipe(text, ['climate', 'sky'], pathOf(sky));
  for (const addition of ofKind('material', 'model')) {
    const { placing } = addition;
    const how = { 'by hand': { placed: false }, beside: { add: true }, instead: {} }[placing];
    const name = nameOfSource(addition.source);
    const clumping = placing === 'instead' ? 0.4 : undefined;
    text =
      addition.kind === 'material'
        ? addMember(text, 'material', name, { source: pathOf(addition), ...how }, inUse)
        : addMember(text, 'species', name, { model: pathOf(addition), ...how, clumping }, inUse);
  }
  for (const prop of ofKind('prop')) text = addMember(text, 'prop', nameOfSource(prop.source), { model: pathOf(prop) });
  for (const addition of ofKind('mask', 'tree list')) {
    if (!addition.target) throw new Error(`Choose what ${fileName(addition.source.path)} places.`);
    text = placeBy(text, addition.target, addition.kind === 'mask' ? 'mask' : 'points', pathOf(addition));
  }
  return additions.reduce((text, addition) => addVectors(text, addition, pathOf(addition)), text);
}
