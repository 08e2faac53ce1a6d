// Whole jobs of the builder in the browser.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { decode, encode } from 'fast-png';
import { zipSync } from 'fflate';
import {
  bareWorld,
  buildBothWays,
  buildNatively,
  gdal,
  gridOf,
  hillAt,
  hillsAsc,
  infoOf,
  treesOf,
} from './builder_checks.ts';
import { BuilderRig, filesBelow, type RigWindow, writeFiles } from './builder_rig.ts';
import { browserTest, farfield, host, temporaryFolder, viewerFolder } from './harness.ts';
import { treeModel } from './tree_model.ts';
import { plain } from './world.ts';

const image = (size: number, pixelAt: (x: number, y: number) => number[]) =>
  encode({
    width: size,
    height: size,
    channels: pixelAt(0, 0).length,
    data: Uint8Array.from(
      gridOf(size, size, (x, y) => size * y + x).flatMap((i) => pixelAt(i % size, Math.floor(i / size))),
    ),
  });
const clay = { color: image(32, (x) => [200, 90 + x, 40]), height: image(32, (x, y) => [hillAt(8 * x, 8 * y) >> 2]) };
const quickAtlas = 'impostor = { frames = 4, tile_size = 32 }';

function srtmTile(): Uint8Array {
  const tile = Buffer.alloc(2 * 1201 * 1201);
  for (const [i, height] of gridOf(1201, 1201, (x, y) => 4 * hillAt(x / 4, y / 4)).entries())
    tile.writeInt16BE(height, 2 * i);
  return tile;
}

browserTest(
  'an SRTM tile gives the heights and trees of the command, and a second build reuses them',
  {},
  async (page) => {
    const rig = await BuilderRig.open(page);
    const project = writeFiles({ 'world.toml': '[terrain]\nsource = "S44E170.hgt"', 'S44E170.hgt': srtmTile() });
    const first = await buildBothWays(rig, project);
    assert.equal(await page.evaluate('crossOriginIsolated'), false);
    assert.deepEqual(
      infoOf(first.site).centre_lonlat?.map((degrees) => degrees.toFixed(5)),
      ['170.50000', '-43.50000'],
    );
    const trees = treesOf(first.site, 2500);
    assert.ok(trees.length > 1000);
    assert.deepEqual(trees, treesOf(first.native, 2500));
    assert.ok(first.steps.includes('Terrain'));

    const second = await rig.build(project);
    assert.deepEqual(filesBelow(second.site), filesBelow(first.site));
    assert.ok(!second.steps.includes('Terrain') && !second.steps.includes('Masks'), second.steps.join());
  },
);

browserTest('generated land and the demo are those of the command', {}, async (page) => {
  const rig = await BuilderRig.open(page);
  for (const form of ['island', 'valley', 'hills', 'plain']) {
    await buildBothWays(rig, writeFiles({ 'world.toml': bareWorld(`generate = "${form}"\nsize = 1000\nseed = 7`) }));
  }
  const { site, native } = await buildBothWays(rig, writeFiles({ 'world.toml': '[terrain]\ngenerate = "demo"' }));
  assert.deepEqual(readFileSync(join(site, 'world.farfield')), readFileSync(join(native, 'world.farfield')));
});

browserTest(
  'a glTF tree is baked on the GPU, a texture set is packed, and the site opens on a static host',
  {},
  async (page) => {
    const rig = await BuilderRig.open(page);
    const project = writeFiles({
      'in.asc': hillsAsc.replace('cellsize 30', 'cellsize 90'),
      'models/fir.glb': await treeModel(),
      'clay.zip': zipSync({ 'clay/clay_diff.png': clay.color, 'clay/clay_disp.png': clay.height }),
      'world.toml': `title = "A <b>wood</b>"\n[terrain]\nsource = "in.asc"\n[[materials]]\nsource = "clay.zip"
      [[species]]\nmodel = "models/fir.glb"\nspacing = 12\n${quickAtlas}`,
    });
    gdal(project, 'gdal_create -outsize 16 9 -bands 3 still.webp');
    const [{ site, notes }, { site: native }] = [await rig.build(project, { pages: true }), buildNatively(project)];
    assert.deepEqual(treesOf(site, 200), treesOf(native, 200));
    assert.deepEqual(notes.find(({ text }) => text.includes('6 m tall as modelled'))?.keys, [
      { table: 'species', index: 0, key: 'height' },
    ]);

    const pictureOf = (folder: string) => {
      const file = join(temporaryFolder(), 'view.png');
      farfield([
        'render',
        folder,
        '--eye=0,25,0',
        '--at=0,0,-60',
        '--above-ground',
        '--size=160x90',
        '--set=anti_aliasing=off',
        '-o',
        file,
      ]);
      return decode(readFileSync(file)).data;
    };
    const [ours, theirs] = [pictureOf(site), pictureOf(native)];
    const differing = [...ours].filter((value, i) => Math.abs(value - (theirs[i] ?? 0)) > 24).length;
    assert.ok(differing < 0.01 * ours.length, `${differing} values differ`);

    assert.deepEqual(
      filesBelow(viewerFolder).filter((name) => !filesBelow(site).includes(name)),
      [],
    );
    assert.deepEqual(readFileSync(join(site, 'preview.webp')), readFileSync(join(project, 'still.webp')));
    await page.goto(`${(await host({ '/': site })).url}/#${plain}`);
    assert.equal(await page.title(), 'A <b>wood</b>');
    await page.getByRole('button', { name: 'Walk', pressed: true }).waitFor();
    await page.locator('#loading').waitFor({ state: 'detached' });
  },
);

browserTest(
  'Poly Haven textures and models are fetched once, checked and credited',
  { expected: /404/ },
  async (page) => {
    const folder = temporaryFolder();
    const standIn = await host({ '/': folder });
    standIn.fault = (_, response) => !response.setHeader('access-control-allow-origin', '*');
    const publish = (name: string, content: Uint8Array) => {
      writeFiles({ [name]: content }, folder);
      return {
        url: `${standIn.url}/${name}`,
        size: content.length,
        md5: createHash('md5').update(content).digest('hex'),
      };
    };
    const io = new NodeIO();
    const { json, resources } = await io.writeJSON(await io.readBinary(await treeModel()));
    const include = Object.fromEntries(
      Object.entries(resources).map(([name, content]) => [name, publish(name, content)]),
    );
    const maps = {
      Diffuse: { '1k': { png: publish('diff', clay.color) } },
      Displacement: { '1k': { png: publish('disp', clay.height) } },
    };
    writeFiles(
      {
        'files/clay': JSON.stringify(maps),
        'info/clay': JSON.stringify({ name: 'Red Clay', dimensions: [3000, 3000], authors: { 'A. Potter': 'All' } }),
        'files/fir': JSON.stringify({
          fbx: {},
          gltf: { '1k': { gltf: { ...publish('fir', Buffer.from(JSON.stringify(json))), include } } },
        }),
        'info/fir': JSON.stringify({ name: 'Fir Tree', authors: { 'B. Forester': 'All' } }),
        'files/forged': JSON.stringify({
          Diffuse: { '1k': { png: { ...publish('diff', clay.color), md5: '0'.repeat(32) } } },
        }),
      },
      folder,
    );
    const rig = await BuilderRig.open(page, standIn.url);
    const using = (material: string) =>
      writeFiles({
        'in.asc': hillsAsc,
        'world.toml': `[terrain]\nsource = "in.asc"\n[[materials]]\nsource = "polyhaven:${material}"
        [[species]]\nmodel = "polyhaven:fir"\n${quickAtlas}`,
      });
    const { site } = await rig.build(using('clay'));
    assert.match(JSON.stringify(infoOf(site).credits), /Fir Tree.*B\. Forester.*Red Clay.*A\. Potter/);
    const asked = standIn.requests.length;
    await rig.build(using('clay'));
    assert.equal(standIn.requests.length, asked);
    await assert.rejects(rig.build(using('absent')), /polyhaven:absent: Poly Haven has no such asset/);
    await assert.rejects(rig.build(using('forged')), /polyhaven:forged.*does not match its published MD5/);
  },
);

browserTest('assumptions name their keys, and a bad project is explained and changes nothing', {}, async (page) => {
  const rig = await BuilderRig.open(page);
  const grey = image(64, (x, y) => [hillAt(x, y) >> 2]);
  const good = writeFiles({ 'world.toml': bareWorld('source = "a.png"'), 'a.png': grey });
  const first = await rig.build(good);
  const assumed = first.notes.filter(({ keys }) => keys.length > 0);
  assert.deepEqual(
    assumed.map(({ keys }) => keys),
    [[{ table: 'terrain', key: 'height_range' }], [{ table: 'terrain', key: 'spacing' }]],
  );
  assert.match(assumed[1]?.text ?? '', /10 m apart \(spacing M\)/);

  const tools = writeFiles({ 'in.asc': hillsAsc });
  gdal(tools, 'gdal_translate -co COMPRESS=DEFLATE in.asc a.tif');
  gdal(tools, 'gdal_translate -co COMPRESS=LZMA in.asc lzma.tif');
  gdal(tools, 'gdal_translate in.asc a.img');
  gdal(tools, 'gdal_translate -ot Byte -scale in.asc a.jpg');
  gdal(tools, 'gdal_create -outsize 20000 20000 -ot Int16 -co TILED=YES -co SPARSE_OK=YES huge.tif');
  const made = (name: string) => readFileSync(join(tools, name));
  const zip = zipSync({ 'in.asc': Buffer.from(hillsAsc) });
  const refusals: [string, Uint8Array | string, RegExp][] = [
    ['cut.tif', made('a.tif').subarray(0, -900), /^cut\.tif: the file is damaged or cut short/],
    ['cut.png', grey.subarray(0, -200), /^cut\.png: the file is damaged or cut short/],
    ['cut.jpg', made('a.jpg').subarray(0, -300), /^cut\.jpg: the file is damaged or cut short/],
    ['cut.asc', hillsAsc.slice(0, -100), /^cut\.asc: .*of its 6300 values/],
    ['cut.zip', zip.subarray(0, -100), /^cut\.zip: this archive is damaged/],
    ['bad.zip', zip.map((byte, i) => (i > 50 && i < 90 ? 255 : byte)), /^bad\.zip is damaged/],
    ['tile.hgt', new Uint8Array(2 * 1201 * 1201), /^tile\.hgt: an SRTM tile needs a name/],
    ['lzma.tif', made('lzma.tif'), /^lzma\.tif: .*'farfield build'/],
    ['a.img', made('a.img'), /^a\.img: the browser reads only .*'farfield build'/],
    ['huge.tif', made('huge.tif'), /^huge\.tif: the grid has 20000 x 20000 samples.*'farfield build'/],
  ];
  for (const [name, content, message] of refusals) {
    await assert.rejects(rig.build(writeFiles({ 'world.toml': bareWorld(`source = "${name}"`), [name]: content })), {
      message,
    });
  }
  await assert.rejects(
    rig.build(writeFiles({ 'world.toml': bareWorld('source = "a.r16"'), 'a.r16': new Uint8Array(1002) })),
    {
      message: /^a\.r16: .*Give its size with raw_size/,
      keys: [{ table: 'terrain', key: 'raw_size' }],
    },
  );
  const withTree = `[terrain]\nsource = "a.png"\n[[species]]\nmodel = "tree.obj"`;
  await assert.rejects(
    rig.build(writeFiles({ 'world.toml': withTree, 'a.png': grey, 'tree.obj': 'v 0 0 0' })),
    /tree\.obj: .*'farfield build'/,
  );
  await assert.rejects(rig.build(writeFiles({ 'world.toml': '[terrain]\nsource = a.png' })), /world\.toml, line 2/);
  for (const outside of ['../site', '/cache', 'a/../../share']) {
    await assert.rejects(
      rig.build(writeFiles({ 'world.toml': bareWorld(`source = "${outside}"`) })),
      /outside the project/,
    );
  }
  await assert.rejects(
    rig.build(writeFiles({ 'world.toml': bareWorld('source = "a.png"') })),
    /a\.png: there is no such file/,
  );

  const again = await rig.build(good);
  assert.deepEqual(filesBelow(again.site), filesBelow(first.site));
  assert.ok(again.notes.some(({ text }) => text === 'Terrain: unchanged.'));
  assert.deepEqual(
    again.notes.filter(({ keys }) => keys.length > 0),
    assumed,
  );
});

browserTest(
  'a build can be cancelled, and one that lacks a library can be tried again',
  { expected: /503/ },
  async (page) => {
    const rig = await BuilderRig.open(page);
    const paths = rig.serve(writeFiles({ 'world.toml': '[terrain]\ngenerate = "island"' }));
    const outcome = await page.evaluate(async (names) => {
      const { builder, load } = window as unknown as RigWindow;
      const abort = new AbortController();
      const onProgress = (step: string) => step.startsWith('Eroding') && abort.abort();
      return builder.build(await load(names), { signal: abort.signal, onProgress }).then(() => 'built', String);
    }, paths);
    assert.match(outcome, /^AbortError/);

    const project = writeFiles({
      'in.asc': hillsAsc,
      'world.toml': bareWorld('source = "in.asc"\ncrs = "EPSG:32631"'),
    });
    const saving = rig.served.fault;
    rig.served.fault = (request, response) =>
      /\/crs-/.test(request.url ?? '') && Boolean(response.writeHead(503).end());
    await assert.rejects(rig.build(project), /The coordinate systems could not be loaded/);
    rig.served.fault = saving;
    await buildBothWays(rig, project);
  },
);

browserTest('edits give the files of the command, or are left out on request', {}, async (page) => {
  const rig = await BuilderRig.open(page);
  const edits = [
    {
      type: 'raise',
      path: [
        [0, 0],
        [80, 20],
      ],
      radius: 40,
      amount: 12,
    },
    { type: 'stamp', at: [-200, 150], radius: 60, amount: 20, image: 'mound.png' },
    {
      type: 'road',
      id: 'lane',
      path: [
        [-200, 0],
        [0, 60],
        [180, 40],
      ],
      width: 4,
      material: 'starter:cobblestone',
    },
    { type: 'scatter', path: [[100, -100]], radius: 60, species: 'starter:birch', density: 0.5 },
    { type: 'tree', id: 'oak', species: 'starter:beech', at: { lon: 1.8, lat: 42.455 }, height: 30 },
  ];
  const world = '[terrain]\nsource = "in.asc"\ncrs = "EPSG:32631"';
  const files = {
    'in.asc': hillsAsc,
    'mound.png': clay.height,
    'edits.jsonl': edits.map((edit) => JSON.stringify(edit)).join('\n'),
  };
  const project = writeFiles({ ...files, 'world.toml': `edits = "edits.jsonl"\n${world}` });
  const { site, native } = await buildBothWays(rig, project);
  assert.deepEqual(treesOf(site, 300), treesOf(native, 300));

  const [left, untouched] = [
    await rig.build(project, { withEdits: false }),
    await rig.build(writeFiles({ ...files, 'world.toml': world })),
  ];
  assert.deepEqual(filesBelow(left.site), filesBelow(untouched.site));
  const heightOf = (folder: string) => Number(farfield(['height', folder], '80,20'));
  assert.ok(Math.abs(heightOf(site) - heightOf(left.site) - 12) < 0.1);
});

browserTest('dropped files are told apart', {}, async (page) => {
  const rig = await BuilderRig.open(page);
  const drop = writeFiles({
    'in.asc': hillsAsc,
    'roads.png': image(20, (x) => [x > 9 ? 255 : 0]),
    'tree.glb': await treeModel(),
    'cut.glb': (await treeModel()).subarray(0, 99),
    'clay/clay_diff.png': clay.color,
    'clay/clay_disp.png': clay.height,
    'trees.csv': 'x,y\n1,2\n',
  });
  gdal(drop, 'gdal_translate -a_srs EPSG:32631 -a_ullr 400000 4702100 402700 4700000 clay/clay_diff.png photo.jpg');
  const sources = await rig.identify(drop);
  assert.deepEqual(
    sources.map(({ path, kinds, files }) => [path, kinds[0], files.length]),
    [
      ['clay', 'material', 2],
      ['cut.glb', undefined, 1],
      ['in.asc', 'elevation', 1],
      ['photo.jpg', 'orthophoto', 2],
      ['roads.png', 'mask', 1],
      ['tree.glb', 'model', 1],
      ['trees.csv', 'tree list', 1],
    ],
  );
  assert.match(sources[1]?.problem ?? '', /^cut\.glb: the file is cut short/);
});
