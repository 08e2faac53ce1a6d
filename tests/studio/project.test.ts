import assert from 'node:assert/strict';
import { resolveObjectURL } from 'node:buffer';
import { test, type TestContext } from 'node:test';
import type { Edit } from 'farfield';
import { underHeader, withEditsOf } from '../../studio/project/edit_lines.ts';
import { linesFormat } from '../../studio/project/formats.ts';
import { Journal } from '../../studio/project/journal.ts';
import { projectPath } from '../../studio/project/paths.ts';
import { Project } from '../../studio/project/project.ts';
import type { Store } from '../../studio/project/store.ts';
import { setInRecipe } from '../../studio/recipe/recipe.ts';

const recipe = '# mine\nedits = "edits.jsonl"\n\n[terrain]\ngenerate = "plain"\n';
const [a, b, c, d] = ['{"a":1}', '{"b":1}', '{"c":1}', '{"d":1}'] as const;

/** A disk whose files are their own versions, and the browser's storage beside it. */
function machine(context: TestContext, files: Record<string, string>) {
  const disk = new Map(Object.entries(files));
  const hooks = { beforeWrite: (): unknown => undefined, afterWrite: (): unknown => undefined };
  const versionOf = (path: string) => disk.get(path) ?? '';
  const store: Store = {
    id: 'test',
    place: 'the disk',
    list: () => Promise.resolve([...disk.keys()]),
    read: (path) => Promise.resolve({ content: new Blob([versionOf(path)]), version: versionOf(path) }),
    versionOf: (path) => Promise.resolve(versionOf(path)),
    remove: (path) => Promise.resolve(void disk.delete(path)),
    async write(path, content, expected) {
      const text = await content.text();
      hooks.beforeWrite();
      if (versionOf(path) !== expected) return undefined;
      disk.set(path, text);
      hooks.afterWrite();
      return text;
    },
  };
  const stored = new Map<string, string>();
  const journal = new Journal('test', () => ({
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => void stored.set(key, value),
    removeItem: (key) => void stored.delete(key),
  }));
  const closing = (project: Project) => {
    context.after(() => project.close());
    return project;
  };
  return {
    disk,
    hooks,
    stored,
    open: async () => closing(await Project.open(store, journal)),
    create: async (files: Map<string, Blob>) => closing(await Project.create(store, files, journal)),
  };
}

function failWith(message: string) {
  return () => {
    throw new Error(message);
  };
}

test('the first edit is stored under a free name, which world.toml then gives', async (context) => {
  const { disk, stored, open } = machine(context, {
    'world.toml': '# mine\n\n[terrain]\n',
    'edits.jsonl': 'set aside',
  });
  const project = await open();
  project.changeEdits(0, [a]);
  await project.sync();
  assert.deepEqual(Object.fromEntries(disk), {
    'world.toml': '# mine\n\nedits = "edits-2.jsonl"\n\n[terrain]\n',
    'edits.jsonl': 'set aside',
    'edits-2.jsonl': `${a}\n`,
  });
  assert.deepEqual([project.saved, stored.size], [true, 0]);
});

test('a cancelled first stroke leaves the file that world.toml names', async (context) => {
  const { disk, open } = machine(context, { 'world.toml': '[terrain]\n' });
  const project = await open();
  project.changeEdits(0, [a]);
  project.changeEdits(1, []);
  await project.sync();
  assert.equal(disk.get('edits.jsonl'), '');
});

test('a page that closes before it has stored anything loses nothing', async (context) => {
  const { disk, open } = machine(context, { 'world.toml': recipe, 'edits.jsonl': `${a}\n${b}\n` });
  const first = await open();
  first.changeEdits(1, [a]);
  first.changeEdits(0, [c]);
  first.changeEdits(1, [d]);
  first.recipe = setInRecipe(first.recipe, ['terrain', 'seed'], 2);
  first.close();
  await (await open()).sync();
  assert.deepEqual([disk.get('edits.jsonl'), disk.get('world.toml')], [`${a}\n${a}\n${d}\n`, `${recipe}seed = 2\n`]);
});

test('a page that closes just as a write lands doubles nothing', async (context) => {
  const { hooks, open } = machine(context, { 'world.toml': recipe, 'edits.jsonl': `${a}\n` });
  const first = await open();
  first.changeEdits(0, [a, b]);
  hooks.afterWrite = () => {
    first.changeEdits(0, [c]);
    first.close();
  };
  await first.sync();
  hooks.afterWrite = () => undefined;
  assert.deepEqual((await open()).editLines, [a, a, b, c]);
});

test('a full disk is reported, the project can be had from memory, and it is saved once there is room', async (context) => {
  const { disk, hooks, create } = machine(context, {});
  hooks.beforeWrite = failWith('No space left');
  const project = await create(
    new Map([
      ['world.toml', new Blob([recipe])],
      ['dem.tif', new Blob(['heights'])],
    ]),
  );
  project.changeEdits(0, [a]);
  await project.sync();
  assert.deepEqual([project.trouble, project.atRisk, disk.size], ['No space left', true, 0]);
  const expected = { 'dem.tif': 'heights', 'world.toml': recipe, 'edits.jsonl': `${a}\n` };
  const texts = [...(await project.snapshot()).files].map(async ([path, content]) => [path, await content.text()]);
  assert.deepEqual(Object.fromEntries(await Promise.all(texts)), expected);

  hooks.beforeWrite = () => undefined;
  await project.sync();
  assert.deepEqual([project.trouble, project.atRisk, Object.fromEntries(disk)], [undefined, false, expected]);
});

test("another writer's edits are kept, even when they come between a look and a write", async (context) => {
  const { disk, hooks, open } = machine(context, { 'world.toml': recipe, 'edits.jsonl': `${a}\n${b}\n` });
  const project = await open();
  let told = 0;
  project.onOutsideChange = () => ++told;
  project.changeEdits(1, [c]);
  hooks.beforeWrite = () => {
    disk.set('edits.jsonl', `${a}\n${b}\n${d}\n`);
    hooks.beforeWrite = () => undefined;
  };
  await project.sync();
  await project.sync();
  assert.deepEqual([disk.get('edits.jsonl'), told], [`${a}\n${d}\n${c}\n`, 1]);
});

test('a world.toml that is half written by hand is left alone, and gets the change once it is whole', async (context) => {
  const { disk, open } = machine(context, { 'world.toml': recipe });
  const project = await open();
  project.recipe = setInRecipe(project.recipe, ['terrain', 'seed'], 2);
  disk.set('world.toml', `${recipe}size = `);
  await project.sync();
  assert.match(project.trouble ?? '', /world\.toml, line 6/);
  assert.equal(disk.get('world.toml'), `${recipe}size = `);
  disk.set('world.toml', `${recipe}size = 500 # by hand\n`);
  await project.sync();
  assert.equal(disk.get('world.toml'), `${recipe}size = 500 # by hand\nseed = 2\n`);
});

test('naming another file of edits by hand opens that one, and keeps the first', async (context) => {
  const { disk, open } = machine(context, { 'world.toml': recipe, 'plan.jsonl': `${b}\n` });
  const project = await open();
  project.changeEdits(0, [a]);
  disk.set('world.toml', recipe.replace('edits.jsonl', 'plan.jsonl'));
  await project.sync();
  assert.deepEqual([project.editLines, disk.get('edits.jsonl')], [[b], `${a}\n`]);
});

test('a file of edits keeps its blank lines, and loses only a last line that was cut off', () => {
  assert.equal(linesFormat.print(linesFormat.parse(`\n${a}\r\n\n${b}\n{"c":`)), `\n${a}\r\n\n${b}\n`);
  assert.equal(linesFormat.parse(`\n${a}\r\n\n${b}`).length, 2);
  assert.deepEqual(linesFormat.parse(`${a}\n{"c":\n`), [a, '{"c":']);
});

test("before a new edit, a file takes this world's header, and the places that the engine moved its edits to", () => {
  const headerAt = (lon: number) => JSON.stringify({ version: 1, origin: { lon, lat: 45 } });
  const [moved, fixed] = [
    '{"type":"tree","species":"a","at":[0,0]}',
    '{"type": "tree", "species": "a", "at": {"lon":3,"lat":45}}',
  ];
  const edits = [moved.replace('0,0', '-78,0'), fixed].map((line) => JSON.parse(line) as Edit);
  assert.deepEqual(underHeader(headerAt(3.001), [headerAt(3), moved, fixed], edits), [
    headerAt(3.001),
    JSON.stringify(edits[0]),
    fixed,
  ]);
  assert.deepEqual(underHeader(headerAt(3), [], []), [headerAt(3)]);
  assert.equal(underHeader(headerAt(3), [headerAt(3), moved, fixed], edits), undefined);
  assert.equal(underHeader('{"version":1}', [moved, fixed], edits), undefined);
});

test("a stamp's picture comes from the project, and from no address", async (context) => {
  const replayed = async (image: string) => {
    const files = {
      'world.toml': recipe,
      'edits.jsonl': `${JSON.stringify({ type: 'stamp', image })}\n`,
      'hill.png': 'pixels',
    };
    return withEditsOf(await machine(context, files).open(), async (text) =>
      resolveObjectURL((JSON.parse(text) as { image: string }).image)?.text(),
    );
  };
  assert.equal(await replayed('hill.png'), 'pixels');
  for (const image of ['https://example.com/hill.png', '../hill.png']) await assert.rejects(replayed(image), /outside/);
  await assert.rejects(replayed('dale.png'), /dale\.png, which the project lacks/);
});

test('a project can name nothing outside its folder', async (context) => {
  for (const path of ['../x', 'a/../../x', '/etc/x', 'C:\\x', '..\\x', '.git/config', ''])
    assert.throws(() => projectPath(path), /outside/);
  assert.equal(projectPath('./maps\\a b.png'), 'maps/a b.png');
  await assert.rejects(machine(context, { 'world.toml': 'edits = "../theirs.jsonl"' }).open(), /outside/);
});
