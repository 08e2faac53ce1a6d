import type { Name } from '../guide_types.ts';

/** As the editor writes a label or a track, with its places in metres. */
interface Written {
  type: 'label' | 'track';
  id?: string;
  text?: string;
  kind?: Name['kind'];
  rank?: number;
  color?: string;
  at: [number, number];
  path?: [number, number][];
}

const usualColor = '#ff4a2e';
const rankOfTracks = 6;

/** By their order among the features. Null for one that is gone. */
type Entries = Map<number, Name | null>;

const entriesIn = (lines: string) =>
  lines
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line) as [order: number, edit: Written | null]);

function nameOf({ type, id = '', text = '', kind = 'place', rank, color = usualColor, at, path }: Written): Name {
  return { kind: type === 'track' ? type : kind, id, text, rank: rank ?? rankOfTracks, color, points: path ?? [at] };
}

/** Letters that Unicode does not take apart, as people without them on their keyboard type them. */
const plainLetters: Partial<Record<string, string>> = {
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', þ: 'th', ħ: 'h', ı: 'i', ς: 'σ' },
  '·': '',
};

/** In lower case, without accents, and with one space for each run of punctuation. */
function fold(text: string): string {
  const bare = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|\p{Cf}/gu, '');
  const plain = bare.replace(/[^ -~]/gu, (letter) => plainLetters[letter] ?? letter);
  return plain.replace(/[\p{P}\s]+/gu, ' ').trim() || bare.trim();
}

/** The names of a site, under those of its live edits. */
export class Catalogue {
  /** Another array after each change. */
  all: readonly Name[] = [];
  readonly #stored: Entries = new Map();
  readonly #live: Entries = new Map();
  readonly #folded = new WeakMap<Name, string>();

  /** A name that was there before, as most are in another scenario, stays the same object. */
  store(lines: string): void {
    const before = new Map([...this.#stored.values()].map((name) => [JSON.stringify(name), name]));
    this.#stored.clear();
    for (const [order, edit] of entriesIn(lines)) {
      const name = edit && nameOf(edit);
      const key = before.size > 0 ? JSON.stringify(name) : '';
      this.#stored.set(order, before.get(key) ?? name);
      before.delete(key);
    }
    this.#gather();
  }

  revise(lines: string): void {
    for (const [order, edit] of entriesIn(lines)) this.#live.set(order, edit && nameOf(edit));
    this.#gather();
  }

  forgetEdits(): void {
    this.#live.clear();
  }

  /** A whole name goes before the start of one, that before the start of a word, and then higher ranks first. */
  find(text: string, limit: number, among = this.all): Name[] {
    const wanted = fold(text);
    const words = wanted.split(' ');
    const found = among.flatMap((name) => {
      const own = this.#folded.get(name) ?? fold(name.text || name.id);
      this.#folded.set(name, own);
      if (!words.every((word) => own.includes(word))) return [];
      const fits = [own === wanted, own.startsWith(wanted), ` ${own}`.includes(` ${wanted}`)];
      return { name, fit: wanted ? fits.filter(Boolean).length : 0 };
    });
    found.sort((a, b) => b.fit - a.fit || b.name.rank - a.name.rank);
    return found.slice(0, limit).map(({ name }) => name);
  }

  #gather(): void {
    this.all = [...new Map([...this.#stored, ...this.#live]).values()].filter((name) => name !== null);
  }
}
