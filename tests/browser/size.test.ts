import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { root } from './harness.ts';

test('the engine and the scripts that its entry imports are at most 450 KB gzipped', (context) => {
  const read = (name: string) => readFileSync(join(root, 'build/package', name));
  const files = new Set(['farfield.js']);
  for (const script of files) {
    for (const [, name = ''] of String(read(script)).matchAll(/(?:from|import)"\.\/([\w-]+\.js)"/g)) files.add(name);
  }
  assert.ok(files.size > 1, 'the pattern finds the imports');
  const bytes = [...files, 'engine.wasm'].reduce((sum, name) => sum + gzipSync(read(name)).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 450_000, `They are ${bytes} bytes. See farfield_cold_sources in cmake/targets.cmake.`);
});
