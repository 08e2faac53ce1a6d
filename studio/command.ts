#!/usr/bin/env node
// farfield-studio: serves Studio's page, which builds and keeps worlds in the browser.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';
import { messageOf } from './messages.ts';

/** The browser keeps projects by the page's address, so it should be the same each time. */
const usualPort = 8090;

const usage = `usage: farfield-studio [--port N]

Serves Farfield Studio on this computer, and prints its address.

  --port N   ${usualPort} unless given; 0 for any. The browser keeps separate projects for each port`;

function stop(message: string, status: number): never {
  console.error(`error: ${message}`);
  process.exit(status);
}

function readPort(): number | undefined {
  let options;
  try {
    options = parseArgs({ options: { port: { type: 'string' }, help: { type: 'boolean', short: 'h' } } }).values;
  } catch (error) {
    stop(`${messageOf(error)}\n\n${usage}`, 2);
  }
  if (options.help) {
    console.log(usage);
    process.exit(0);
  }
  if (options.port === undefined) return undefined;
  return /^\d+$/.test(options.port) && Number(options.port) <= 65535
    ? Number(options.port)
    : stop('--port must be from 0 to 65535', 2);
}

const wanted = readPort();
const files = sirv(fileURLToPath(new URL('page', import.meta.url)), { etag: true, maxAge: 0 });
const server = createServer(files);
const listensOn = (port: number) =>
  once(server.listen(port, '127.0.0.1'), 'listening').then(
    () => true,
    () => false,
  );

if (!(await listensOn(wanted ?? usualPort))) {
  if (wanted !== undefined || !(await listensOn(0)))
    stop(`cannot listen on port ${wanted ?? usualPort}. Choose another with --port.`, 1);
  console.error(`Port ${usualPort} is in use. Projects that the browser keeps for it do not show at this address.`);
}
console.log(`http://localhost:${(server.address() as AddressInfo).port}/`);
console.error('Open that address in a browser. Press Ctrl+C to stop.');
