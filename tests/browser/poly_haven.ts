import { createHash } from 'node:crypto';
import { encode } from 'fast-png';
import { host } from './harness.ts';

/** Answers as Poly Haven's API does, for two textures. Gives its address. */
export async function polyHavenStandIn(): Promise<string> {
  const served = await host({});
  const sand = Uint8Array.from({ length: 16 * 16 * 3 }, (_, index) => [220, 40, 200][index % 3] ?? 0);
  const picture = encode({ width: 16, height: 16, channels: 3, data: sand });
  const file = {
    url: `${served.url}/sand.png`,
    size: picture.length,
    md5: createHash('md5').update(picture).digest('hex'),
  };
  const info = { name: 'Pink <b>Sand</b>', tags: ['beach'], authors: { 'A. Scanner': 'All' }, thumbnail_url: file.url };
  const answers: Record<string, unknown> = {
    '/assets?type=textures': { pink_sand: info, mud: { name: 'Mud', tags: ['wet'], thumbnail_url: file.url } },
    '/info/pink_sand': info,
    '/files/pink_sand': { Diffuse: { '1k': { png: file } } },
  };
  served.fault = ({ url = '' }, response) => {
    response.writeHead(url === '/sand.png' || url in answers ? 200 : 404, { 'access-control-allow-origin': '*' });
    response.end(url === '/sand.png' ? picture : JSON.stringify(answers[url]));
    return true;
  };
  return served.url;
}
