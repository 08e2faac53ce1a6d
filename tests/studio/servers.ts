import { spawn } from 'node:child_process';
import { once, setMaxListeners } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root, temporaryFolder } from '../browser/harness.ts';

export interface Server {
  url: string;
  stop(): Promise<unknown>;
}

const scratch = temporaryFolder();
const cache = join(scratch, 'cache');
const running = new AbortController();
setMaxListeners(0, running.signal);
process.on('exit', () => running.abort());

/** It is stopped when the tests end, if not before. */
async function start(program: string, args: string[], env: NodeJS.ProcessEnv): Promise<Server> {
  const child = spawn(program, args, {
    env,
    cwd: folderWith({}),
    signal: running.signal,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(child, 'exit');
  const failed = ended.then(() => Promise.reject(new Error(`${program} ${args.join(' ')} printed no address.`)));
  const [line] = (await Promise.race([once(child.stdout, 'data'), failed])) as [Buffer];
  child.unref();
  child.stdout.destroy();
  const stop = () => {
    child.ref();
    child.kill();
    return ended;
  };
  return { url: String(line).trim(), stop };
}

/** The npm package's command, from an empty folder and with nothing but Node. */
export const serveStudio = () =>
  start(process.execPath, [join(root, 'build/studio-package/command.js'), '--port', '0'], {});

export function serveProject(
  recipe: string,
  options: { port?: string; polyHaven?: string; flags?: string[] } = {},
): Promise<Server> {
  const env = { ...process.env, FARFIELD_CACHE: cache, FARFIELD_POLYHAVEN_API: options.polyHaven };
  return start(
    join(root, 'build/bin/farfield'),
    ['studio', recipe, '--port', options.port ?? '0', ...(options.flags ?? [])],
    env,
  );
}

export function folderWith(files: Record<string, string | NodeJS.ArrayBufferView>): string {
  const folder = mkdtempSync(join(scratch, 'folder-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** 65 x 65 heights in metres that rise gently to the east, with no word on their spacing. */
export const slope = Float32Array.from(
  { length: 65 * 65 },
  (_, index) => 100 + 0.1 * (index % 65) + 0.05 * Math.sin(index / 130),
);
