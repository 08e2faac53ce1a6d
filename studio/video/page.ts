// The page that `farfield video` has a browser open. Its other half is apps/cli/video/recording.cpp.
import { createViewer } from 'farfield';
import { messageOf } from '../messages.ts';
import { record, type Recording } from './encode.ts';

type Job = Omit<Recording, 'write' | 'onProgress'> & { scenario: string; settings: string[] };

const longestSilenceMs = 5000;

async function send(path: string, body: BodyInit = ''): Promise<void> {
  const response = await fetch(path, { method: 'POST', body: new Blob([body as BlobPart]) });
  if (!response.ok) throw new Error(`The command answered ${response.status}.`);
}

function show(text: string): void {
  document.querySelector('p')?.replaceChildren(text);
}

async function work(): Promise<void> {
  const job = (await (await fetch('job')).json()) as Job;
  const failed = new AbortController();
  const viewer = await createViewer({ world: 'site/', signal: failed.signal });
  // A film with holes in it is worth nothing.
  viewer.on('error', (error) => failed.abort(error));
  // One frame of the video takes many of these, which may be minutes.
  let lastWord = Date.now();
  viewer.on('frame', () => {
    if (Date.now() < lastWord + longestSilenceMs) return;
    lastWord = Date.now();
    send('drawing').catch((error: unknown) => failed.abort(error));
  });
  for (const setting of job.settings) viewer.set(setting.replace(/=.*/s, ''), setting.replace(/^.*?=/s, ''));
  if (viewer.device.adapterInfo.isFallbackAdapter)
    await send('note', 'The browser found no GPU, so this will be slow. With --browser none, you choose the browser.');
  const guide = await viewer.guide();
  if (job.scenario) await guide.showScenario(job.scenario);
  const onProgress = (share: number) => {
    show(`Recording: ${Math.floor(100 * share)}%`);
    return send('progress', String(share));
  };
  const write = (bytes: BodyInit, position: number) => send(`bytes/${position}`, bytes);
  const made = await record(guide, { ...job, write, onProgress }).catch((error: unknown) => {
    throw failed.signal.aborted ? failed.signal.reason : error;
  });
  await send('note', `Recorded ${made}`);
}

try {
  await work();
  await send('done');
  show('The video is written. This page can be closed.');
} catch (error) {
  show(messageOf(error));
  await send('failed', messageOf(error));
}
