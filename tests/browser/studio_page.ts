// Studio as a user drives it. The page's `viewer` is only read, to see what came of it.
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { basename, join } from 'node:path';
import { unzipSync } from 'fflate';
import type { Locator, Page } from 'playwright-core';
import { folderWith } from '../studio/servers.ts';
import { plain } from './world.ts';

export type Point = readonly [x: number, y: number];

export const viewport = { width: 960, height: 640 };

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

/** At the cheapest picture there is. */
export const addressOf = (server: { url: string }) => `${server.url}?${plain.replace('0.25', '0.1')}`;

export async function opened(page: Page): Promise<void> {
  await page.locator('.stage[data-ready]').waitFor();
  await page.locator('wa-dialog').first().waitFor({ state: 'detached' });
}

export async function saved(page: Page): Promise<void> {
  // The page shows a change in the task after it.
  await page.evaluate('new Promise((resolve) => setTimeout(resolve))');
  await page.locator('#save-status', { hasText: /^\s*Saved/ }).waitFor();
}

/** That of the harness needs `eval` in the page, which Studio's content security policy forbids. */
export async function holds(page: Page, condition: string): Promise<void> {
  const deadline = Date.now() + 60_000;
  while (!(await page.evaluate(condition))) {
    if (Date.now() > deadline) throw new Error(`It never came true that ${condition}.`);
    await setTimeout(50);
  }
}

export const hasEdits = (page: Page, count: number) => holds(page, `viewer.edits.length === ${count}`);

export const editsOf = (page: Page) => page.evaluate(() => viewer.edits);

/** Leaves the button down. */
export async function press(page: Page, from: Point, ...through: Point[]): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  for (const point of through) await page.mouse.move(...point, { steps: 2 });
}

export async function drag(page: Page, from: Point, ...through: Point[]): Promise<void> {
  await press(page, from, ...through);
  await page.mouse.up();
}

export async function enter(page: Page, label: string, text: string): Promise<void> {
  await page.getByRole('textbox', { name: label }).first().fill(text);
  await page.keyboard.press('Enter');
}

/** Does something that builds the world anew, and waits for the new one. */
export async function rebuilding(page: Page, act: () => unknown): Promise<void> {
  const before = await page.evaluateHandle(() => viewer);
  await act();
  await page.waitForFunction((before) => viewer !== before, before, { polling: 50 });
  await opened(page);
}

/** The zip that a click downloads, and a folder with what it holds. */
export async function download(page: Page, target: Locator): Promise<{ zip: string; folder: string }> {
  const [file] = await Promise.all([page.waitForEvent('download'), target.click()]);
  const [name, bytes] = [basename(file.suggestedFilename()), readFileSync(await file.path())];
  await page.locator('wa-dialog').first().waitFor({ state: 'detached' });
  return { zip: join(folderWith({ [name]: bytes }), name), folder: folderWith(unzipSync(bytes)) };
}

export async function exported(page: Page, item: RegExp): Promise<{ zip: string; folder: string }> {
  await button(page, 'Export').click();
  return download(page, page.getByRole('menuitem', { name: item }));
}
