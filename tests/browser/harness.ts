import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { after, test } from 'node:test';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launchChromium } from './chromium.ts';

export const root = join(import.meta.dirname, '../..');
/** The built viewer, with the labs' pages. */
export const viewerFolder = join(root, 'build/share/farfield/viewer');

export function farfield(args: string[], input = ''): string {
  return execFileSync(join(root, 'build/bin/farfield'), args, { encoding: 'utf8', input, stdio: 'pipe' });
}

/** It is removed when the tests end. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'farfield-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const mimeTypes: Partial<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.webp': 'image/webp',
};

/** Answers a request in place of the file, and returns true, or leaves it. `file` is undefined if there is none. */
export type Fault = (request: IncomingMessage, response: ServerResponse, file: Buffer | undefined) => boolean;

/** The plainest of static servers, which does not know WebAssembly's MIME type. */
export interface Host {
  url: string;
  requests: string[];
  fault?: Fault;
  /** Stops listening and drops every connection. The function that it gives listens again at the same address. */
  cut(): () => Promise<void>;
}

/** `mounts` maps paths such as '/site/' to folders; the first that has the file wins. '/blank' is an empty page. */
export async function host(mounts: Record<string, string>): Promise<Host> {
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? '/', served.url).pathname.replace(/\/$/, '/index.html');
    served.requests.push(path);
    const found = Object.entries(mounts)
      .filter(([prefix]) => path.startsWith(prefix))
      .map(([prefix, folder]) => join(folder, path.slice(prefix.length)))
      .find((name) => existsSync(name));
    const blank = path === '/blank' ? Buffer.from('<!doctype html><link rel="icon" href="data:,"><body>') : undefined;
    const file = found ? readFileSync(found) : blank;
    if (served.fault?.(request, response, file)) return;
    response.writeHead(file ? 200 : 404, {
      'content-type': mimeTypes[blank ? '.html' : extname(path)] ?? 'text/plain',
    });
    response.end(file);
  });
  const listen = (port: number) => new Promise<void>((resolve) => server.listen(port, '127.0.0.1', resolve).unref());
  await listen(0);
  const { port } = server.address() as AddressInfo;
  const cut = () => {
    server.close().closeAllConnections();
    return () => listen(port);
  };
  const served: Host = { url: `http://127.0.0.1:${port}`, requests: [], cut };
  return served;
}

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/** Waits until an expression is true in the page. */
export const holds = (page: Page, condition: string) => page.waitForFunction(condition, undefined, { polling: 50 });

export interface BrowserTestOptions extends BrowserContextOptions {
  /** Console messages that the test provokes on purpose. */
  expected?: RegExp;
}

/** A test with a page of its own, in the run's one Chromium. A WebGPU, console or script error fails it at once. */
export function browserTest(name: string, options: BrowserTestOptions, body: (page: Page) => Promise<void>): void {
  test(name, { timeout: 400_000 }, async () => {
    const { expected, ...rest } = options;
    const context = await (
      await (browser ??= launchChromium())
    ).newContext({ viewport: { width: 320, height: 180 }, ...rest });
    context.setDefaultTimeout(180_000);
    const complaint = new Promise<never>((_, reject) => {
      context.on('weberror', (error) => reject(error.error()));
      context.on('console', (message) => {
        // Chromium reports validation errors and shader diagnostics as warnings.
        const serious = message.type() === 'error' || message.type() === 'warning';
        if (serious && !expected?.test(message.text()))
          reject(new Error(`${message.text()} ${message.location().url}`));
      });
    });
    try {
      await Promise.race([body(await context.newPage()), complaint]);
    } finally {
      await context.close();
    }
  });
}
