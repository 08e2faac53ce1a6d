import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { decode } from 'fast-png';
import { build } from 'vite';
import { browserTest, host, root, temporaryFolder } from './harness.ts';
import { siteMounts, world } from './world.ts';

browserTest(
  'the React Three Fiber example shows its ball in the world, and a click turns it to chrome',
  { viewport: { width: 96, height: 54 }, expected: /Clock.* deprecated/ },
  async (page) => {
    const outDir = temporaryFolder();
    const packed = join(root, 'build/package');
    await build({
      root: join(root, 'examples/react-three-fiber'),
      base: './',
      logLevel: 'error',
      resolve: { alias: { 'farfield/three': join(packed, 'three.js'), farfield: join(packed, 'farfield.js') } },
      build: { outDir, minify: false },
    });
    const served = await host({ ...siteMounts(), '/react/': outDir });
    await page.goto(`${served.url}/react/?world=${world}`);

    /** Waits until the ball's colour passes a test, in a picture with grass at the bottom. */
    const ballIs = async (wanted: (red: number, green: number) => boolean) => {
      for (;;) {
        const { data, channels } = decode(await page.screenshot());
        const at = (x: number, y: number) => data.slice(channels * (96 * y + x));
        const [[red = 0, green = 0], [, grass = 0, blue = 0]] = [at(48, 27), at(5, 50)];
        if (grass > blue + 10 && wanted(red, green)) return;
        await setTimeout(100);
      }
    };
    await ballIs((red, green) => red > 1.5 * green);
    await page.mouse.click(48, 27);
    await ballIs((red, green) => green > 20 && red < 1.2 * green);
  },
);
