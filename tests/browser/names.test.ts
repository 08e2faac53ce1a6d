import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import type { Page } from 'playwright-core';
import { Catalogue } from '../../web/src/guide/catalogue.ts';
import type { Edit, Guide, ShownName } from '../../web/src/index.ts';
import { browserTest, farfield, holds, host, root, temporaryFolder } from './harness.ts';
import { openBlank, plain, siteMounts, testSite, trueHeight, world } from './world.ts';

declare global {
  var guide: Guide;
}

const markup = '<img src=x onerror="throw 1"> שלום 🏔️';
const overTheHill: Edit = {
  type: 'track',
  text: 'Camí del Cim',
  color: '#0000ff',
  path: [
    [-40, -60],
    [0, -300],
    [40, -540],
  ],
};

let built: string | undefined;

/** The test site with names, and a scenario in which a mound has taken the place of one. */
function namedSite(): string {
  if (built) return built;
  const folder = temporaryFolder();
  const edits = [
    overTheHill,
    { type: 'label', at: [0, -300], text: 'Pic de l’Àliga', kind: 'peak', rank: 2 },
    { type: 'label', id: 'old', at: [200, 100], text: markup },
    { type: 'remove', id: 'old', layer: 'works' },
    { type: 'raise', at: [200, 100], radius: 40, amount: 9, layer: 'works' },
  ];
  writeFileSync(join(folder, 'edits.jsonl'), edits.map((edit) => JSON.stringify(edit)).join('\n'));
  writeFileSync(
    join(folder, 'world.toml'),
    `site = ${JSON.stringify(testSite())}
    edits = "edits.jsonl"
    credits = [{ title = "Map data", author = "© A <b>map</b>" }]
    scenarios = [{ name = "Now" }, { name = "A & B", layers = ["works"] }]`,
  );
  farfield(['build', join(folder, 'world.toml'), '-o', join(folder, 'site')]);
  return (built = join(folder, 'site'));
}

async function shownOnceSettled(page: Page): Promise<ShownName[]> {
  await holds(page, 'viewer.loaded && !viewer.needsFrame && guide.settled');
  return page.evaluate(() => guide.shown);
}

/** Whether the track's blue is drawn where the engine shows each place on the ground. */
function blueAt(page: Page, places: [number, number][]): Promise<boolean[]> {
  return page.evaluate(
    (points) => {
      const over = document.querySelector('canvas + canvas') as HTMLCanvasElement;
      const copy = new OffscreenCanvas(over.width, over.height).getContext('2d', { willReadFrequently: true });
      copy?.drawImage(over, 0, 0);
      return points.map((point) => {
        const { x, y } = viewer.projectNow(point);
        const [red = 0, , blue = 0] = copy?.getImageData(x, y, 1, 1).data ?? [];
        return blue - red > 128;
      });
    },
    places.map(([x, z]) => [x, trueHeight(x, z), z] as const),
  );
}

test('a search ignores case, accents and punctuation, and puts whole names and high ranks first', () => {
  const catalogue = new Catalogue();
  const texts = ['Sant Julià de Lòria', 'Große Straße', 'Tromsø', 'La Massana Alta', 'La Massana', 'Col·lada', 'İzmir'];
  const lines = texts.map((text, order) =>
    JSON.stringify([order, { type: 'label', at: [0, 0], text, rank: 9 - order }]),
  );
  catalogue.store(lines.join('\n'));
  const found = (text: string) => catalogue.find(text, 9).map((name) => texts.indexOf(name.text));
  const asked = ['LORIA sant-julia', 'grosse', 'tromso', 'massana', 'la massana', 'collada', 'izmir', '.*', 'san'];
  assert.deepEqual(asked.map(found), [[0], [1], [2], [3, 4], [4, 3], [5], [6], [], [0, 3, 4]]);
});

browserTest(
  'live labels and tracks lie on their places, hide behind the hill, never overlap, and let the picture rest',
  { viewport: { width: 480, height: 300 } },
  async (page) => {
    await openBlank(page, (await host(siteMounts())).url, '<canvas style="margin:9px;width:440px;height:260px">');
    await page.evaluate(
      async ([world, plain, markup, track]) => {
        const canvas = document.querySelector('canvas') as HTMLCanvasElement;
        const settings = { ...Object.fromEntries(new URLSearchParams(plain)), 'water.waves': 0, 'sky.clouds': 0 };
        const camera = { eye: [0, 50, 0], at: [0, 50, -100] } as const;
        globalThis.viewer = await api.createViewer({ world, canvas, settings, camera, controls: 'none' });
        await viewer.edit([
          { type: 'label', at: [0, -300], text: markup },
          { type: 'label', at: [0, -500], text: 'Behind the hill' },
          { type: 'label', at: [400, -590], text: 'Out of reach', rank: 0 },
          track,
        ]);
      },
      [world, plain, markup, { ...overTheHill, text: '' }] as const,
    );
    await page.locator('canvas + canvas').waitFor();
    await page.evaluate(async () => (globalThis.guide = await viewer.guide()));
    const [only, ...others] = await shownOnceSettled(page);
    assert.deepEqual([only?.name.text, others], [markup, []]);
    const summit = await page.evaluate(() => viewer.projectNow([0, 100, -300]));
    assert.ok(only && Math.hypot((only.left + only.right) / 2 - summit.x, only.bottom - 5 - summit.y) < 1.5);
    const boxes = await Promise.all((await page.locator('canvas').all()).map((canvas) => canvas.boundingBox()));
    assert.deepEqual(boxes[1], boxes[0]);
    const [near, far]: [number, number][] = [
      [-20, -180],
      [30, -480],
    ];
    assert.ok(near && far);
    assert.deepEqual(await blueAt(page, [near, far]), [true, false]);

    await page.evaluate(async () => {
      const label = (index: number) => ({ at: [(index % 55) * 20 - 550, index / 3 - 550] as const, rank: index % 11 });
      const crowd = Array.from({ length: 3000 }, (_, index): Edit => ({
        type: 'label',
        text: `N ${index}`,
        ...label(index),
      }));
      await viewer.edit(crowd, { together: true });
      viewer.camera = { eye: [0, 500, -150], at: [0, 20, -330] };
    });
    const crowd = await shownOnceSettled(page);
    assert.ok(crowd.length > 12, `only ${crowd.length} show`);
    const meet = (a: ShownName, b: ShownName) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    for (const one of crowd)
      assert.deepEqual(
        crowd.filter((other) => meet(one, other)),
        [one],
      );
    assert.ok(crowd.filter(({ name }) => name.rank === 10).length > crowd.length / 2);

    await page.evaluate(() => viewer.undo());
    const texts = (await shownOnceSettled(page)).map(({ name }) => name.text);
    assert.deepEqual(texts.sort(), [markup, 'Behind the hill'].sort());
    assert.deepEqual(await blueAt(page, [near]), [true]);
    const filmed = await page.evaluate(async () => {
      const frames: boolean[] = [];
      const track = guide.names.find(({ kind }) => kind === 'track');
      await guide.film({ track, width: 96, height: 96, fps: 2, seconds: 1 }, ({ picture }) => {
        const pixels = picture.getContext('2d')?.getImageData(0, 0, 96, 96).data ?? new Uint8ClampedArray();
        frames.push(pixels.some((red, at) => at % 4 === 0 && (pixels[at + 2] ?? 0) - red > 200));
      });
      return [frames, viewer.camera.eye];
    });
    assert.deepEqual(filmed, [
      [true, true],
      [0, 500, -150],
    ]);
    await page.evaluate(() => viewer.dispose());
    assert.equal(await page.locator('canvas').count(), 1);
  },
);

browserTest(
  "the viewer finds a name, follows a track, switches scenarios, and shows the map's credit",
  { viewport: { width: 640, height: 480 }, reducedMotion: 'reduce' },
  async (page) => {
    await page.goto(`${(await host({ '/': namedSite() })).url}/#${plain.replace('0.25', '0.1')}`);
    const search = page.getByRole('combobox', { name: 'Search names' });
    await search.waitFor();
    await page.getByText('© A <b>map</b>', { exact: true }).waitFor();
    await page.evaluate(async () => (globalThis.guide = await viewer.guide()));

    await page.keyboard.press('/');
    await page.getByRole('option', { name: markup }).waitFor();
    await page.keyboard.type("l'aliga");
    await page.keyboard.press('Enter');
    await holds(page, 'Math.hypot(viewer.camera.at[0], viewer.camera.at[1] - 100, viewer.camera.at[2] + 300) < 2');

    await search.fill('CAMI');
    await page.getByRole('option', { name: 'Camí del Cim' }).click();
    // Twice the hypotenuse of 40 and 240 m, over a hill that stands 80 m above its plain.
    await page.getByText(/^490 m · 80 m up · 80 m down · 20 to 100 m high/).waitFor();
    await page.getByRole('button', { name: 'Follow', exact: true }).click();
    await holds(page, 'guide.flight?.metres > 1');
    await page.keyboard.press('KeyD');
    await holds(page, 'guide.flight === null');

    const state = () => page.evaluate(async () => [Math.round(await viewer.heightAt(200, 100)), guide.names.length]);
    assert.deepEqual(await state(), [20, 3]);
    await page.getByRole('button', { name: 'A & B' }).click();
    await holds(page, 'location.hash.includes("scenario=A+%26+B") && guide.names.length === 2');
    assert.deepEqual(await state(), [29, 2]);
    await page.evaluate(() => (location.hash = location.hash.replace(/&scenario=[^&]*/, '')));
    await page.getByRole('button', { name: 'Now', pressed: true }).waitFor();
    await holds(page, 'guide.names.length === 3');
    assert.deepEqual(await state(), [20, 3]);
  },
);

test(
  'farfield video writes every frame of the tour, and after an error leaves the earlier file',
  { timeout: 400_000 },
  async () => {
    const folder = temporaryFolder();
    const file = join(folder, 'walk.mp4');
    const video = (...flight: string[]) => {
      const options = [...flight, '--size', '96x54', '--fps', '4', '--seconds', '1', '-o', file];
      const settings = plain.split('&').flatMap((setting) => ['--set', setting]);
      return spawnSync(join(root, 'build/bin/farfield'), ['video', namedSite(), ...options, ...settings], {
        encoding: 'utf8',
      });
    };
    const made = video();
    assert.equal(made.status, 0, made.stderr);
    const refused = video('--track', 'aliga');
    assert.match(refused.stderr, /no track 'aliga'. It has 'Camí del Cim'/);
    assert.deepEqual([refused.status, readdirSync(folder)], [1, ['walk.mp4']]);
    const input = new Input({ formats: ALL_FORMATS, source: new BufferSource(readFileSync(file)) });
    const track = await input.getPrimaryVideoTrack();
    assert.ok(track);
    const size = [await track.getDisplayWidth(), await track.getDisplayHeight()];
    assert.deepEqual(
      [size, (await track.computePacketStats()).packetCount, await input.computeDuration()],
      [[96, 54], 4, 1],
    );
  },
);
