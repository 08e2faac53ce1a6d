import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test, type TestContext } from 'node:test';
import { folderWith, serveProject, serveStudio, slope } from './servers.ts';

const recipeOf = (source: string) => `trees = false\nterrain = { source = "${source}", spacing = 4 }\n`;

/** A project in the folder `project`, beside files that are none of its business. */
async function served(context: TestContext, flags: string[] = []) {
  const outer = folderWith({
    'project/valley.toml': recipeOf('land.r32'),
    'project/land.r32': slope,
    'project/.git/config': 'secret',
    'other/land.r32': slope,
  });
  const folder = join(outer, 'project');
  symlinkSync(join(outer, 'other'), join(folder, 'link'));
  const server = await serveProject(join(folder, 'valley.toml'), { flags });
  context.after(() => server.stop());
  const { origin, port } = new URL(server.url);
  const { project } = (await (await fetch(`${server.url}studio.json`)).json()) as { project: { id: string } };
  // `fetch` would tidy the path, and refuse some of the headers.
  const ask = (method: string, path: string, body?: string, headers: Record<string, string> = { origin }) =>
    new Promise<{ status: number | undefined; text: string; headers: object }>((resolve, reject) => {
      const whole = path.startsWith('/') ? path : `/projects/${project.id}/${path}`;
      request(
        {
          host: '127.0.0.1',
          port,
          method,
          path: whole,
          agent: false,
          headers: { host: `localhost:${port}`, ...headers },
        },
        (response) => {
          text(response).then(
            (text) => resolve({ status: response.statusCode, text, headers: response.headers }),
            reject,
          );
        },
      )
        .on('error', reject)
        .end(body);
    });
  return { outer, folder, origin, ask };
}

test("Studio's server writes a file only at the version that the page last saw", async (context) => {
  const { folder, origin, ask } = await served(context);
  const seen = { origin, 'file-version': (await ask('GET', 'versions/world.toml')).text };
  writeFileSync(join(folder, 'valley.toml'), '# by hand');
  assert.equal((await ask('PUT', 'files/world.toml', '# by Studio', seen)).status, 412);
  assert.equal((await ask('GET', 'files/world.toml')).text, '# by hand');
  const now = { origin, 'file-version': (await ask('GET', 'versions/world.toml')).text };
  assert.equal((await ask('PUT', 'files/world.toml', '# by both', now)).status, 200);
  assert.equal(readFileSync(join(folder, 'valley.toml'), 'utf8'), '# by both');
});

test("Studio's server removes only what it added", async (context) => {
  const { folder, ask } = await served(context);
  await ask('PUT', 'files/new/a%20%C3%BC.png', 'picture');
  assert.equal(readFileSync(join(folder, 'new/a ü.png'), 'utf8'), 'picture');
  for (const name of ['new/a%20%C3%BC.png', 'land.r32']) await ask('DELETE', `files/${name}`);
  assert.deepEqual(readdirSync(folder).sort(), ['.git', 'land.r32', 'link', 'valley.toml']);
});

test("Studio's server answers no page but its own, and none that was for another project", async (context) => {
  const { folder, origin, ask } = await served(context);
  const others: Record<string, string>[] = [
    {},
    { origin: 'https://example.com' },
    { origin: 'http://localhost:1' },
    { origin: 'null' },
    { origin, 'sec-fetch-site': 'same-site' },
    { origin: 'http://example.com', host: 'example.com' },
  ];
  for (const headers of others) {
    assert.equal((await ask('PUT', 'files/new.txt', undefined, headers)).status, 403, JSON.stringify(headers));
    assert.equal((await ask('POST', 'sites/bare', undefined, headers)).status, 403);
  }
  assert.equal((await ask('GET', 'files/world.toml', undefined, { origin: 'http://localhost:1' })).status, 403);
  assert.equal((await ask('PUT', '/projects/0/files/new.txt')).status, 410);
  assert.ok(!existsSync(join(folder, 'new.txt')));
  assert.partialDeepStrictEqual((await ask('GET', 'files/world.toml')).headers, {
    'content-type': 'application/octet-stream',
    'content-security-policy': 'sandbox',
  });
});

test("Studio's server reads and writes nothing hidden, and nothing outside the project", async (context) => {
  const { outer, ask } = await served(context);
  assert.deepEqual((JSON.parse((await ask('GET', 'files')).text) as string[]).sort(), ['land.r32', 'world.toml']);
  for (const name of [
    '../other/land.r32',
    '..%2Fother%2Fnew',
    `${outer}/other/new`,
    'link/land.r32',
    'link/new',
    '.git/config',
    '.git/new',
  ]) {
    assert.match((await ask('GET', `files/${name}`)).text, /hidden, or lies outside/, name);
    assert.match((await ask('PUT', `files/${name}`, 'x')).text, /hidden, or lies outside/, name);
  }
  assert.deepEqual(readdirSync(join(outer, 'other')), ['land.r32']);
});

test("Studio's server builds a draft without storing it, from the project's own files unless it is trusted", async (context) => {
  const { folder, ask } = await served(context);
  const built = JSON.parse((await ask('POST', 'sites/bare', 'trees = false\nterrain = "land.r32"')).text) as {
    notes: { keys: string[] }[];
  };
  assert.ok(built.notes.some(({ keys }) => keys.includes('terrain.spacing')));
  assert.match((await ask('GET', 'sites/bare/world.farfield')).text, /^Farfield/);
  assert.match(
    (await ask('POST', 'sites/bare', recipeOf('../other/land.r32'))).text,
    /^valley\.toml, line 2: .* outside the project/,
  );
  assert.match(
    (await ask('POST', 'sites/bare', recipeOf('link/land.r32'))).text,
    /^link\/land\.r32 is a link that leads out/,
  );
  assert.deepEqual(readdirSync(folder).sort(), ['.git', 'land.r32', 'link', 'valley.toml']);
  assert.equal(readFileSync(join(folder, 'valley.toml'), 'utf8'), recipeOf('land.r32'));

  const trusting = await served(context, ['--trust']);
  assert.equal((await trusting.ask('POST', 'sites/bare', recipeOf('../other/land.r32'))).status, 200);
});

test('farfield-studio serves the page and the builder, and nothing beside them', async (context) => {
  const server = await serveStudio();
  context.after(() => server.stop());
  assert.match(await (await fetch(server.url)).text(), /<title>Farfield Studio/);
  assert.equal(
    (await fetch(`${server.url}builder/builder.wasm`, { method: 'HEAD' })).headers.get('content-type'),
    'application/wasm',
  );
  assert.equal((await fetch(`${server.url}..%2Fcommand.js`)).status, 404);
});
