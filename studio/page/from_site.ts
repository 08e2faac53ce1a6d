// A site holds results and not their sources, so a project made from one has its ground, views, sky and credits.
import { createViewer, type Viewer } from 'farfield';
import { sourceOf } from '../editor/open_world.ts';
import type { Watch } from '../editor/session.ts';
import { hundredths } from '../editor/vectors.ts';
import { addToRecipe, recipePath, setInRecipe } from '../recipe/recipe.ts';
import type { Site } from '../sites/site.ts';

const groundPath = 'ground.r32';
/** The most that `overview` gives. */
const longestSide = 1024;

export function siteAt(address: string): Site['read'] {
  const folder = URL.parse(
    address
      .trim()
      .replace(/[?#].*/, '')
      .replace(/\/(index\.html|world\.farfield)?$/, '') + '/',
  );
  if (!folder?.protocol.startsWith('http'))
    throw new Error(`"${address}" is not a web address. It starts with https://.`);
  return async (path, signal) => {
    const response = await fetch(new URL(path, folder), { signal, credentials: 'omit' }).catch((cause: unknown) => {
      throw new Error(`${folder.host} cannot be reached, or does not let other pages read it`, { cause });
    });
    return response.ok ? response.blob() : undefined;
  };
}

function recipeOf(viewer: Viewer, terrain: { spacing: number; raw_size: number[] }): string {
  const { title, start, credits } = viewer.world;
  const setting = (key: string) => hundredths(Number(viewer.get(key)));
  const values = {
    title,
    terrain: { source: groundPath, raw_type: 'float32', byte_order: 'little', height_scale: 1, ...terrain },
    climate: {
      sun_azimuth: setting('sun.azimuth'),
      sun_elevation: setting('sun.elevation'),
      haze: setting('haze'),
      clouds: setting('sky.clouds'),
      water_level: viewer.get('water') === 'on' ? setting('water.level') : undefined,
    },
    start: { eye: start.eye.map(hundredths), at: start.at.map(hundredths) },
  };
  const recipe = Object.entries(values).reduce((text, [key, value]) => setInRecipe(text, [key], value), '');
  return credits.reduce((text, credit) => addToRecipe(text, 'credits', { ...credit }), recipe);
}

export async function projectFromSite(read: Site['read'], { signal, onProgress }: Watch): Promise<Map<string, Blob>> {
  onProgress('Copying its ground', 0);
  const viewer = await createViewer({ ...(await sourceOf({ read })), signal });
  try {
    const { low, high } = viewer.world;
    const [width, depth] = [high[0] - low[0], high[2] - low[2]];
    const spacing = Math.max(width, depth) / longestSide;
    const [columns = 2, rows = 2] = [width, depth].map((metres) => Math.max(Math.round(metres / spacing), 2));
    const heights = (await viewer.overview(columns, rows)) as Float32Array<ArrayBuffer>;
    return new Map([
      [recipePath, new Blob([recipeOf(viewer, { spacing, raw_size: [columns, rows] })])],
      [groundPath, new Blob([heights])],
    ]);
  } finally {
    viewer.dispose();
  }
}
