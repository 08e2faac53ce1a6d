import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readRecipe } from '../../studio/recipe/recipe.ts';
import { isInScenario, withoutScenario, withScenario } from '../../studio/recipe/scenarios.ts';

test('layers become scenarios after one without them, and the last to go takes that one along', () => {
  const recipe = '# Mine\ntitle = "Valley"\n';
  const both = withScenario(withScenario(recipe, 'felling'), 'dam');
  const dam = { name: 'dam', layers: ['dam'] };
  assert.deepEqual(readRecipe(both).scenarios, [{ name: 'Before' }, { name: 'felling', layers: ['felling'] }, dam]);
  const one = withoutScenario(both, 'felling');
  assert.deepEqual(readRecipe(one).scenarios, [{ name: 'Before' }, dam]);
  assert.deepEqual([isInScenario(one, 'dam'), isInScenario(one, 'felling')], [true, false]);
  assert.equal(withoutScenario(one, 'dam').trim(), recipe.trim());
});
