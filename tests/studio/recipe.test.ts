import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Source } from '../../studio/builder/types.ts';
import { addSources } from '../../studio/recipe/additions.ts';
import { formOf, parseValue } from '../../studio/recipe/keys.ts';
import { mergeRecipes } from '../../studio/recipe/merge.ts';
import { addToRecipe, readRecipe, setInRecipe } from '../../studio/recipe/recipe.ts';
import { writeRule } from '../../studio/recipe/rules.ts';
import { commentsOf, type Path, type Value, valueAt } from '../../studio/recipe/toml_text.ts';

const byHand = `# My valley

title = 'Valley'   # shown in the tab

[terrain] # the land
source = "dem.tif"
spacing   = 2.0  # from the survey

# Grass first
[[materials]]
source = "grass"

[[materials]]
source = "rock"  # cliffs
slope = [
  35,  # measured
  90,
]
[materials.mask]
source = "rock.png" # painted

[climate]
haze = 1 # clear
`;

const inline = `terrain = "dem.tif" # land
climate.haze = 1 # clear
start = { eye = [0, 1, 2], at = [3, 4, 5] }
materials = [
  "grass", # base
  { source = "rock", slope = [35, 90] },
]
[species] # only one
model = "pine.glb"`;

test('changing a value in world.toml changes nothing but that value', () => {
  assert.equal(setInRecipe(byHand, ['terrain', 'spacing'], 4), byHand.replace('2.0', '4'));
  assert.equal(setInRecipe(byHand, ['terrain', 'spacing'], 2), byHand);
  assert.equal(setInRecipe(inline, ['start', 'at'], [6, 7, 8]), `${inline.replace('3, 4, 5', '6, 7, 8')}\n`);
});

test('a new key of world.toml goes at the end of its own table', () => {
  const added = (after: string, line: string) => byHand.replace(`${after}\n`, `${after}\n${line}\n`);
  assert.equal(setInRecipe(byHand, ['edits'], 'edits.jsonl'), added('in the tab', 'edits = "edits.jsonl"'));
  assert.equal(setInRecipe(byHand, ['materials', 0, 'slope'], [0, 9]), added('"grass"', 'slope = [0, 9]'));
  assert.equal(setInRecipe('[terrain]\nsize = 1\n', ['title'], 'A'), 'title = "A"\n\n[terrain]\nsize = 1\n');
  assert.equal(addToRecipe(byHand, 'species', { model: 'a.glb' }), `${byHand}\n[[species]]\nmodel = "a.glb"\n`);
});

test('every change to every style of world.toml reads back, and keeps all comments and all other values', () => {
  const changes: [Path, Value | undefined][] = [
    [['title'], 'A "b"\n\\ \u007f ü'],
    [['title'], undefined],
    [['terrain', 'spacing'], undefined],
    [
      ['terrain', 'source'],
      ['a.hgt', 'b.hgt'],
    ],
    [['climate', 'haze'], undefined],
    [['climate', 'clouds'], 1e-7],
    [
      ['start', 'eye'],
      [1, 2, 3],
    ],
    [
      ['materials', 0, 'altitude'],
      [0, 100],
    ],
    [
      ['materials', 1, 'slope'],
      [1, 2],
    ],
    [['materials', 1, 'slope'], undefined],
    [['materials', 1, 'mask'], 'other.png'],
    [['materials', 2], { source: 'sand', placed: false }],
    [['species', 0, 'density'], 0.5],
    [['tour', 0], { eye: [1, 2, 3], at: [4, 5, 6] }],
  ];
  const leaves = (value: unknown, path = ''): [string, unknown][] =>
    typeof value === 'object' && value
      ? Object.entries(value).flatMap(([key, item]) => leaves(item, `${path}${key}.`))
      : [[path, value]];
  for (const text of [byHand, inline, byHand.replaceAll('\n', '\r\n'), `\uFEFF${byHand}`]) {
    for (const [path, value] of changes) {
      const changed = setInRecipe(text, path, value);
      const others = (text: string) =>
        Object.fromEntries(leaves(readRecipe(text)).filter(([at]) => !at.startsWith(`${path.join('.')}.`)));
      assert.deepEqual(valueAt(readRecipe(changed), path), value, changed);
      assert.deepEqual(others(changed), others(text), changed);
      assert.deepEqual(commentsOf(changed).sort(), commentsOf(text).sort(), changed);
      assert.equal(/[^\r]\n/.test(changed), !text.includes('\r'), changed);
    }
  }
});

test('removing a table of world.toml takes its subtables, and leaves its comments', () => {
  for (const text of [byHand, inline]) {
    const changed = setInRecipe(text, ['materials', 1], undefined);
    assert.deepEqual(readRecipe(changed).materials, [{ source: 'grass' }]);
    assert.deepEqual(commentsOf(changed).sort(), commentsOf(text).sort());
  }
});

test('a mask that is only a name becomes a table when it gets its classes', () => {
  const text = setInRecipe('[[species]]\nmask = "cover.tif" # CORINE\n', ['species', 0, 'mask', 'classes'], [7]);
  assert.equal(text, '[[species]]\nmask = { source = "cover.tif", classes = [7] } # CORINE\n');
});

test('a world.toml that cannot be parsed is refused with its line', () => {
  assert.throws(() => setInRecipe('title = "A"\n[terrain\n', ['title'], 'B'), /world\.toml, line 2/);
});

test("Studio's changes and those made by hand meanwhile both survive, even when tables have moved", () => {
  let mine = setInRecipe(byHand, ['materials', 1, 'slope'], [20, 90]);
  mine = addToRecipe(setInRecipe(mine, ['climate', 'clouds'], 0.5), 'species', { model: 'pine.glb' }) + '# mine\n';
  const theirs = byHand
    .replace('# Grass first', '[[materials]]\nsource = "sand"\n# Grass next')
    .replace('haze = 1', 'haze = 3');
  const merged = mergeRecipes(byHand, mine, theirs);
  const { materials, climate, species } = readRecipe(merged);
  assert.deepEqual(materials, [
    { source: 'sand' },
    { source: 'grass' },
    { source: 'rock', slope: [20, 90], mask: { source: 'rock.png' } },
  ]);
  assert.deepEqual([climate, species], [{ haze: 3, clouds: 0.5 }, [{ model: 'pine.glb' }]]);
  assert.deepEqual(commentsOf(merged).sort(), [...commentsOf(theirs), 'mine'].sort());
  assert.equal(mergeRecipes(byHand, mine, merged), merged);
});

test('dropped elevation replaces generated land, and a mask or a tree list goes to what it places', () => {
  const source = (path: string): Source => ({ path, kinds: [], files: [path] });
  const text = addSources(
    '[terrain]\ngenerate = "island"\nseed = 3\ndetail = 2\n',
    [
      { source: source('trees.csv'), kind: 'tree list', placing: 'by hand', target: { kind: 'species', name: 'oak' } },
      { source: source('oak.glb'), kind: 'model', placing: 'by hand' },
      { source: source('a.hgt'), kind: 'elevation', placing: 'by hand' },
      { source: source('b.hgt'), kind: 'elevation', placing: 'by hand' },
      { source: source('rock.zip'), kind: 'material', placing: 'by hand' },
    ],
    'added/',
    ['rock'],
  );
  assert.deepEqual(readRecipe(text), {
    terrain: { detail: 2, source: ['added/a.hgt', 'added/b.hgt'] },
    species: [{ model: 'added/oak.glb', name: 'oak', points: 'added/trees.csv', add: true }],
    materials: [{ source: 'added/rock.zip', placed: false, name: 'rock 2' }],
  });
});

test('dropped land cover, a model and a mask join the starter set', () => {
  const source = (path: string): Source => ({ path, kinds: [], files: [path] });
  const text = addSources(
    '[terrain]\nsource = "a.hgt"\n',
    [
      { source: source('map.tif'), kind: 'land cover', placing: 'by hand' },
      { source: source('oak.glb'), kind: 'model', placing: 'beside' },
      { source: source('dunes.png'), kind: 'mask', placing: 'by hand', target: { kind: 'material', name: 'sand' } },
    ],
    '',
  );
  assert.deepEqual(readRecipe(text), {
    land_cover: 'map.tif',
    terrain: { source: 'a.hgt' },
    species: [{ model: 'oak.glb', name: 'oak', add: true }],
    materials: [{ source: 'starter:sand', mask: 'dunes.png', add: true }],
  });
});

test('dropped maps and tracks join their lists, and other vector files become features', () => {
  const added = (path: string, kind: Source['kinds'][number]) => ({
    source: { path, kinds: [kind], files: [path] },
    kind,
    placing: 'by hand' as const,
  });
  const woods = { ...added('woods.gpkg', 'areas'), target: { kind: 'species', name: 'pine' } } as const;
  const additions = [added('b.pbf', 'map'), added('walk.gpx', 'track'), woods];
  assert.deepEqual(readRecipe(addSources('map = "a.osm"\n[terrain]\nsource = "a.hgt"\n', additions, '')), {
    map: ['a.osm', 'b.pbf'],
    track: ['walk.gpx'],
    terrain: { source: 'a.hgt' },
    features: [{ source: 'woods.gpkg', type: 'area', species: 'pine' }],
  });
});

test('a typed correction becomes numbers, a choice or text', () => {
  const typed = {
    spacing: ' 2.5',
    raw_size: '513x257',
    height_range: '[-5, 900]',
    crs: 'EPSG:4326',
    classes: '7',
    paving: 'true',
    band: '',
  };
  const values = Object.entries(typed).map(([key, text]) => parseValue(text, formOf(key)));
  assert.deepEqual(values, [2.5, [513, 257], [-5, 900], 'EPSG:4326', [7], true, undefined]);
});

test('a rule goes into the table of its member, or else into one of [[rules]]', () => {
  let text = writeRule(byHand, 'material', 'rock', { slope: [40, 90] });
  assert.equal(readRecipe(text).rules, undefined);
  assert.deepEqual(valueAt(readRecipe(text), ['materials', 1, 'slope']), [40, 90]);
  text = writeRule(writeRule(text, 'species', 'larch', { density: 0.5 }), 'species', 'larch', { treeLine: 90 });
  assert.deepEqual(readRecipe(text).rules, [{ species: 'larch', density: 0.5, tree_line: 90 }]);
});
