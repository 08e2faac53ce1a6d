import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { browserTest, type Fault, host } from './harness.ts';
import { openBlank, siteMounts, testSite, world } from './world.ts';

const expected = /Failed to load resource|CORS policy|preload/;

/** The height of the plain, or the code and message of the error that prevented it. */
function outcome(page: Page): Promise<string> {
  return page.evaluate(async (world) => {
    try {
      const viewer = await api.createViewer({ world });
      const reports: string[] = [];
      viewer.on('error', (error, event) => (event.preventDefault(), reports.push(error.message)));
      const height = await viewer
        .heightAt(0, 500)
        .then(Math.round, (error: unknown) => `${String(error)} ${reports.join()}`);
      viewer.dispose();
      return String(height);
    } catch (error) {
      return error instanceof api.FarfieldError ? `${error.code}: ${error.message}` : 'untyped';
    }
  }, world);
}

browserTest('without WebGPU a site shows its still picture and says why', { expected }, async (page) => {
  const served = await host(siteMounts());
  const says = async (url: string, reason: RegExp) => {
    await page.goto(url);
    await page.getByRole('alert').filter({ hasText: reason }).waitFor();
  };
  await says(pathToFileURL(join(testSite(), 'index.html')).href, /farfield serve/);

  await page.route('http://insecure.test/**', async (route) => {
    await route.fulfill({
      response: await route.fetch({ url: route.request().url().replace('http://insecure.test', served.url) }),
    });
  });
  await says(`http://insecure.test${world}/`, /only over HTTPS/);

  await page.addInitScript(() => (navigator.gpu.requestAdapter = () => Promise.resolve(null)));
  await says(`${served.url}${world}/`, /no graphics adapter/);

  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'gpu'));
  await says(`${served.url}${world}/`, /no WebGPU/);
  const poster = page.locator('img.shown');
  assert.equal(
    await poster.evaluate(async (image: HTMLImageElement) => (await image.decode(), image.naturalWidth >= 640)),
    true,
  );
  await openBlank(page, served.url);
  assert.match(await outcome(page), /^no-webgpu/);
});

browserTest('a faulty host is survived or named', { expected }, async (page) => {
  const served = await host(siteMounts());
  await openBlank(page, served.url);
  const under = (fault: Fault) => {
    served.fault = (request, response, file) =>
      request.url?.startsWith(world) === true && fault(request, response, file);
    return outcome(page);
  };
  const isData = (url = '') => url.includes('/data/');
  const seen = new Set<string | undefined>();

  assert.equal(
    await under((_, response, file) => !!response.setHeader('content-encoding', 'gzip').end(gzipSync(file ?? ''))),
    '20',
  );
  // The first copy of each file is cut short, and the browser is told to keep it.
  const cutOnce: Fault = ({ url }, response, file) => {
    if (seen.has(url)) return false;
    seen.add(url);
    response.setHeader('cache-control', 'max-age=999').end(file?.subarray(0, 20));
    return true;
  };
  assert.equal(await under(cutOnce), '20');
  assert.match(
    await under((_, response) => !!response.writeHead(404).end('<html>Gone')),
    /^world: .*world\.farfield.*404/,
  );
  assert.match(await under((_, response) => !!response.end('<!doctype html>Welcome')), /^world: .*web page/);
  const flipped: Fault = ({ url }, response, file) => isData(url) && !!response.end(file?.map((byte) => byte ^ 1));
  assert.match(await under(flipped), /could not be loaded.*data\/.*damaged/);
});
