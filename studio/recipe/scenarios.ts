import { addToRecipe, readRecipe, setInRecipe, tablesIn } from './recipe.ts';
import { isList, type Table } from './toml_text.ts';

const scenariosIn = (recipe: string) => tablesIn(readRecipe(recipe), 'scenarios');
const layersOf = ({ layers }: Table) => (isList(layers) ? layers : []);

export const isInScenario = (recipe: string, layer: string) =>
  scenariosIn(recipe).some((scenario) => layersOf(scenario).includes(layer));

/** Under its own name. Visitors start with the world without it. */
export function withScenario(recipe: string, layer: string): string {
  const first = { name: layer === 'Before' ? 'Now' : 'Before' };
  const begun = scenariosIn(recipe).length > 0 ? recipe : addToRecipe(recipe, 'scenarios', first);
  return addToRecipe(begun, 'scenarios', { name: layer, layers: [layer] });
}

/** A scenario that showed nothing else goes, and so does one that is then left alone. */
export function withoutScenario(recipe: string, layer: string): string {
  const text = scenariosIn(recipe).reduceRight((text, scenario, index) => {
    const others = layersOf(scenario).filter((other) => other !== layer);
    if (others.length === layersOf(scenario).length) return text;
    return others.length > 0
      ? setInRecipe(text, ['scenarios', index, 'layers'], others)
      : setInRecipe(text, ['scenarios', index], undefined);
  }, recipe);
  return scenariosIn(text).length === 1 ? setInRecipe(text, ['scenarios', 0], undefined) : text;
}
