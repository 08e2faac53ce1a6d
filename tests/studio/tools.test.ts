import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Edit, Tree } from 'farfield';
import { Draft } from '../../studio/editor/draft.ts';
import type { Vec2 } from '../../studio/editor/vectors.ts';
import { View } from '../../studio/editor/view.ts';
import { Brushing } from '../../studio/tools/brushing.ts';
import { Carving } from '../../studio/tools/carving.ts';
import { contentsOf } from '../../studio/tools/features.ts';
import type { Bench, Gesture, Pointer } from '../../studio/tools/gesture.ts';
import { Outlining } from '../../studio/tools/outlining.ts';
import { Selecting } from '../../studio/tools/selecting.ts';
import { toolOf, tools } from '../../studio/tools/table.ts';
import { Toolbox } from '../../studio/tools/toolbox.ts';

const tool = (id: string) => toolOf(id) ?? assert.fail(id);
const at = (x: number, z: number, more: Partial<Pointer> = {}): Pointer => ({
  screen: [x, z],
  ground: [x, 0, z],
  ...more,
});

/** Level ground seen from above, at a metre a pixel. `done` gives the list of edits. */
function table(edits: Edit[] = [], tree?: Tree) {
  const toolbox = new Toolbox();
  toolbox.members = { materials: ['grass', 'rock', 'cobblestone'], species: ['spruce', 'birch'] };
  toolbox.radius = 10;
  let queue = Promise.resolve();
  const viewer = {
    edit: (edit: unknown) => Promise.resolve(void edits.push(edit as Edit)),
    amend: (edit: Edit) => Promise.resolve(void edits.splice(-1, 1, edit)),
    undo: () => Promise.resolve(edits.pop() !== undefined),
  };
  const bench: Bench = {
    toolbox,
    get features() {
      return contentsOf(edits).features;
    },
    isHidden: (layer) => contentsOf(edits).layers.get(layer)?.hidden ?? false,
    begin: () => new Draft({ inTurn: (work) => (queue = queue.then(() => work(viewer))), ended: () => undefined }),
    edit: (_, ...added) => void edits.push(...added),
    metresOf: (place) => place as Vec2,
    inside: (place) => place,
    screenOf: (place) => place,
    pixelAt: () => 1,
    nameAt: () => undefined,
    thingAt: () => Promise.resolve(tree),
  };
  const done = () => queue.then(() => edits);
  const drag = async (gesture: Gesture, first: Pointer, ...rest: Pointer[]) => {
    await gesture.down(first);
    for (const pointer of rest) await done().then(() => gesture.drag(pointer));
    gesture.up();
    return done();
  };
  return { bench, toolbox, done, drag };
}

test('no two tools share a key, and none takes one that flies or walks', () => {
  const keys = [...tools.map(({ key }) => key), 'W', 'A', 'S', 'D', 'Q', 'E', 'G'];
  assert.equal(new Set(keys).size, keys.length);
});

test('a label is placed with its text, and is moved by that text even where it lies over the sky', async () => {
  const { bench, toolbox, drag } = table();
  toolbox.choose(tool('label'), 'text', 'Mill');
  const placed = { type: 'label', id: 'label 1', text: 'Mill', rank: 5, at: [5, 5] };
  assert.deepEqual(await drag(new Brushing(bench, tool('label')), at(5, 5)), [placed]);
  const selecting = new Selecting({ ...bench, features: bench.features, nameAt: () => 'label 1' });
  const edits = await drag(selecting, { screen: [5, -40], ground: undefined }, at(60, 70));
  assert.deepEqual(edits.at(-1), { ...placed, at: [60, 70] });
});

test("a drag is one stroke, with the pen's pressure at each point and none over the sky", async () => {
  const { bench, toolbox, drag } = table();
  toolbox.layer = 'hills';
  const pen = (x: number, pressure: number) => at(x, 0, { pressure });
  const edits = await drag(
    new Brushing(bench, tool('raise')),
    pen(0, 0.2),
    pen(1, 0.3),
    pen(5, 0.9),
    at(9, 9, { ground: undefined }),
  );
  assert.deepEqual(edits, [
    {
      type: 'raise',
      amount: 3,
      radius: 10,
      edge: 10,
      layer: 'hills',
      path: [
        [0, 0],
        [5, 0],
      ],
      pressure: [0.2, 0.9],
    },
  ]);
});

test('Ctrl does the opposite, Shift smooths, and heights follow the size of the brush', () => {
  const { toolbox } = table();
  const fields = (id: string, keys: object, ...names: string[]) =>
    names.map((name) => Reflect.get(toolbox.editOf(tool(id), { path: [[0, 0]] }, keys), name) as unknown);
  toolbox.choose(tool('raise'), 'amount', 5);
  toolbox.radius = 40;
  assert.deepEqual(fields('raise', { invert: true }, 'amount'), [-20]);
  assert.deepEqual(fields('raise', { smooth: true }, 'type', 'amount'), ['smooth', undefined]);
  assert.deepEqual(fields('paint', { invert: true }, 'material'), [null]);
  assert.deepEqual(fields('scatter', { invert: true }, 'type', 'species', 'density'), ['clear', ['spruce'], undefined]);
});

test('holding the brush still piles the ground up in that place alone, and Escape takes a stroke back', async () => {
  const { bench, done } = table();
  const brush = new Brushing(bench, tool('raise'));
  brush.down(at(0, 0));
  brush.hold(2.5);
  brush.drag(at(20, 0));
  const amounts = async () => (await done()).map((edit) => 'amount' in edit && edit.amount);
  assert.deepEqual(await amounts(), [9, 3]);
  brush.command('cancel');
  assert.deepEqual(await amounts(), [9]);
});

test('a ramp joins the ends of a drag, and a click makes none', async () => {
  const { bench, drag } = table();
  assert.deepEqual(await drag(new Brushing(bench, tool('ramp')), at(0, 0)), []);
  const [ramp] = await drag(new Brushing(bench, tool('ramp')), at(0, 0), at(20, 20), at(50, 0));
  assert.deepEqual(ramp && 'path' in ramp && ramp.path, [
    [0, 0],
    [50, 0],
  ]);
});

test('clicks make one road, whose points can be moved and taken back until the last is clicked again', async () => {
  const { bench, drag } = table([{ type: 'tree', id: 'road 1', species: 'birch', at: [0, 0] }]);
  const road = new Outlining(bench, tool('road'));
  for (const x of [0, 50, 100, 150]) await drag(road, at(x, 0));
  road.command('delete');
  await drag(road, at(52, 2), at(50, 30));
  const edits = await drag(road, at(101, 0));
  assert.deepEqual(edits.slice(1), [
    {
      type: 'road',
      id: 'road 2',
      width: 5,
      material: 'cobblestone',
      path: [
        [0, 0],
        [50, 30],
        [100, 0],
      ],
    },
  ]);
  assert.equal(road.unfinished, false);
});

test('selecting moves a feature, moves, adds and removes its points, and prefers a road to the area under it', async () => {
  const road: Edit = {
    type: 'road',
    id: 'way',
    path: [
      [0, 0],
      [100, 0],
    ],
  };
  const { bench, drag } = table([
    road,
    {
      type: 'area',
      id: 'field',
      polygon: [
        [-50, -90],
        [200, -90],
        [50, 200],
      ],
    },
  ]);
  const select = new Selecting(bench);
  const points = () => select.feature && 'path' in select.feature && select.feature.path;
  await drag(select, at(20, 3), at(30, 13));
  assert.deepEqual(points(), [
    [10, 10],
    [110, 10],
  ]);
  await drag(select, at(60, 10), at(60, 30), at(60, 50));
  await drag(select, at(10, 10), at(0, 0));
  assert.deepEqual(points(), [
    [0, 0],
    [60, 50],
    [110, 10],
  ]);
  select.command('delete');
  assert.deepEqual(points(), [
    [60, 50],
    [110, 10],
  ]);
  const edits = await drag(select, at(50, -50));
  select.command('delete');
  assert.deepEqual(edits.slice(6), [{ type: 'remove', id: 'field' }]);
});

test('a tree of the rules is removed alone, and what is hidden cannot be selected', async () => {
  const tree: Tree = { position: [3, 0, 4], species: 'birch', height: 9, crownRadius: 2, trunkRadius: 0.2, yaw: 0 };
  const { bench, drag } = table(
    [
      {
        type: 'road',
        id: 'way',
        layer: 'plan',
        path: [
          [0, 0],
          [9, 9],
        ],
      },
      { type: 'layer', name: 'plan', hidden: true },
    ],
    tree,
  );
  const select = new Selecting(bench);
  const edits = await drag(select, at(3, 3));
  select.command('delete');
  assert.deepEqual(edits.slice(2), [{ type: 'clear', path: [[3, 4]], radius: 0.5 }]);
});

test('a click selects a wood, and a second one the tree in it', async () => {
  const tree: Tree = { position: [3, 0, 4], species: 'birch', height: 9, crownRadius: 2, trunkRadius: 0.2, yaw: 0 };
  const { bench, drag } = table(
    [
      {
        type: 'area',
        id: 'wood',
        polygon: [
          [-90, -90],
          [90, -90],
          [0, 90],
        ],
      },
    ],
    tree,
  );
  const select = new Selecting(bench);
  await drag(select, at(3, 3));
  assert.deepEqual([select.feature?.id, select.tree], ['wood', undefined]);
  await drag(select, at(3, 3));
  assert.deepEqual([select.feature?.id, select.tree], [undefined, tree]);
});

test('the view projects as a pinhole does, and an orbit keeps its pivot in place', () => {
  const view = View.of({ eye: [0, 10, 0], at: [5, 10, 0], fov: 90 });
  const rounded = (values: readonly number[] = []) => values.map((value) => Math.round(value * 1000) / 1000);
  assert.deepEqual(rounded(view.screenOf([10, 5, 10], [400, 200])), [300, 150]);
  assert.deepEqual(rounded(view.rayThrough([300, 150], [400, 200])), [0.667, -0.333, 0.667]);
  assert.deepEqual(rounded(view.orbited([10, 5, 10], 1, -0.4).screenOf([10, 5, 10], [400, 200])), [300, 150]);
  assert.equal(view.screenOf([-1, 10, 0], [400, 200]), undefined);
});

test('a tunnel goes at an even grade under what is clicked between its mouths, and keeps its heights when moved', async () => {
  const { bench, drag, done } = table();
  const outlining = new Outlining(bench, tool('tunnel'));
  for (const [x, y] of [
    [0, 10],
    [30, 80],
    [120, 22],
  ] as const)
    await drag(outlining, at(x, 0, { ground: [x, y, 0] }));
  outlining.command('finish');
  const path = (x: number, z: number) => [
    [0, 11.8, 0],
    [x, 14.8, z],
    [120, 23.8, 0],
  ];
  assert.partialDeepStrictEqual(await done(), [{ type: 'dig', id: 'tunnel 1', floor: 1.8, path: path(30, 0) }]);
  const selecting = new Selecting(bench);
  selecting.select('tunnel 1');
  assert.partialDeepStrictEqual((await drag(selecting, at(30, 0), at(35, 20))).at(-1), { path: path(35, 20) });
});

test('a dig that is held still bores along the line of sight', async () => {
  const { bench, done } = table();
  const carving = new Carving(bench, tool('dig'));
  carving.down(at(0, 0, { eye: [0, 0, 40] }));
  for (let frame = 0; frame < 60; ++frame) carving.hold(1 / 30);
  carving.up();
  const [dig] = await done();
  assert.ok(dig?.type === 'dig');
  const [x, y, z] = dig.path.at(-1) as readonly number[];
  assert.deepEqual([x, y], [0, 0]);
  assert.ok(z !== undefined && z < -5);
});
