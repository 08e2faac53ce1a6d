import type { Job } from './archive_worker.ts';

type Answer = Blob | Map<string, Blob>;

/** Started with the page, so that a download can be offered when the server has gone. */
const worker = new Worker(new URL('archive-worker.js', location.href), { type: 'module' });
const unloadable = new Promise<string>((answer) => (worker.onerror = () => answer('a part of Studio did not load')));
let queue: Promise<unknown> = Promise.resolve();

async function ask(job: Job, failure: string): Promise<Answer> {
  const turn = queue.then(() => {
    worker.postMessage(job);
    const reply = new Promise<Answer | string>((answer) => {
      worker.onmessage = ({ data }: MessageEvent<Answer | string>) => answer(data);
    });
    return Promise.race([reply, unloadable]);
  });
  queue = turn;
  const answer = await turn;
  if (typeof answer === 'string') throw new Error(`${failure}: ${answer}.`);
  return answer;
}

export const zip = (files: Map<string, Blob>) => ask(files, 'The zip cannot be made') as Promise<Blob>;

/** Empty, unless it holds a file of one of those names. */
export const unzip = (name: string, zip: Blob, ifHolds: string[]) =>
  ask({ zip, ifHolds }, `${name} cannot be unpacked`) as Promise<Map<string, Blob>>;
