import type { Credit } from './types.ts';

/** The notices that must show with the picture, such as a map's: those with a copyright sign. */
export function attributionOf(credits: readonly Credit[]): string {
  const notices = credits.flatMap(({ title, author }) => [title, author]).filter((text) => text.includes('©'));
  return [...new Set(notices)].join(' · ');
}
