// The builder's messages name the command's flags. In a project, the same settings are keys of world.toml.
import type { Note, RecipeKey } from './types.ts';

const terrainFlag =
  /--(spacing|height-range|height-scale|encoding|band|crs|nodata|voids|raw-size|raw-type|byte-order|bounds)\b/g;
const keyOfFlag = (flag: string) => flag.replaceAll('-', '_');

/** Of a dotted path such as "materials.0.tile_size". */
function recipeKeyOf(path: string): RecipeKey {
  const [, table, index, key = path] = /^(\w+)\.(?:(\d+)\.)?(.+)$/.exec(path) ?? [];
  return { ...(table ? { table: table as RecipeKey['table'] } : {}), ...(index ? { index: Number(index) } : {}), key };
}

/** Without `keys`, they are those that the text names. */
export function noteOf(text: string, keys?: string[]): Note {
  const named = [...text.matchAll(terrainFlag)].map(([, flag = '']) => `terrain.${keyOfFlag(flag)}`);
  return {
    text: text
      .replace(terrainFlag, (_, flag: string) => keyOfFlag(flag))
      .replace(/, or --(up [yz]|vertex-colors use)|--tree-height METRES, or |--biome or /g, ''),
    keys: [...new Set(keys ?? named)].map(recipeKeyOf),
  };
}
