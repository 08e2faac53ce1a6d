// The two files that both Studio and a person may change: how each is read, and how two changes to it are joined.
import { mergeRecipes } from '../recipe/merge.ts';

export interface Format<Content, Change> {
  parse(text: string): Content;
  print(content: Content): string;
  /** Small, and fit for JSON. Undefined if they are the same. */
  changeOf(saved: Content, now: Content): Change | undefined;
  /** `content` may have been changed by someone else, and may already hold the change or the start of it. */
  apply(change: Change, content: Content): Content;
}

export interface RecipeChange {
  base: string;
  mine: string;
}

export const recipeFormat: Format<string, RecipeChange> = {
  parse: (text) => text,
  print: (text) => text,
  changeOf: (base, mine) => (base === mine ? undefined : { base, mine }),
  apply: ({ base, mine }, theirs) => (theirs === '' ? mine : mergeRecipes(base, mine, theirs)),
};

/** After the first `kept` lines, `dropped` gave way to `added`. */
export interface LinesChange {
  kept: number;
  dropped: string[];
  added: string[];
}

function isWhole(line: string): boolean {
  try {
    JSON.parse(line);
    return true;
  } catch {
    return false;
  }
}

/** Removes each of `unwanted` once, from the end. */
function without(lines: readonly string[], unwanted: readonly string[]): string[] {
  const rest = [...lines];
  for (const line of unwanted) if (rest.includes(line)) rest.splice(rest.lastIndexOf(line), 1);
  return rest;
}

/** One entry for each line of JSON. Blank lines go with the next, so that messages count lines as the file does. */
export const linesFormat: Format<readonly string[], LinesChange> = {
  parse(text) {
    const lines = text.trimEnd().match(/\s*[^\n]+/gy) ?? [];
    const entries = lines.map((line, index) => (index > 0 ? line.slice(1) : line));
    const cutOff = !text.endsWith('\n') && !isWhole(entries.at(-1) ?? '0');
    return cutOff ? entries.slice(0, -1) : entries;
  },
  print: (lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : ''),
  changeOf(saved, now) {
    let kept = 0;
    while (kept < saved.length && saved[kept] === now[kept]) ++kept;
    if (kept === saved.length && kept === now.length) return undefined;
    return { kept, dropped: saved.slice(kept), added: now.slice(kept) };
  },
  apply({ kept, dropped, added }, lines) {
    const tail = lines.slice(kept);
    const landed = tail.length > 0 && tail.every((line, index) => line === added[index]);
    const untouched = tail.length === dropped.length && tail.every((line, index) => line === dropped[index]);
    if (landed || untouched) return [...lines.slice(0, kept), ...added];
    const rest = without(lines, dropped);
    return [...rest, ...without(added, rest.slice(kept))];
  },
};
