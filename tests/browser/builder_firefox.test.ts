import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import type * as Module from '../../studio/builder/index.ts';
import { buildNatively, gdal, hillsAsc } from './builder_checks.ts';
import { bundledBuilder, filesBelow, writeFiles } from './builder_rig.ts';
import { launchFirefox } from './firefox.ts';
import { host } from './harness.ts';
import { treeModel } from './tree_model.ts';

test('in Firefox, the builder makes the tiles of the command, and bakes a tree', { timeout: 300_000 }, async (t) => {
  const ground = '[terrain]\nsource = "a.tif"\n[[materials]]\nsource = "starter:grass"\n';
  const project = writeFiles({
    'in.asc': hillsAsc,
    'fir.glb': await treeModel(),
    'world.toml': `${ground}[[species]]\nmodel = "fir.glb"\nimpostor = { frames = 4, tile_size = 32 }`,
  });
  gdal(project, 'gdal_translate -a_srs EPSG:32631 -co COMPRESS=ZSTD in.asc a.tif');
  const { url } = await host({ '/project/': project, '/': await bundledBuilder() });
  const firefox = await launchFirefox();
  t.after(() => firefox.close());
  await firefox.open(`${url}/blank`);
  const { names, notes } = await firefox.run(async (base) => {
    const { BrowserBuilder } = (await import(`${base}/index.js`)) as typeof Module;
    const files = new Map<string, Blob>();
    for (const name of ['world.toml', 'a.tif', 'fir.glb'])
      files.set(name, await (await fetch(`${base}/project/${name}`)).blob());
    const site = await new BrowserBuilder({ folder: `${base}/builder` }).build(files);
    return { names: [...site.files.keys()], notes: site.notes.map(({ text }) => text).join('\n') };
  }, url);

  assert.match(notes, /Species fir: 6 m tall/);
  const treeless = filesBelow(
    join(buildNatively(writeFiles({ 'world.toml': `trees = false\n${ground}` }, project)).site, 'data'),
  );
  assert.deepEqual(
    treeless.filter((name) => !names.includes(`data/${name}`)),
    [],
  );
  assert.ok(names.length > treeless.length + 4, 'a model, and the images of its atlas');
});
