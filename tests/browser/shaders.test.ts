import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { browserTest, host } from './harness.ts';
import { buildPolder, furnishedSite, openBlank, siteMounts, testSite, world } from './world.ts';

/** Gives the file of every shader that the site needs with any one setting changed, of those that `keys` matches. */
async function trySettings(page: Page, site: string, keys: RegExp) {
  await openBlank(page, (await host({ ...siteMounts(), [`${world}/`]: site })).url);
  const { complaints, tried, modules } = await page.evaluate(
    async ({ world, keys }) => {
      const viewer = await api.createViewer({ world });
      const { device } = viewer;
      const modules: string[] = [];
      const createShaderModule = device.createShaderModule.bind(device);
      device.createShaderModule = (descriptor) => (
        modules.push(descriptor.label ?? ''),
        createShaderModule(descriptor)
      );
      const target = (format: GPUTextureFormat, usage = 0, size = [96, 54]) =>
        device.createTexture({ size, format, usage: GPUTextureUsage.RENDER_ATTACHMENT | usage });
      const color = target('rgba8unorm');
      const read = GPUTextureUsage.TEXTURE_BINDING;
      const shared = {
        numbers: target('rgba32uint', read, [16, 1]),
        table: target('rgba16float', read, [512, 320]),
        water: target('rgba16float', read),
        shadows: target('depth16unorm', read, [64, 64, 3]),
      };

      // Shaders and pipelines are checked but never run. A software adapter compiles a pipeline to machine
      // code only when it is first used, which takes far longer than checking it.
      device.queue.submit = () => undefined;
      const complaints: string[] = [];
      let tried = 0;
      const attempt = async (name: string, frame: Parameters<typeof viewer.render>[0] = { color, shared }) => {
        device.pushErrorScope('validation');
        do {
          viewer.render(frame);
          await new Promise((resolve) => setTimeout(resolve, 5));
        } while (!viewer.loaded);
        const error = await device.popErrorScope();
        if (error) complaints.push(`${name}: ${error.message}`);
        ++tried;
      };
      await attempt('defaults');
      for (const { key, value, choices, kind, low } of viewer.settings.filter(({ key }) => keys.test(key))) {
        // Zero turns many features off, and their code out.
        const others = kind === 'number' && low === 0 ? ['0'] : choices;
        for (const other of others.filter((choice) => choice !== value)) {
          viewer.set(key, other);
          await attempt(`${key}=${other}`);
        }
        if (others.length > 0) viewer.set(key, value);
      }
      await attempt('storage', { color: target('rgba8unorm', GPUTextureUsage.STORAGE_BINDING) });
      await attempt('depth', { color: target('rgba16float'), depth: target('depth24plus-stencil8') });
      await attempt('radiance', { color: target('rgba16float'), toneMapped: false, shared });
      await attempt('air', { color, camera: { eye: [0, 3000, 3000], at: [0, 0, 0] } });
      return { complaints, tried, modules };
    },
    { world, keys },
  );
  assert.deepEqual(complaints, []);
  return { tried, modules };
}

browserTest('Chromium accepts the shaders of every choice of every setting', {}, async (page) => {
  const { tried, modules } = await trySettings(page, testSite(), /./);
  assert.ok(tried > 30 && modules.length > 50, `only ${tried} choices gave ${modules.length} shaders`);
});

browserTest(
  'Chromium accepts the shaders of props, a house, a bridge, a tunnel, a river and a lake',
  {},
  async (page) => {
    const { modules } = await trySettings(
      page,
      await furnishedSite(),
      /^(shadows|water|ground|sky|haze|anti_aliasing)$/,
    );
    for (const file of ['prop_meshes', 'prop_cards', 'masonry', 'caves/walls', 'water/surface'])
      assert.ok(modules.join().includes(file), file);
  },
);

browserTest('land behind a dike is dry in the picture and for the map', {}, async (page) => {
  await openBlank(page, (await host({ ...siteMounts(), [`${world}/`]: buildPolder() })).url);
  const { redness, dry } = await page.evaluate(async (world) => {
    const viewer = await api.createViewer({ world });
    const redness = [];
    for (const x of [-200, 200]) {
      viewer.camera = { eye: [x, 12, 0], at: [x, -3, -5] };
      const { data } = await viewer.capture({ width: 32, height: 32 });
      const sum = (channel: number) => data.reduce((total, value, i) => total + (i % 4 === channel ? value : 0), 0);
      redness.push(sum(0) / sum(2));
    }
    return { redness, dry: [...(await viewer.dryLandOverview(2, 1))] };
  }, world);
  const [sea = NaN, field = NaN] = redness;
  assert.ok(sea < 1 && field > 2, `red over blue is ${sea} at sea and ${field} in the field`);
  assert.deepEqual(dry, [0, 1]);
});
