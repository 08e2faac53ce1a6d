import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { readRecipe } from '../../studio/recipe/recipe.ts';
import { tools } from '../../studio/tools/table.ts';
import { folderWith, serveProject, serveStudio, slope } from '../studio/servers.ts';
import { drop } from './drop.ts';
import { browserTest, farfield } from './harness.ts';
import { polyHavenStandIn } from './poly_haven.ts';
import * as studio from './studio_page.ts';
import {
  addressOf,
  button,
  drag,
  editsOf,
  enter,
  hasEdits,
  holds,
  opened,
  rebuilding,
  viewport,
} from './studio_page.ts';
import { treeModel } from './tree_model.ts';

const heightsIn = (page: Page, places: number[][]) =>
  page.evaluate((places) => Promise.all(places.map(([x = 0, z = 0]) => viewer.heightAt(x, z))), places);

function assertClose(actual: number[], expected: number[], metres: number): void {
  assert.equal(actual.length, expected.length);
  for (const [index, value] of actual.entries())
    assert.ok(
      Math.abs(value - (expected[index] ?? NaN)) <= metres,
      `${value} is not ${expected[index] ?? NaN}, at ${index}`,
    );
}

async function raiseAndUndo(page: Page): Promise<void> {
  await enter(page, 'Radius', '20');
  await enter(page, 'Height', '6');
  await drag(page, [500, 400], [560, 400]);
  await hasEdits(page, 1);
  const [start = []] = await page.evaluate<number[][]>('viewer.edits[0].path');
  const [raised = NaN] = await heightsIn(page, [start]);
  await page.keyboard.press('Control+z');
  await hasEdits(page, 0);
  assertClose(await heightsIn(page, [start]), [raised - 6], 0.1);
  await page.keyboard.press('Control+Shift+z');
  await hasEdits(page, 1);
}

async function useEveryOtherTool(page: Page): Promise<void> {
  const others = tools.filter(
    ({ id, group }) => group !== 'view' && group !== 'rock' && id !== 'raise' && id !== 'prop',
  );
  for (const [index, { key, gesture }] of others.entries()) {
    await page.keyboard.press(key.toLowerCase());
    if (gesture === 'path' || gesture === 'polygon') {
      const y = gesture === 'path' ? 460 : 300;
      for (const [x, down] of [
        [400, 0],
        [500, 30],
        [600, 0],
      ] as const)
        await page.mouse.click(x, y + down);
      await page.keyboard.press('Enter');
    } else {
      await drag(page, [420 + 15 * index, 380], [460 + 15 * index, 410]);
    }
    await hasEdits(page, index + 2);
  }
  assert.deepEqual(
    (await editsOf(page)).slice(1).map(({ type }) => type),
    others.map(({ id }) => id),
  );
}

async function bendTheRoad(page: Page): Promise<void> {
  const before = await editsOf(page);
  await page.locator('#panel-Layers').click();
  await button(page, 'road 1').click();
  await button(page, 'Close Layers').click();
  const handle = page.locator('.handle:not(.faint)').nth(1);
  await handle.waitFor();
  const { x, y, width } = (await handle.boundingBox()) ?? assert.fail();
  await drag(page, [x + width / 2, y + width / 2], [x + 20, y + 25], [x + 30, y + 45]);
  await hasEdits(page, before.length + 1);
  const [was, now] = [before, await editsOf(page)].map(
    (edits) => edits.findLast((edit) => edit.type === 'road')?.path ?? [],
  );
  assert.deepEqual(
    now?.map((point, index) => JSON.stringify(point) === JSON.stringify(was?.[index])),
    [true, false, true],
  );
}

async function hideALayer(page: Page): Promise<void> {
  const count = (await editsOf(page)).length;
  await page.locator('#panel-Layers').click();
  await enter(page, 'New layer', '<img src=x> plan');
  await page.locator('#tool-raise').click();
  await page.keyboard.press('Space');
  await hasEdits(page, count + 2);
  const place = await page.evaluate<number[][]>('viewer.edits.at(-1).path');
  const [shown = NaN] = await heightsIn(page, place);
  await button(page, 'Hide <img src=x> plan').click();
  await hasEdits(page, count + 3);
  assert.ok(shown > ((await heightsIn(page, place))[0] ?? NaN) + 0.01);
  await page.mouse.click(480, 300);
  await page.getByText('The layer "<img src=x> plan" is hidden').first().waitFor();
}

async function thinTheWoods(page: Page): Promise<void> {
  await page.locator('#panel-Rules').click();
  await enter(page, 'Density', '5');
  await holds(page, `viewer.rule('species', 'spruce').density < 0.06`);
}

async function setSunAndWalk(page: Page): Promise<void> {
  await page.locator('#panel-Sky').click();
  await enter(page, 'Sun height', '12');
  await holds(page, `viewer.get('sun.elevation') === '12'`);
  await page.locator('#tool-look').click();
  // The middle of the view has been built on.
  await page.mouse.move(330, 265, { steps: 3 });
  await page.keyboard.press('g');
  await holds(page, `viewer.controls === 'walk'`);
  const from = await page.evaluate(() => viewer.camera.eye);
  await page.keyboard.down('w');
  await holds(page, `Math.hypot(viewer.camera.eye[0] - ${from[0]}, viewer.camera.eye[2] - ${from[2]}) > 0.5`);
  await page.keyboard.up('w');
  await button(page, 'Start visitors here').click();
  await page.keyboard.press('Escape');
  await holds(page, `viewer.controls === 'none'`);
}

browserTest(
  'Studio: from dropped heights, through every tool, to a site that the command builds alike',
  { viewport },
  async (page) => {
    const server = await serveStudio();
    await page.goto(addressOf(server));
    await button(page, 'Choose files').waitFor();
    await drop(page, join(folderWith({ 'slope.r32': slope }), 'slope.r32'));
    await opened(page);
    await rebuilding(page, () => enter(page, 'Spacing in metres', '8'));
    assert.equal(await page.evaluate(() => viewer.world.high[0] - viewer.world.low[0]), 64 * 8);
    await button(page, 'Close Sources').click();
    await button(page, 'Close the hint').click();

    await raiseAndUndo(page);
    await useEveryOtherTool(page);
    await bendTheRoad(page);
    await hideALayer(page);
    await thinTheWoods(page);
    await setSunAndWalk(page);

    const places = (await editsOf(page)).flatMap((edit) =>
      'path' in edit ? (edit.path as unknown as number[][]) : [],
    );
    const live = await heightsIn(page, places);
    const trees = await page.evaluate(async () => (await viewer.treesNear(0, 0, 1000)).length);
    const [site, project] = [await studio.exported(page, /^Site/), await studio.exported(page, /^Project/)];
    assert.deepEqual(readdirSync(project.folder).sort(), ['edits.jsonl', 'slope.r32', 'world.toml']);
    assert.ok(['index.html', 'engine.wasm', 'preview.webp'].every((name) => existsSync(join(site.folder, name))));
    const recipe = readRecipe(readFileSync(join(project.folder, 'world.toml'), 'utf8'));
    assert.partialDeepStrictEqual(recipe, { terrain: { spacing: 8 }, climate: { sun_elevation: 12 } });
    assert.ok(recipe.start);

    const built = join(project.folder, 'site');
    farfield(['build', join(project.folder, 'world.toml'), '-o', built]);
    const [ofStudio, ofCommand] = [site.folder, built].map((folder) => {
      farfield(['export', folder, '-o', join(folder, 'trees.csv')]);
      return {
        heights: farfield(['height', folder], places.join('\n')),
        trees: readFileSync(join(folder, 'trees.csv'), 'utf8'),
      };
    });
    assert.deepEqual(ofStudio, ofCommand);
    assert.ok(ofStudio);
    assert.equal(ofStudio.trees.trim().split('\n').length, 1 + trees);
    assertClose(ofStudio.heights.trim().split('\n').map(Number), live, 0.002);

    await button(page, 'All projects').click();
    await button(page, /^slope .*this browser/).waitFor();
    await drop(page, project.zip);
    await opened(page);
    assert.deepEqual(await heightsIn(page, places), live);
    await button(page, 'All projects').click();
    await button(page, 'Choose files').waitFor();
    await drop(page, site.zip);
    await opened(page);
    assert.deepEqual(await heightsIn(page, places), live);
    await page.locator('#panel-Layers').click();
    await button(page, 'road 1').waitFor();
  },
);

browserTest(
  "Studio: a texture from Poly Haven, a rule and a tour reach the command's project",
  { viewport },
  async (page) => {
    const folder = folderWith({
      'land.r32': slope,
      'world.toml': `terrain = { source = "land.r32", spacing = 8 }
[[species]]
model = "starter:spruce"
density = 1 # a plantation
`,
    });
    const recipe = () => readFileSync(join(folder, 'world.toml'), 'utf8');
    await page.goto(addressOf(await serveProject(join(folder, 'world.toml'), { polyHaven: await polyHavenStandIn() })));
    await opened(page);

    await button(page, 'Add').click();
    await page.getByRole('textbox', { name: 'Search Poly Haven' }).fill('beach');
    await page.getByText('1 found').waitFor();
    await rebuilding(page, () => button(page, 'Pink <b>Sand</b>').click());
    assert.ok(await page.evaluate(() => viewer.world.credits.some(({ author }) => author.includes('A. Scanner'))));
    await page.keyboard.press('b');
    await button(page, 'Pink <b>Sand</b>').click();
    await drag(page, [500, 400], [540, 400]);
    await hasEdits(page, 1);
    assert.partialDeepStrictEqual(await editsOf(page), [{ type: 'paint', material: 'Pink <b>Sand</b>' }]);
    await button(page, 'Pink <b>Sand</b>').locator('img').waitFor();

    const trees = () => page.evaluate(async () => (await viewer.treesNear(0, 0, 150)).length);
    const dense = await trees();
    await page.locator('#panel-Rules').click();
    await enter(page, 'Density', '25');
    await holds(page, `viewer.rule('species', 'spruce').density === 0.25`);
    assert.ok(Math.abs((await trees()) / dense - 0.25) < 0.1);
    await studio.saved(page);
    assert.match(recipe(), /^density = 0.25 # a plantation$/m);
    await button(page, 'Undo').click();
    await holds(page, `viewer.rule('species', 'spruce').density === 1`);
    await studio.saved(page);
    assert.match(recipe(), /^density = 1 # a plantation$/m);

    await page.locator('#panel-Views').click();
    await button(page, 'Add this view').click();
    await page.mouse.move(480, 400);
    await page.mouse.wheel(0, -300);
    await button(page, 'Add this view').click();
    await button(page, 'Stop 2').waitFor();
    await button(page, 'Play').click();
    await holds(page, 'viewer.touring');
    await studio.saved(page);
    assert.equal(recipe().match(/^\[\[tour]]$/gm)?.length, 2);
  },
);

browserTest('Studio: a biome is chosen, and dropped WorldCover places its plants', { viewport }, async (page) => {
  await page.goto(addressOf(await serveStudio()));
  await button(page, 'Choose files').waitFor();
  await drop(page, join(folderWith({ 'slope.r32': slope }), 'slope.r32'));
  await opened(page);
  await button(page, 'Rules').click();
  await page.getByRole('combobox', { name: 'Biome' }).click();
  await rebuilding(page, () => page.getByRole('option', { name: 'savanna' }).click());
  await button(page, 'acacia').locator('img').waitFor();
  assert.ok(!(await page.evaluate(() => viewer.world.species)).includes('spruce'));

  const classes = 'ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n10 40\n10 40\n';
  await drop(page, join(folderWith({ 'ESA_WorldCover.asc': classes }), 'ESA_WorldCover.asc'));
  await rebuilding(page, () => button(page.locator('wa-dialog'), 'Add').click());
  assert.ok((await page.evaluate(() => viewer.world.materials)).includes('crops'));
});

browserTest(
  'Studio: a pit is dug, softened, coated and lit, and a tunnel, an arch and a hole are drawn',
  { viewport },
  async (page) => {
    await page.goto(
      addressOf(
        await serveProject(
          join(
            folderWith({ 'land.r32': slope, 'world.toml': 'terrain = { source = "land.r32", spacing = 8 }' }),
            'world.toml',
          ),
        ),
      ),
    );
    await opened(page);
    await page.keyboard.press('3');
    await drag(page, [500, 420], [530, 420]);
    await hasEdits(page, 1);
    const [[x = 0, y = 0, z = 0] = []] = await page.evaluate<number[][]>('viewer.edits[0].path');
    const [floor = NaN] = await heightsIn(page, [[x, z]]);
    assert.ok(floor < y - 2, `the floor is at ${floor}, and the ground was at ${y}`);
    assert.equal(await page.evaluate(`viewer.isShelteredNow([${x}, ${y - 1}, ${z}])`), true);

    for (const [index, key] of ['5', '6', '8'].entries()) {
      await page.keyboard.press(key);
      await drag(page, [500, 420]);
      await hasEdits(page, index + 2);
    }
    const outline = async (key: string, ...points: studio.Point[]) => {
      await page.keyboard.press(key);
      for (const point of points) await page.mouse.click(...point);
      await page.keyboard.press('Enter');
    };
    await outline('4', [600, 500], [680, 480]);
    await hasEdits(page, 5);
    await button(page, 'Arch')
      .or(page.getByRole('radio', { name: 'Arch' }))
      .click();
    await outline('4', [600, 380], [680, 360]);
    await hasEdits(page, 6);
    await outline('7', [420, 340], [480, 340], [450, 370]);
    await hasEdits(page, 7);
    assert.deepEqual(
      (await editsOf(page)).map(({ type }) => type),
      ['dig', 'soften', 'coat', 'light', 'dig', 'fill', 'hole'],
    );
  },
);

browserTest('Studio: a dropped model is placed, picked and changed as a prop', { viewport }, async (page) => {
  await page.goto(addressOf(await serveStudio()));
  await button(page, 'Choose files').waitFor();
  await drop(page, join(folderWith({ 'slope.r32': slope }), 'slope.r32'));
  await opened(page);
  await page.keyboard.press('y');
  await drop(page, join(folderWith({ 'folly.glb': await treeModel() }), 'folly.glb'));
  await rebuilding(page, () => button(page.locator('wa-dialog'), 'Add').click());
  await button(page, 'Close Sources').click();
  await page.keyboard.press('y');
  await button(page, 'folly').locator('img').waitFor();
  await enter(page, 'Scale', '4');
  await button(page, 'Level')
    .or(page.getByRole('radio', { name: 'Level' }))
    .click();
  await drag(page, [560, 420]);
  await hasEdits(page, 1);
  assert.partialDeepStrictEqual(await editsOf(page), [{ type: 'prop', model: 'folly', scale: 4, level: true }]);

  await page.keyboard.press('v');
  await drag(page, [560, 420]);
  // Until the click has been answered, the panel is still the tool's, which has a turn of its own.
  await button(page, 'Remove').waitFor();
  await enter(page, 'Turn', '90');
  await hasEdits(page, 2);
  const { folder } = await studio.exported(page, /^Site/);
  assert.partialDeepStrictEqual(JSON.parse(farfield(['info', folder, '--json'])), {
    props: ['folly'],
    features: { prop: 1 },
  });
});
