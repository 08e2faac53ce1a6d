import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { folderWith, serveProject, serveStudio, slope } from '../studio/servers.ts';
import { drop } from './drop.ts';
import { browserTest } from './harness.ts';
import * as studio from './studio_page.ts';
import { addressOf, button, drag, editsOf, enter, hasEdits, holds, opened, saved, viewport } from './studio_page.ts';

const recipe = `# My own words
title = "<i>Slope</i>" # stays text

[terrain]
source = "land.r32"
spacing = 8 # from the survey
`;

const linesIn = (folder: string) => readFileSync(join(folder, 'edits.jsonl'), 'utf8').trim().split('\n');

async function newTab(beside: Page): Promise<Page> {
  const page = await beside.context().newPage();
  await page.goto(beside.url());
  return page;
}

async function strokeWithPen(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const pen = { pointerType: 'pen', button: 'left', buttons: 1, y: 400 } as const;
  await session.send('Input.dispatchMouseEvent', { ...pen, type: 'mousePressed', x: 420, force: 0.25, clickCount: 1 });
  await session.send('Input.dispatchMouseEvent', { ...pen, type: 'mouseMoved', x: 520, force: 0.75 });
  await holds(page, 'viewer.edits[0]?.path.length === 2');
}

browserTest(
  'Studio in the browser loses nothing to a closed tab, a second tab, a full quota or a lost device',
  { viewport },
  async (first) => {
    const server = await serveStudio();
    await first.goto(addressOf(server));
    await button(first, 'Choose files').waitFor();
    await drop(first, folderWith({ 'world.toml': recipe, 'land.r32': slope }));
    await opened(first);
    assert.equal(await first.locator('h1').textContent(), '<i>Slope</i>');
    await saved(first);

    const second = await newTab(first);
    await second.getByText('This project is open in another tab.').waitFor();
    await strokeWithPen(first);
    await first.close();
    await second.reload();
    await opened(second);
    assert.partialDeepStrictEqual(await editsOf(second), [{ type: 'raise', pressure: [0.25, 0.75] }]);

    await drag(second, [500, 350], [540, 350]);
    await hasEdits(second, 2);
    const page = await newTab(second);
    await button(page, 'Edit it here').click();
    await second.getByText('now being edited in another tab').waitFor();
    await opened(page);
    await hasEdits(page, 2);
    await saved(page);

    const session = await page.context().newCDPSession(page);
    const { origin } = new URL(server.url);
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
    await drag(page, [500, 300], [540, 300]);
    await page.getByRole('alert').getByText('no room left in this browser').waitFor();
    const rescued = await studio.download(page, button(page, 'Download the project'));
    assert.deepEqual(readdirSync(rescued.folder).sort(), ['edits.jsonl', 'land.r32', 'world.toml']);
    assert.equal(linesIn(rescued.folder).length, 3);
    await session.send('Storage.overrideQuotaForOrigin', { origin });
    await saved(page);

    const lost = await page.evaluateHandle(() => viewer.device);
    await lost.evaluate((device) => device.destroy());
    await page.waitForFunction((lost) => viewer.device !== lost, lost, { polling: 50 });
    await drag(page, [450, 450], [500, 450]);
    await hasEdits(page, 4);

    // No test can answer the system's dialog, so the folder that it gives is one that the page can reach without.
    await page.evaluate(
      `showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle('picked', { create: true })`,
    );
    await button(page, 'Export').click();
    await studio.rebuilding(page, () => page.getByRole('menuitem', { name: /^Keep in a folder/ }).click());
    await drag(page, [450, 480], [500, 480]);
    await hasEdits(page, 5);
    await saved(page);
    const picked = await page.evaluate(async () => {
      const file = await (await showDirectoryPicker({ mode: 'readwrite' })).getFileHandle('edits.jsonl');
      return (await file.getFile()).text();
    });
    assert.equal(picked.trim().split('\n').length, 5);
  },
);

const refusals = /Failed to load resource/;

browserTest(
  'Studio on a folder loses nothing to a hand, a bad file or a server that goes away',
  { viewport, expected: refusals },
  async (page) => {
    const folder = folderWith({ 'world.toml': recipe, 'land.r32': slope });
    const file = join(folder, 'world.toml');
    const server = await serveProject(file);
    await page.goto(addressOf(server));
    await opened(page);
    await drag(page, [500, 400], [540, 400]);
    await hasEdits(page, 1);
    await saved(page);

    const whole = readFileSync(file, 'utf8');
    writeFileSync(file, `${whole}detial = 1\n`);
    await page.getByRole('alert').getByText('Did you mean "detail"').waitFor();
    await studio.rebuilding(page, () => writeFileSync(file, whole));
    await hasEdits(page, 1);

    const bad = folderWith({ 'oak.glb': 'glTF, but no more than that', 'ridge.r16': new Uint8Array(1001) });
    await drop(page, join(bad, 'oak.glb'), join(bad, 'ridge.r16'));
    await page.getByRole('alert').getByText('oak.glb').waitFor();
    await button(page.locator('wa-dialog'), 'Add').click();
    await page.getByRole('alert').getByText('ridge.r16').waitFor();
    await button(page, 'Cancel').click();
    assert.deepEqual(
      [readdirSync(folder).sort(), readFileSync(file, 'utf8')],
      [['edits.jsonl', 'land.r32', 'world.toml'], whole],
    );

    await server.stop();
    await drag(page, [500, 350], [540, 350]);
    await page.locator('#panel-Sky').click();
    await enter(page, 'Clouds', '80');
    await page.getByRole('alert').getByText('Your latest changes are not saved').waitFor();
    await holds(page, `viewer.get('sky.clouds') === '0.8'`);
    assert.equal(linesIn((await studio.download(page, button(page, 'Download the project'))).folder).length, 2);

    appendFileSync(file, 'detail = 0.5 # meanwhile\n');
    await studio.rebuilding(page, () => serveProject(file, { port: new URL(server.url).port }));
    await saved(page);
    assert.equal(readFileSync(file, 'utf8'), `${whole}detail = 0.5 # meanwhile\n\n[climate]\nclouds = 0.8\n`);
    assert.equal(whole, recipe.replace('text\n', 'text\nedits = "edits.jsonl"\n'));
    assert.deepEqual(
      linesIn(folder).map((line) => JSON.parse(line) as unknown),
      await editsOf(page),
    );
    assert.equal(linesIn(folder).length, 2);
  },
);
