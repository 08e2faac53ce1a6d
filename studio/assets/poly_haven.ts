// Searches Poly Haven. An asset is then named as "polyhaven:ID", and the builder fetches and credits it.

export const defaultApi = 'https://api.polyhaven.com';

export type AssetType = 'textures' | 'models';

export interface Asset {
  id: string;
  name: string;
  picture: string | undefined;
  /** In lower case, for searching. */
  words: string;
}

interface ListedAsset {
  name?: string;
  tags?: string[];
  categories?: string[];
  thumbnail_url?: string;
  download_count?: number;
}

async function get(url: string): Promise<Response> {
  const response = await fetch(url, { credentials: 'omit' }).catch((cause: unknown) => {
    throw new Error('Poly Haven cannot be reached. Check the connection.', { cause });
  });
  if (!response.ok) throw new Error(`Poly Haven answered ${response.status} for ${url}. Try again later.`);
  return response;
}

/** The most downloaded first. */
export async function listAssets(api: string, type: AssetType): Promise<Asset[]> {
  const listed = (await (await get(`${api}/assets?type=${type}`)).json()) as Record<string, ListedAsset>;
  return Object.entries(listed)
    .filter(([id]) => /^[\w-]+$/.test(id))
    .sort(([, a], [, b]) => (b.download_count ?? 0) - (a.download_count ?? 0))
    .map(([id, { name = id, tags = [], categories = [], thumbnail_url }]) => ({
      id,
      name,
      picture: thumbnail_url,
      words: [id, name, ...tags, ...categories].join(' ').toLowerCase(),
    }));
}

export function matching(assets: readonly Asset[], query: string): Asset[] {
  const wanted = query.toLowerCase().split(/\s+/);
  return assets.filter(({ words }) => wanted.every((word) => words.includes(word)));
}
