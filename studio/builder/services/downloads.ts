import { onDemand, type Services } from '../../../web/src/import/tool.ts';

const hashes = onDemand('MD5', () => import('@noble/hashes/legacy.js'));

const patienceMs = 20_000;

/** For src/import/web/download.cpp. */
export const downloadServices: Services = {
  async download({ url, mostBytes, allowPlain }: { url: string; mostBytes: number; allowPlain: boolean }) {
    if (!(allowPlain ? /^https?:/i : /^https:/i).test(url)) throw new Error('it is no HTTPS address');
    const abort = new AbortController();
    const wait = () => setTimeout(() => abort.abort(new Error('the server does not answer')), patienceMs);
    let timer = wait();
    try {
      const response = await fetch(url, { signal: abort.signal, credentials: 'omit' });
      const parts: Uint8Array<ArrayBuffer>[] = [];
      let bytes = 0;
      const write = (part: Uint8Array<ArrayBuffer>) => {
        clearTimeout(timer);
        timer = wait();
        if ((bytes += part.length) > mostBytes) throw new Error('the answer is longer than it should be');
        parts.push(part);
      };
      await response.body?.pipeTo(new WritableStream({ write }));
      return { value: response.status, data: new Uint8Array(await new Blob(parts).arrayBuffer()) };
    } finally {
      clearTimeout(timer);
    }
  },

  async md5(_: null, bytes) {
    const digest = (await hashes()).md5(bytes);
    return { value: Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') };
  },
};
