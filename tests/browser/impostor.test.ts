import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { decode, encode } from 'fast-png';
import { unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { drop } from './drop.ts';
import { browserTest, farfield, host, root, temporaryFolder, viewerFolder } from './harness.ts';
import { packedPanelModel, treeModel } from './tree_model.ts';

const folder = temporaryFolder();
const model = join(folder, 'tree.glb');
writeFileSync(model, await treeModel());
const report = JSON.parse(
  farfield(['bake', model, '-o', join(folder, 'tree'), '--tile-size', '64', '--json']),
) as Record<string, number>;

/** The colours of one of a screenshot's equal panels; nothing where it shows the sky, as its bottom right corner does. */
function panelOf(png: Uint8Array, [column, row]: [number, number], [columns, rows]: [number, number]) {
  const { data, width, height, channels } = decode(png);
  const [across, down] = [Math.floor(width / columns), Math.floor(height / rows)];
  const at = (x: number, y: number) => [...data.subarray(channels * (y * width + x)).subarray(0, 3)];
  const sky = at(width - 2, height - 2);
  return Array.from({ length: across * down }, (_, i) => {
    const color = at(column * across + (i % across), row * down + Math.floor(i / across));
    return Math.hypot(...color.map((value, k) => value - (sky[k] ?? 0))) > 90 ? color : undefined;
  });
}

function assertAlike(mesh: ReturnType<typeof panelOf>, impostor: ReturnType<typeof panelOf>): void {
  const count = (wanted: (i: number) => unknown) => mesh.filter((_, i) => wanted(i)).length;
  const both = count((i) => mesh[i] && impostor[i]);
  assert.ok(both > 500, `only ${both} pixels show the tree`);
  const overlap = both / count((i) => mesh[i] ?? impostor[i]);
  assert.ok(overlap > 0.85, `the outlines overlap by ${overlap}`);
  const green = (panel: typeof mesh) =>
    panel.reduce((sum, color) => sum + (color?.[1] ?? 0), 0) / count((i) => panel[i]);
  assert.ok(Math.abs(green(impostor) / green(mesh) - 1) < 0.1, `green is ${green(impostor)}, not ${green(mesh)}`);
}

/**
 * A PNG of a canvas that is not displayed. Where Chromium composites in software, showing a WebGL canvas reads it back
 * at once, and the driver warns of the stall. A read through a buffer and a fence stalls nothing.
 */
async function hiddenWebGlPicture(page: Page): Promise<Uint8Array> {
  const { width, height, rows } = await page.locator('canvas').evaluate(async (canvas: HTMLCanvasElement) => {
    const { width, height } = canvas;
    const gl = canvas.getContext('webgl2');
    if (!gl) throw new Error('The canvas has no WebGL context.');
    const pixels = new Uint8Array(4 * width * height);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, gl.createBuffer());
    gl.bufferData(gl.PIXEL_PACK_BUFFER, pixels.length, gl.STREAM_READ);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    while (fence && gl.clientWaitSync(fence, gl.SYNC_FLUSH_COMMANDS_BIT, 0) === gl.TIMEOUT_EXPIRED) {
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, pixels);
    const rows = Array.from({ length: height }, (_, y) => [...pixels.subarray(4 * width * y, 4 * width * (y + 1))]);
    return { width, height, rows };
  });
  return encode({ width, height, data: Uint8Array.from(rows.reverse().flat()) });
}

function assertSameImage(png: number[], file: string): void {
  const native = decode(readFileSync(file)).data;
  const differing = [...decode(Uint8Array.from(png)).data].filter(
    (value, i) => Math.abs(value - (native[i] ?? 0)) > 32,
  );
  assert.ok(differing.length < 0.005 * native.length, `${differing.length} values differ`);
}

test('the command reports the model and its match, and writes what its description names', () => {
  assert.equal(report.triangles, 60);
  assert.equal(report.height_m, 6);
  assert.ok(Number(report.silhouette_iou) > 0.85 && Math.abs(Number(report.luminance_ratio) - 1) < 0.1);
  const { images } = JSON.parse(readFileSync(join(folder, 'tree/atlas.json'), 'utf8')) as {
    images: Record<string, string>;
  };
  for (const name of Object.values(images))
    assert.equal(decode(readFileSync(join(folder, 'tree', name))).width, 12 * 64);
  assert.ok(existsSync(join(folder, 'tree/contact_sheet.png')));
});

test('one unreadable model among many fails the command, leaves no atlas, and stops no other', () => {
  writeFileSync(join(folder, 'empty.gltf'), '{"asset": {"version": "2.0"}}');
  const small = ['--frames', '3', '--tile-size', '16', '-o', join(folder, 'many')];
  assert.throws(() => farfield(['bake', join(folder, 'empty.gltf'), model, ...small]), {
    status: 1,
    stderr: /empty\.gltf/,
  });
  assert.deepEqual(
    [existsSync(join(folder, 'many/empty')), existsSync(join(folder, 'many/tree/albedo.png'))],
    [false, true],
  );
});

browserTest(
  'the three.js example draws the export as it draws the mesh',
  { viewport: { width: 400, height: 200 } },
  async (page) => {
    const example = join(root, 'examples/three-impostor');
    buildSync({
      entryPoints: [join(example, 'main.ts')],
      outfile: join(folder, 'main.js'),
      bundle: true,
      format: 'esm',
    });
    writeFileSync(
      join(folder, 'index.html'),
      readFileSync(join(example, 'index.html'), 'utf8').replace('main.ts', 'main.js') +
        '<style>canvas { display: none !important }</style>',
    );
    await page.goto((await host({ '/': folder })).url);
    const picture = await hiddenWebGlPicture(page);
    assertAlike(panelOf(picture, [0, 0], [2, 1]), panelOf(picture, [1, 0], [2, 1]));
  },
);

browserTest('the package bakes the same atlas as the command, and names what it cannot read', {}, async (page) => {
  const { url } = await host({ '/package/': join(root, 'build/package'), '/': folder });
  await page.goto(`${url}/blank`);
  const { albedo, refusals } = await page.evaluate(async (path) => {
    const { bake } = (await import(path)) as typeof import('farfield');
    const refusal = (source: string | Blob) => bake(source).then(() => 'baked', String);
    const needy = new Blob([
      JSON.stringify({
        asset: { version: '2.0' },
        buffers: [{ uri: 'sapin%20vert.bin' }],
        bufferViews: [{ buffer: 0, byteLength: 36 }],
        accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
        nodes: [{ mesh: 0 }],
        scenes: [{ nodes: [0] }],
      }),
    ]);
    return {
      albedo: [...((await bake('tree.glb', { tileSize: 64 })).files()['albedo.png'] ?? [])],
      refusals: [
        await refusal(new Blob(['hello'])),
        await refusal(needy),
        await refusal(new Blob(['{"asset": {"version": "2.0"}}'])),
      ],
    };
  }, '/package/farfield.js');
  assertSameImage(albedo, join(folder, 'tree/albedo.png'));
  assert.match(refusals.join('\n'), /model\.glb: it is not valid glTF.*\n.*sapin vert\.bin.*\n.*no triangles/);
});

browserTest('the package reads Draco, and clamps and mirrors images, as the command does', {}, async (page) => {
  const file = join(folder, 'packed.glb');
  writeFileSync(file, await packedPanelModel());
  farfield(['bake', file, '-o', join(folder, 'packed'), '--frames', '3', '--tile-size', '64']);
  const { url } = await host({ '/package/': join(root, 'build/package'), '/': folder });
  await page.goto(`${url}/blank`);
  const albedo = await page.evaluate(async (path) => {
    const { bake } = (await import(path)) as typeof import('farfield');
    return [...((await bake('packed.glb', { frames: 3, tileSize: 64 })).files()['albedo.png'] ?? [])];
  }, '/package/farfield.js');
  assertSameImage(albedo, join(folder, 'packed/albedo.png'));
});

browserTest(
  'the lab bakes a chosen model, draws it beside its mesh and offers the atlas',
  { viewport: { width: 720, height: 400 }, expected: /world\.farfield|404/ },
  async (page) => {
    await page.goto(`${(await host({ '/': viewerFolder })).url}/impostor.html`);
    await page
      .locator('.lil-controller, .controller')
      .filter({ hasText: 'tile size' })
      .locator('select')
      .selectOption('64');
    await page.locator('input[type=file]').setInputFiles(model);
    await page.getByText(/144 tiles of 64 px.*baked in/).waitFor();
    await page.waitForFunction(
      () => document.querySelector<HTMLCanvasElement>('#atlas')?.getContext('2d')?.getImageData(0, 0, 1, 1).data[3],
    );
    const picture = await page.locator('main canvas').screenshot({ style: '#captions { display: none }' });
    assertAlike(panelOf(picture, [0, 0], [2, 2]), panelOf(picture, [1, 0], [2, 2]));

    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download the atlas').click()]);
    const files = unzipSync(readFileSync(await download.path()));
    assert.deepEqual(Object.keys(files).sort(), ['albedo.png', 'atlas.json', 'depth.png', 'normal.png', 'surface.png']);
  },
);

browserTest(
  'the lab outlives bad files and options, and offers only the atlas that it shows',
  { viewport: { width: 400, height: 400 }, expected: /404/ },
  async (page) => {
    await page.goto(`${(await host({ '/': viewerFolder })).url}/impostor.html`);
    const status = page.getByRole('status');
    const save = page.getByRole('button', { name: 'Download the atlas' });
    const setFrames = async (frames: number) => {
      await page.getByLabel('frames').fill(String(frames));
      await page.keyboard.press('Enter');
    };
    const saved = async () => {
      const [download] = await Promise.all([page.waitForEvent('download'), save.click()]);
      const description = unzipSync(readFileSync(await download.path()))['atlas.json'];
      return [
        download.suggestedFilename(),
        (JSON.parse(new TextDecoder().decode(description)) as { frames: number }).frames,
      ];
    };
    await page.getByLabel('tile size').selectOption('16');
    await setFrames(3);
    assert.ok(await save.isDisabled());

    mkdirSync(join(folder, 'download/models'), { recursive: true });
    writeFileSync(join(folder, 'download/licence.txt'), 'CC0');
    writeFileSync(join(folder, 'download/models/fir.glb'), readFileSync(model));
    await drop(page, join(folder, 'download'));
    await status.getByText('fir: 9 tiles').waitFor();
    const [picture, message] = [await page.locator('main canvas').boundingBox(), await status.boundingBox()];
    assert.ok(picture && message && picture.y + picture.height <= message.y);

    const cut = join(folder, 'cut.glb');
    writeFileSync(cut, readFileSync(model).subarray(0, -1000));
    await page.setInputFiles('input[type=file]', cut);
    await status.getByText(/cut\.glb: the file is cut short/).waitFor();
    await setFrames(4);
    await status.getByText('fir: 16 tiles').waitFor();
    assert.deepEqual(await saved(), ['fir-impostor.zip', 4]);

    writeFileSync(cut, readFileSync(model));
    assert.equal(await page.locator('input[type=file]').inputValue(), '', 'the same file can be chosen again');
    await page.evaluate(() => {
      const button = [...document.querySelectorAll('button')].find(({ textContent }) =>
        textContent.includes('Download'),
      );
      addEventListener('change', () => (document.title = `disabled: ${String(button?.disabled)}`));
    });
    await page.setInputFiles('input[type=file]', cut);
    assert.equal(await page.title(), 'disabled: true');
    assert.deepEqual(await saved(), ['cut-impostor.zip', 4]);

    // Both at once, since a large atlas would be baked in between.
    await page.getByLabel('frames').fill('32');
    await page.getByLabel('tile size').selectOption('256');
    await status.getByText('8192 x 8192 pixels needs more memory than a page has').waitFor();
    assert.ok(await save.isDisabled());
  },
);
