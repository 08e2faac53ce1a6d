import type { SettingInfo } from 'farfield';
import type { Offscreen } from '../offscreen.ts';

export interface SettingChange {
  setting: string;
  /** The longest frame, from its start until the GPU had finished it, until the change was complete. */
  worst_ms: number;
  /** Null if detail was still coming after two seconds. */
  complete_ms: number | null;
}

export const displayMs = 1000 / 60;
const patienceMs = 2000;

/** Draws at a display's pace, and gives the longest frame in milliseconds. */
async function drawUntil({ viewer, color }: Offscreen, done: () => boolean): Promise<number> {
  let worstMs = 0;
  do {
    const nextFrame = new Promise((resolve) => setTimeout(resolve, displayMs));
    const started = performance.now();
    viewer.render({ color });
    await viewer.device.queue.onSubmittedWorkDone();
    worstMs = Math.max(worstMs, performance.now() - started);
    await nextFrame;
  } while (!done());
  return worstMs;
}

function otherValues({ kind, choices, value, low, high }: SettingInfo): string[] {
  if (kind !== 'number' && kind !== 'integer') return choices.filter((choice) => choice !== value);
  // Zero turns many features off, and their code out.
  return [String(low === 0 && Number(value) > 0 ? 0 : Math.min(Math.max(2 * Number(value), low), high))];
}

/** Changes each setting in turn, and changes it back. */
export async function timeSettingChanges(offscreen: Offscreen): Promise<SettingChange[]> {
  const { viewer } = offscreen;
  const change = async (key: string, value: string) => {
    const started = performance.now();
    viewer.set(key, value);
    const worstMs = await drawUntil(offscreen, () => viewer.loaded || performance.now() - started > patienceMs);
    return {
      worst_ms: Math.round(worstMs),
      complete_ms: viewer.loaded ? Math.round(performance.now() - started) : null,
    };
  };
  const changes: SettingChange[] = [];
  for (const setting of viewer.settings) {
    for (const value of otherValues(setting)) {
      changes.push({ setting: `${setting.key}=${value}`, ...(await change(setting.key, value)) });
      await change(setting.key, setting.value);
    }
  }
  return changes.sort((a, b) => b.worst_ms - a.worst_ms);
}
