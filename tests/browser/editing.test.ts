import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import type { Edit } from '../../web/src/index.ts';
import { browserTest, farfield, host, viewerFolder } from './harness.ts';
import { meanDifference, plainSettings, stillSettings } from './picture.ts';
import { furnishedSite, openBlank, siteMounts, testSite, world } from './world.ts';

/** Edits of every kind and of many sizes, which lie over each other in front of the start view. */
function randomEdits(seed: number, count: number): Edit[] {
  let state = seed;
  const between = (low: number, high: number) =>
    low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2 ** 31;
  const place = () => [between(-90, 40), between(-130, -15)] as const;
  return Array.from({ length: count }, (_, index): Edit => {
    const [x, z] = place();
    const radius = 2 ** between(-1, 5);
    const brush = { path: [[x, z] as const, [x + between(-2, 2) * radius, z - radius] as const], radius };
    const polygon = [[x, z] as const, [x + radius, z] as const, [x, z - 2 * radius] as const];
    const id = `feature ${index % 5}`;
    const kinds: Edit[] = [
      { type: 'raise', ...brush, amount: between(-0.1, 0.3) * radius },
      { type: 'flatten', polygon },
      { type: 'smooth', ...brush },
      { type: 'ramp', ...brush },
      { type: 'roughen', ...brush, seed: index },
      { type: 'erode', ...brush },
      { type: 'stamp', ...brush, amount: 2, yaw: between(0, 360), image: 'stamp.png' },
      { type: 'paint', ...brush, material: 'east' },
      { type: 'scatter', ...brush, species: 'spire', density: 0.6 },
      { type: 'clear', ...brush },
      { type: 'road', id, path: [place(), { lon: 3, lat: 45.154 }, place()], material: 'east' },
      { type: 'area', id, polygon, height: 22, species: 'spire' },
      { type: 'river', path: [place(), place(), place()], width: 5 },
      { type: 'lake', polygon },
      { type: 'lake', at: [x, z], level: 21 },
      { type: 'tree', species: 'spire', at: [x, z] },
    ];
    return kinds[index % kinds.length] as Edit;
  });
}

browserTest('a world edited in the browser is the one that the command builds, and undoes whole', {}, async (page) => {
  const project = join(testSite(), '..');
  const edits: Edit[] = [{ type: 'raise', path: [[-20, -60]], radius: 45, amount: 25 }, ...randomEdits(7, 39)];
  const samples = Uint16Array.from({ length: 36 }, (_, index) => (index * 9973) % 65536);
  writeFileSync(join(project, 'stamp.png'), encode({ width: 6, height: 6, depth: 16, channels: 1, data: samples }));
  writeFileSync(join(project, 'edits.jsonl'), edits.map((edit) => JSON.stringify(edit)).join('\n'));
  const edited = join(project, 'edited');
  farfield(['build', join(project, 'world.toml'), '--edits', join(project, 'edits.jsonl'), '-o', edited]);
  const served = await host({ ...siteMounts(), '/edited/': edited, '/': project });
  await openBlank(page, served.url);

  const [bare, live, undone, built] = await page.evaluate(
    async ({ world, edits, settings }) => {
      const look = async () => {
        const grid = Array.from({ length: 900 }, (_, i) => viewer.heightAt(-100 + 5.03 * (i % 30), -5.01 * (i / 30)));
        const picture = [...(await viewer.capture({ width: 96, height: 54 })).data];
        return { heights: await Promise.all(grid), trees: await viewer.treesNear(-30, -70, 150), picture };
      };
      const camera = { eye: [0, 60, 30], at: [-20, 20, -70] } as const;
      globalThis.viewer = await api.createViewer({ world, camera, settings });
      const looks = [await look()];
      await viewer.edit(edits);
      looks.push(await look());
      while (await viewer.undo());
      looks.push(await look());
      viewer.dispose();
      globalThis.viewer = await api.createViewer({ world: '/edited', camera, settings });
      return [...looks, await look()];
    },
    { world, edits, settings: stillSettings },
  );
  assert.ok(live && undone && built);
  assert.deepEqual([live.heights, live.trees], [built.heights, built.trees]);
  assert.deepEqual([undone.heights, undone.trees], [bare.heights, bare.trees]);
  assert.ok(meanDifference(live.picture, bare.picture) > 2);
  assert.ok(meanDifference(live.picture, built.picture) < 0.2);
  assert.ok(meanDifference(undone.picture, bare.picture) < 0.5);
  assert.equal(served.requests.filter((path) => path.endsWith('editor.wasm')).length, 1);
});

browserTest('the list, its events and its refusals, with nothing drawn', {}, async (page) => {
  const served = await host({ '/some/where/': testSite(), '/lib/': viewerFolder });
  await openBlank(page, served.url);
  await page.evaluate(async (world) => {
    globalThis.viewer = await api.createViewer({ world });
    await viewer.heightAt(0, 0);
  }, world);
  assert.ok(!served.requests.some((path) => path.includes('editor')), 'a visitor does not load the editor');

  const found = await page.evaluate(async () => {
    const events: string[] = [];
    viewer.on('edit', ({ cause, removed, added }) => events.push(`${cause} -${removed} +${added.length}`));
    const before = await viewer.heightAt(30, 0);
    const stroke = (...xs: number[]) =>
      ({ type: 'raise', path: xs.map((x) => [x, 0] as const), radius: 4, amount: 2 }) as const;
    // None of these waits for the one before.
    await Promise.all([viewer.edit(stroke(0)), viewer.amend(stroke(0, 10)), viewer.amend(stroke(0, 10, 40))]);
    const raised = (await viewer.heightAt(30, 0)) - before;
    const refused = await viewer.edit([stroke(5), { ...stroke(5), amount: NaN }]).catch(String);
    await viewer.edit(
      `${await viewer.editsHeader()}\r\n${JSON.stringify(stroke(7))}\r\n${JSON.stringify(stroke(8))}\n{"type":"ra`,
      { together: true },
    );
    await viewer.undo();
    const afterUndo = { length: viewer.edits.length, canRedo: viewer.canRedo };
    await viewer.redo();
    viewer.setRule('species', 'spire', { density: 0 });
    const trees = await viewer.treesNear(-200, 100, 50);
    return {
      events,
      raised,
      refused,
      afterUndo,
      edits: viewer.edits,
      expected: [stroke(0, 10, 40), stroke(7), stroke(8)],
      trees,
    };
  });
  assert.deepEqual(found.events, [
    'edit -0 +1',
    'amend -1 +1',
    'amend -1 +1',
    'edit -0 +2',
    'undo -2 +0',
    'redo -0 +2',
  ]);
  assert.ok(Math.abs(found.raised - 2) < 0.01);
  assert.match(String(found.refused), /line 2: amount: it must be a finite number/);
  assert.deepEqual(found.afterUndo, { length: 1, canRedo: true });
  assert.deepEqual(found.edits, found.expected);
  assert.deepEqual(found.trees, []);
});

browserTest('a river is asked for its level and current, and says what it changed', {}, async (page) => {
  await openBlank(page, (await host(siteMounts())).url);
  const found = await page.evaluate(async (world) => {
    globalThis.viewer = await api.createViewer({ world });
    const notes: string[] = [];
    viewer.on('note', (note) => notes.push(note));
    await viewer.edit({ type: 'river', id: 'brook', path: [[0, -100] as const, [0, -280] as const], depth: 1 });
    const [river, pond, dry] = await Promise.all([
      viewer.waterAt(0, -200),
      viewer.waterAt(60, -60),
      viewer.waterAt(0, 0),
    ]);
    return { notes, river, pond, dry, now: viewer.waterNow(0, -200) };
  }, world);
  assert.match(found.notes.join(), /^The river 'brook': it was drawn uphill/);
  assert.ok(found.river && Math.abs(found.river.depth - 1) < 0.05 && found.river.current[2] > 1);
  assert.deepEqual([found.now, found.pond?.level, found.pond?.current, found.dry], [found.river, 16, [0, 0, 0], null]);
});

browserTest(
  'an edit with the network cut fails whole, and works once that is back',
  { expected: /ERR_|could not|cannot be reached/ },
  async (page) => {
    const served = await host(siteMounts());
    await openBlank(page, served.url);
    await page.evaluate(async (world) => {
      globalThis.viewer = await api.createViewer({ world });
      await viewer.prepareEditing();
    }, world);
    const layRoad = () =>
      page.evaluate(async () => {
        const road = { type: 'road', path: [[-500, 500] as const, [500, 500] as const] } as const;
        const outcome = await viewer
          .edit([{ type: 'raise', path: [[0, 0]], radius: 9, amount: 1 }, road])
          .catch(String);
        return [outcome ?? 'made', viewer.edits.length];
      });
    const mend = served.cut();
    assert.deepEqual(await layRoad(), ['FarfieldError: a file that this edit needs could not be loaded', 0]);
    const recovered = page.evaluate(() => new Promise((resolve) => viewer.on('recovered', resolve)));
    await mend();
    await recovered;
    assert.deepEqual(await layRoad(), ['made', 2]);
  },
);

const solidsAlone = { ...plainSettings, ground: 'plain', 'forest.mode': 'off' };

browserTest('a road over a river gets a bridge, which a pick names', {}, async (page) => {
  await openBlank(page, (await host(siteMounts())).url);
  const [bridged, undone] = await page.evaluate(
    async ({ world, settings }) => {
      const canvas = document.body.appendChild(document.createElement('canvas'));
      canvas.style.cssText = 'width: 96px; height: 54px';
      const viewer = await api.createViewer({ world, canvas, controls: 'none', settings });
      await viewer.edit([
        {
          type: 'road',
          id: 'way',
          path: [
            [40, 160],
            [140, 160],
          ],
          material: 'east',
        },
        {
          type: 'river',
          path: [
            [90, 100],
            [90, 220],
          ],
          width: 10,
        },
      ]);
      viewer.camera = { eye: [90, (await viewer.heightAt(90, 160)) + 20, 161], at: [90, 0, 160] };
      const look = async () => {
        await viewer.settle();
        const picked = await viewer.pick(48, 27);
        const [x, y, z] = picked?.position ?? [NaN, NaN, NaN];
        return { solid: picked?.solid, above: y - (await viewer.heightAt(x, z)) };
      };
      const first = await look();
      await viewer.undo();
      return [first, await look()];
    },
    { world, settings: solidsAlone },
  );
  assert.deepEqual(bridged.solid, { type: 'bridge', id: 'way', model: '' });
  assert.ok(bridged.above > 2, `the deck is ${bridged.above} m over the bed`);
  assert.equal(undone.solid, null);
});

browserTest('a prop glows as a mesh, shows as an impostor, and is named by a pick', {}, async (page) => {
  await openBlank(page, (await host({ ...siteMounts(), '/props/': await furnishedSite() })).url);
  const { props, near, far, color } = await page.evaluate(async (settings) => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    canvas.style.cssText = 'width: 96px; height: 54px';
    const viewer = await api.createViewer({ world: '/props/', canvas, controls: 'none', settings });
    await viewer.edit({ type: 'prop', id: 'light', model: 'beacon', at: [200, 200], scale: 2 });
    const from = async (distance: number) => {
      viewer.camera = { eye: [200, 24, 200 + distance], at: [200, 24, 200] };
      await viewer.settle();
      return viewer.pick(48, 27);
    };
    const far = await from(140);
    const near = await from(14);
    const { data } = await viewer.capture({ width: 96, height: 54 });
    return { props: viewer.world.props, near, far, color: [...data.slice(4 * (27 * 96 + 48)).slice(0, 3)] };
  }, solidsAlone);
  assert.partialDeepStrictEqual(props, [{ name: 'beacon' }]);
  for (const picked of [near, far]) assert.deepEqual(picked?.solid, { type: 'prop', id: 'light', model: 'beacon' });
  assert.ok(Math.abs((near?.position[2] ?? NaN) - 204) < 0.2);
  const [red = 0, green = 0, blue = 0] = color;
  assert.ok(Math.min(red, blue) > 1.4 * green, `its colour is ${color.join()}`);
});
