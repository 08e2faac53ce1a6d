// node bench/studio.ts FILE...: drops the files on Studio, walks, sculpts and exports the site. For each it prints the
// seconds, the longest task that held up the page, and the most memory that the page's process has had. Draws and
// dispatches are left out, so that a software adapter does not count.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { launchChromium } from '../tests/browser/chromium.ts';
import { drop } from '../tests/browser/drop.ts';

/** Runs in the page. Tasks of under 50 ms are not reported. */
function watchPage(): void {
  GPUComputePassEncoder.prototype.dispatchWorkgroups = () => undefined;
  for (const name of ['draw', 'drawIndexed', 'drawIndexedIndirect'] as const) {
    GPURenderPassEncoder.prototype[name] = () => undefined;
  }
  const longTasks: number[] = [];
  const observer = new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)));
  observer.observe({ type: 'longtask' });
  Object.assign(globalThis, { longTasks });
}

const server = spawn(process.execPath, [
  join(import.meta.dirname, '../build/studio-package/command.js'),
  '--port',
  '0',
]);
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(watchPage);
  await page.goto(String(await once(server.stdout, 'data')).trim());
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await button('Choose files').waitFor();
  const system = await browser.newBrowserCDPSession();

  const time = async (name: string, job: () => Promise<unknown>) => {
    await page.evaluate('longTasks.length = 0');
    const started = performance.now();
    await job();
    const seconds = (performance.now() - started) / 1000;
    const longest = await page.evaluate<number>('Math.max(0, ...longTasks)');
    const { processInfo } = await system.send('SystemInfo.getProcessInfo');
    const kilobytes = processInfo
      .filter(({ type }) => type === 'renderer')
      .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]));
    console.log([name, seconds.toFixed(1), longest || 'under 50', Math.round(Math.max(...kilobytes) / 977)].join(','));
  };
  console.log('job,seconds,longest_task_ms,peak_mb');
  await time('build', async () => {
    await drop(page, ...process.argv.slice(2).map((file) => resolve(file)));
    await page.locator('.stage').waitFor();
  });
  await time('open and walk', async () => {
    await page.locator('.stage[data-ready]').waitFor();
    await button('Walk').click();
    await page.locator('.stage[data-tool=walk]').waitFor();
  });
  await page.keyboard.press('Escape');
  await time('sculpt and save', async () => {
    for (let y = 300; y < 500; y += 20) {
      await page.mouse.move(450, y);
      await page.mouse.down();
      await page.mouse.move(850, y, { steps: 20 });
      await page.mouse.up();
    }
    await page.locator('#save-status', { hasText: /^\s*Saved/ }).waitFor();
  });
  await time('export the site', async () => {
    await button('Export').click();
    await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem', { name: /^Site/ }).click()]);
  });
} finally {
  await browser.close();
  server.kill();
}
