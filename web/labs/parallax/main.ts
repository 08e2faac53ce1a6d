import { messageOf } from '../../src/errors.ts';
import { readPixels } from '../../src/pixels.ts';
import { find } from '../../viewer/dom.ts';
import { type Lab, runLab } from '../lab.ts';
import { type MapSource, polyHavenMaps } from './poly_haven.ts';
import type { Job, Outcome } from './worker.ts';

const panelNames = ['Flat', 'Single sample', 'Occlusion', 'Real geometry'];
const usualDistance = 5;
const largestMap = 1024;

/** The file's own values. They come through a texture, because privacy modes add noise to what a canvas holds. */
async function decodeMap(device: GPUDevice, source: MapSource): Promise<ImageData> {
  const exact: ImageBitmapOptions = { colorSpaceConversion: 'none', premultiplyAlpha: 'none', resizeQuality: 'high' };
  const whole = await createImageBitmap(await source.read(), exact).catch((cause: unknown) => {
    throw new Error(`This browser cannot read ${source.name}. Use PNG, JPEG or WebP.`, { cause });
  });
  const scale = Math.min(largestMap / Math.max(whole.width, whole.height), 1);
  const size = { width: Math.ceil(whole.width * scale), height: Math.ceil(whole.height * scale) };
  const bitmap = await createImageBitmap(whole, { ...exact, resizeWidth: size.width, resizeHeight: size.height });
  const usage = GPUTextureUsage.COPY_DST | GPUTextureUsage.COPY_SRC | GPUTextureUsage.RENDER_ATTACHMENT;
  const texture = device.createTexture({ size, format: 'rgba8unorm', usage });
  try {
    device.queue.copyExternalImageToTexture({ source: bitmap }, { texture }, size);
    return await readPixels(device, texture);
  } finally {
    texture.destroy();
    bitmap.close();
    whole.close();
  }
}

async function prepareMaps(job: Job): Promise<Uint8Array> {
  const worker = new Worker(new URL('./parallax-worker.js', import.meta.url), { type: 'module' });
  const outcome = await new Promise<Outcome>((resolve) => {
    worker.addEventListener('message', ({ data }: MessageEvent<Outcome>) => resolve(data));
    worker.addEventListener('error', () => resolve({ error: 'parallax-worker.js could not be run.' }));
    worker.postMessage(job);
  });
  worker.terminate();
  if ('error' in outcome) throw new Error(outcome.error);
  return outcome.maps;
}

let latestSources: MapSource[] = [];

async function useMaps(lab: Lab, sources: MapSource[], credit: string): Promise<void> {
  const names = sources.map(({ name }) => name).join('\n');
  const chosen = (lab.wasm.call('chooseParallaxMaps', names) as number[]).flatMap((index) => sources[index] ?? []);
  latestSources = sources;
  lab.status('Reading the maps…');
  const pictures = await Promise.all(chosen.map((source) => decodeMap(lab.device, source)));
  lab.status('Building the cones…');
  const start = performance.now();
  const maps = await prepareMaps({ names, pictures });
  if (sources !== latestSources) return;
  lab.wasm.call('layParallaxMaps', maps);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  lab.status(`Prepared ${chosen.map(({ name }) => name).join(', ')} and their cones in ${seconds} s.`);
  find('#credit', HTMLElement).textContent = credit;
  lab.redraw();
}

function addSources(lab: Lab): void {
  const asSource = (file: File) => ({ name: file.name, read: () => Promise.resolve(file) });
  lab.acceptFiles('Open maps…', (files) => useMaps(lab, files.map(asSource), ''));
  const openAsset = (text: string) => {
    const id = text.trim().replace(/^polyhaven:/, '');
    if (!id) return;
    polyHavenMaps(id)
      .then((sources) => useMaps(lab, sources, `${id} is from Poly Haven (CC0).`))
      .catch((error: unknown) => lab.status(messageOf(error)));
  };
  lab.panel.add({ id: '' }, 'id').name('Poly Haven ID').onFinishChange(openAsset);
}

/** Milliseconds for one drawing of a panel. Timestamps may be absent or coarse, so it waits for a long enough batch. */
async function timePanel(lab: Lab, panel: number): Promise<number> {
  for (let times = 1; ; times *= 4) {
    await lab.device.queue.onSubmittedWorkDone();
    const start = performance.now();
    lab.wasm.call('repeatParallaxPanel', panel, times);
    await lab.device.queue.onSubmittedWorkDone();
    const elapsed = performance.now() - start;
    if (elapsed > 30 || times >= 256) return elapsed / times;
  }
}

/** Returns a function to call on each change. Costs are measured once the changes have stopped. */
function addCaptions(lab: Lab): () => void {
  const captions = panelNames.map((name, panel) => {
    const element = Object.assign(document.createElement('p'), { className: 'caption', textContent: name });
    Object.assign(element.style, { left: `${50 * (panel % 2)}%`, top: `${50 * (panel >> 1)}%` });
    lab.canvas.after(element);
    return { name, element };
  });
  let timer = 0;
  const measure = async (run: number) => {
    for (const [panel, { name, element }] of captions.entries()) {
      if (run !== timer) return;
      element.textContent = `${name}: ${(await timePanel(lab, panel)).toFixed(2)} ms`;
    }
  };
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => void measure(timer), 400);
  };
}

await runLab(async (lab) => {
  lab.wasm.call('openParallaxLab');
  lab.wasm.call('layParallaxMaps', await prepareMaps({ names: '', pictures: [] }));
  lab.addSettings();
  addSources(lab);
  const changed = addCaptions(lab);
  Object.assign(lab.orbit, { azimuth: 0.5, elevation: 0.42 });
  lab.draw = (target) => {
    const { azimuth, distance } = lab.orbit;
    const elevation = (lab.orbit.elevation = Math.max(lab.orbit.elevation, 0.01));
    const level = usualDistance * distance * Math.cos(elevation);
    const height = usualDistance * distance * Math.sin(elevation);
    lab.wasm.call('drawParallaxLab', target, level * Math.sin(azimuth), height, level * Math.cos(azimuth));
    changed();
    return false;
  };
});
