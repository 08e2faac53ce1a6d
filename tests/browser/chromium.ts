import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

function findChromium(): string {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  return (
    process.env.FARFIELD_CHROMIUM ?? onPath ?? assert.fail('No Chromium was found. Set FARFIELD_CHROMIUM to its path.')
  );
}

/** On the software adapter, with a canvas that shows in screenshots. */
export function launchChromium(): Promise<Browser> {
  const webgpu = [
    '--enable-unsafe-webgpu',
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-angle=swiftshader',
  ];
  return chromium.launch({
    executablePath: findChromium(),
    args: [...webgpu, '--disable-gpu-watchdog', '--js-flags=--expose-gc'],
  });
}
