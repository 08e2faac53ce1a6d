import assert from 'node:assert/strict';
import { browserTest, host } from './harness.ts';
import { meanDifference, plainSettings as settings } from './picture.ts';
import { openBlank, siteMounts, world } from './world.ts';

browserTest('BC and ASTC give the picture of a device without either, in less memory', {}, async (page) => {
  await openBlank(page, (await host(siteMounts())).url);
  const drawnWith = (requiredFeatures: GPUFeatureName[]) =>
    page.evaluate(
      async ({ world, settings, requiredFeatures }) => {
        const adapter = await navigator.gpu.requestAdapter();
        if (!requiredFeatures.every((feature) => adapter?.features.has(feature))) return null;
        const device = await adapter?.requestDevice({ requiredFeatures });
        const viewer = await api.createViewer({ world, device, settings });
        viewer.camera = { eye: [-20, 24, 0], at: [-100, 22, -40] };
        const { data } = await viewer.capture({ width: 96, height: 54 });
        const bytes = viewer.statistics.gpuBytes;
        viewer.dispose();
        return { pixels: [...data], bytes };
      },
      { world, settings, requiredFeatures },
    );
  const plain = await drawnWith([]);
  assert.ok(plain);
  for (const feature of ['texture-compression-bc', 'texture-compression-astc'] as const) {
    const compact = await drawnWith([feature]);
    if (!compact) continue;
    const difference = meanDifference(compact.pixels, plain.pixels);
    assert.ok(difference < 1, `${feature} differs by ${difference} levels`);
    assert.ok(compact.bytes < plain.bytes, `${feature} takes ${compact.bytes} bytes, and none ${plain.bytes}`);
  }
});
