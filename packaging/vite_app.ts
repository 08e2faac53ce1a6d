// Run in a folder where farfield and vite are installed, with the address of a site: shows it by Vite's development
// server and from Vite's build.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { launchChromium } from '../tests/browser/chromium.ts';

const vite = (await import(resolve('node_modules/vite/dist/node/index.js'))) as typeof import('vite');
await writeFile(
  'index.html',
  `<farfield-world src="${process.argv[2] ?? ''}"></farfield-world><script type="module" src="/main.js"></script>`,
);
await writeFile('main.js', "import 'farfield';");

const browser = await launchChromium();

async function show(url: string | undefined): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
  await page.addInitScript(() => {
    const outcome = new Promise((settle) => {
      for (const name of ['ready', 'error'])
        addEventListener(name, (event) => settle(String((event as CustomEvent).detail ?? name)), true);
    });
    Object.assign(globalThis, { outcome });
  });
  await page.goto(url ?? '');
  assert.equal(await page.evaluate('outcome'), 'ready');
  await page.close();
}

const development = await (await vite.createServer({ logLevel: 'warn' })).listen();
await show(development.resolvedUrls?.local[0]);
await development.close();

await vite.build({ logLevel: 'warn' });
const built = await vite.preview({ logLevel: 'warn' });
await show(built.resolvedUrls?.local[0]);
await built.close();
await browser.close();
