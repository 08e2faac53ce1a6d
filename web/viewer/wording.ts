import { messageOf } from '../src/errors.ts';
import type { Name } from '../src/index.ts';
import { find } from './dom.ts';

const troubleMs = 6000;
let troubleTimer: ReturnType<typeof setTimeout> | undefined;

export const titleOf = ({ text, id }: Name) => text || id || 'Track';

export const distanceText = (metres: number) =>
  metres < 995 ? `${Math.round(metres / 10) * 10} m` : `${(metres / 1000).toFixed(metres < 99_950 ? 1 : 0)} km`;

/** For a while. */
export function report(error: unknown): void {
  const notice = find('#trouble', HTMLElement);
  notice.textContent = messageOf(error);
  clearTimeout(troubleTimer);
  troubleTimer = setTimeout(() => (notice.textContent = ''), troubleMs);
}
